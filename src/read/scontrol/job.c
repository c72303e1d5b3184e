/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/job.h"

#include <stdlib.h>
#include <string.h>

#include "read/scontrol/job_parts.h"
#include "read/slurm/gres.h"
#include "util/text.h"
#include "util/timestamp.h"

enum {
    CUT_IDS_LEN = 127,    /* before 24.11, scontrol cut CPU_IDs off to fit a buffer of 128 bytes */
    DETAIL_LINE_WORDS = 4 /* Nodes, CPU_IDs, Mem and GRES */
};

/* The name is all from its key up to the body, less two words that Slurm may put between. */
static const char *read_name(struct pool *pool, const struct job_parts *parts, int key)
{
    const struct keyvalue *name = &parts->header.v[key];
    const struct keyvalue *after = parts->body.v;

    if (after - 1 > name && text_in_list("HetJobIdSet PackJobIdSet", ' ', after[-1].key))
        after--;
    if (after - 1 > name && text_equal(after[-1].key, "SLUID"))
        after--;
    return pool_text_n(pool, name->value_start, (size_t)(after->key_start - name->value_start));
}

static void read_header(struct pool *pool, const struct job_parts *parts, struct job *job)
{
    int name = keyvalues_find_any(parts->header, "JobName Name");
    struct keyvalues ids = keyvalues_before(parts->header, name);

    if (name < parts->header.n)
        job->name = read_name(pool, parts, name);
    job->array_id = keyvalues_text(ids, "ArrayJobId");
    job->array_tasks = keyvalues_text(ids, "ArrayTaskId");
    job->het_id = keyvalues_text_or(ids, "HetJobId", "PackJobId");
    job->het_offset = keyvalues_number(ids, "HetJobOffset");
    if (job->het_offset < 0)
        job->het_offset = keyvalues_number(ids, "PackJobOffset");
}

/* "alice(1000)", or "domain users(513)": a name may hold blanks. */
static const char *read_person(struct pool *pool, struct keyvalues body, const char *key)
{
    int i = keyvalues_find(body, key);
    const char *start;
    size_t len;

    if (i < 0)
        return NULL;
    start = body.v[i].value_start;
    len = strcspn(start, "(=\n");
    if (start[len] != '(')
        len = strcspn(start, TEXT_BLANKS);
    return pool_text_n(pool, start, len);
}

static int64_t read_time(struct builder *builder, struct keyvalues body, const char *key)
{
    const char *text = keyvalues_text(body, key);
    int64_t time = timestamp_parse(text);

    if (time < 0 && text && strpbrk(text, "0123456789"))
        builder_warn(builder, "times left out, as they are not in scontrol's standard format; "
                              "save the jobs with SLURM_TIME_FORMAT unset");
    return time;
}

/* Without accounting, a user can put any text into Account and QOS, which come just before the
 * state. So the real JobState is the last one before Partition. */
static void read_state(struct keyvalues body, struct job *job)
{
    int partition = keyvalues_find(body, "Partition");
    int state;

    if (partition > keyvalues_find(body, "JobState"))
        body = keyvalues_before(body, partition);
    state = body.n - 1;
    while (!text_equal(body.v[state].key, "JobState"))
        state--;
    job->state = job_state_parse(body.v[state].value);
    job->reason = keyvalues_text(keyvalues_from(body, state), "Reason");
    job->dependency = keyvalues_text(keyvalues_from(body, state), "Dependency");
}

static void read_body(struct builder *builder, struct keyvalues body, struct job *job)
{
    job->owner = read_person(builder_pool(builder), body, "UserId");
    job->group = read_person(builder_pool(builder), body, "GroupId");
    job->priority = keyvalues_number(body, "Priority");
    job->account = keyvalues_text(body, "Account");
    job->qos = keyvalues_text(body, "QOS");
    read_state(body, job);
    job->limit_s = duration_parse(keyvalues_text(body, "TimeLimit"));
    job->submit_time = read_time(builder, body, "SubmitTime");
    job->start_time = read_time(builder, body, "StartTime");
    job->end_time = read_time(builder, body, "EndTime");
    job->preemptable_time = read_time(builder, body, "PreemptEligibleTime");
    job->partition = keyvalues_text(body, "Partition");
    job->nodelist = keyvalues_text(body, "NodeList");
    job->node_count = keyvalues_number(body, "NumNodes");
    job->reservation = keyvalues_text(body, "Reservation");
    job->features = keyvalues_text(body, "Features");
    job->licenses = keyvalues_text(body, "Licenses");
    job->required = keyvalues_text(body, "ReqNodeList");
    job->excluded = keyvalues_text(body, "ExcNodeList");
}

static void read_total(struct pool *pool, const struct job_parts *parts, struct job *job)
{
    const char *tres = keyvalues_text(parts->body, "AllocTRES");
    const char *per_job = keyvalues_text(parts->tail, "TresPerJob");
    const char *per_node = keyvalues_text(parts->body, "Gres");

    if (!tres)
        tres = keyvalues_text_or(parts->body, "ReqTRES", "TRES");
    if (!per_node)
        per_node = keyvalues_text(parts->tail, "TresPerNode");
    resources_put_count(pool, &job->total, RESOURCE_CPU, keyvalues_number(parts->body, "NumCPUs"));
    resources_put_count(pool, &job->total, RESOURCE_GPU,
                        gres_count_job(tres, per_job, per_node, job->node_count));
}

static int read_cpu_ids(struct builder *builder, const char *text, const struct resources **held,
                        struct error *err)
{
    if (!text)
        return 0;
    if (strlen(text) == CUT_IDS_LEN) {
        builder_warn(builder, "scontrol cut some lists of CPU_IDs short; those CPUs are "
                              "counted, not placed");
        return 0;
    }
    return resources_put_ids(builder_pool(builder), held, RESOURCE_CPU, text, err);
}

static int read_detail_line(struct builder *builder, struct keyvalues line,
                            struct allocation_group *group, struct error *err)
{
    const char *gres = keyvalues_text_or(line, "GRES", "GRES_IDX");

    *group = (struct allocation_group){ .hosts = line.v[0].value };
    if (read_cpu_ids(builder, keyvalues_text(line, "CPU_IDs"), &group->resources, err) < 0)
        return -1;
    return gres_read_held(builder_pool(builder), &group->resources, gres, err);
}

/* The "Nodes=... CPU_IDs=... Mem=... GRES=..." lines of "scontrol -d". What they say of a job
 * that is not active is left over, and not worth failing for. */
static int read_details(struct builder *builder, struct keyvalues body, const struct job *job,
                        struct allocation_groups *groups, struct error *err)
{
    for (int i = 0; i + 1 < body.n; i++) {
        struct keyvalues line = keyvalues_before(keyvalues_from(body, i), DETAIL_LINE_WORDS);
        struct allocation_group group;

        if (!text_equal(line.v[0].key, "Nodes") || !text_equal(line.v[1].key, "CPU_IDs"))
            continue;
        if (read_detail_line(builder, line, &group, err) == 0)
            vec_push(groups, group);
        else if (job->state.phase == JOB_ACTIVE)
            return record_fail(KIND_JOB, job, err);
    }
    return 0;
}

/* A listing does not say when it was made, but a running job's clock does. */
static void infer_time(struct cluster *cluster, struct keyvalues body, const struct job *job)
{
    int64_t run_s = duration_parse(keyvalues_text(body, "RunTime"));

    if (job->state.phase != JOB_ACTIVE || job->start_time < 0 || run_s < 0)
        return;
    if (job->start_time + run_s <= TIMESTAMP_MAX)
        cluster->time = MAX(cluster->time, job->start_time + run_s);
}

int scontrol_read_job(struct builder *builder, struct keyvalues record, bool *is_complete,
                      struct error *err)
{
    struct allocation_groups groups = { 0 };
    struct job_parts parts;
    struct job job;
    int rc;

    record_init(KIND_JOB, &job);
    job.id = keyvalues_text(record, "JobId");
    if (text_number(job.id) < 0)
        return error_set(err, "JobId \"%.40s\" is not a number", text_or(job.id, ""));
    if (job_parts_find(record, &parts, err) < 0)
        return error_at(err, "job %s", job.id);
    *is_complete = parts.is_complete;
    read_header(builder_pool(builder), &parts, &job);
    read_body(builder, parts.body, &job);
    read_total(builder_pool(builder), &parts, &job);
    infer_time(builder_cluster(builder), parts.body, &job);
    rc = read_details(builder, parts.body, &job, &groups, err);
    if (rc == 0)
        rc = builder_add_job(builder, &job, &groups, err);
    free(groups.v);
    return rc;
}
