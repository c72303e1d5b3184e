/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/job.h"

#include <stdlib.h>
#include <string.h>

#include "read/scontrol/job_request.h"
#include "read/scontrol/times.h"
#include "read/slurm/gres.h"
#include "util/text.h"
#include "util/timestamp.h"

enum {
    CUT_IDS_LEN = 127,    /* before 24.11, scontrol cut CPU_IDs off to fit a buffer of 128 bytes */
    DETAIL_LINE_WORDS = 4 /* Nodes, CPU_IDs, Mem and GRES */
};

static void read_header(struct pool *pool, const struct job_parts *parts, struct job *job)
{
    int name = keyvalues_find_any(parts->header, "JobName Name");
    struct keyvalues ids = keyvalues_before(parts->header, name);

    if (name < parts->header.n) {
        const char *start = parts->header.v[name].value_start;

        job->name = pool_text_n(pool, start, (size_t)(parts->name_end - start));
    }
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

static void read_times(struct builder *builder, struct keyvalues body, struct job *job)
{
    job->limit_s = duration_parse(keyvalues_text(body, "TimeLimit"));
    job->submit_time = scontrol_read_time(builder, body, "SubmitTime");
    job->start_time = scontrol_read_time(builder, body, "StartTime");
    job->end_time = scontrol_read_time(builder, body, "EndTime");
    job->preemptable_time = scontrol_read_time(builder, body, "PreemptEligibleTime");
    job->preempted_time = scontrol_read_time(builder, body, "PreemptTime");
    job->run_time = scontrol_read_time(builder, body, "SuspendTime");
    job->run_s = keyvalues_number(body, "SecsPreSuspend");
    job->listed_run_s = duration_parse(keyvalues_text(body, "RunTime"));
}

static void read_body(struct builder *builder, struct keyvalues body, struct job *job)
{
    struct pool *pool = builder_pool(builder);

    job->owner = read_person(pool, body, "UserId");
    job->group = read_person(pool, body, "GroupId");
    job->priority = keyvalues_number(body, "Priority");
    job->account = keyvalues_name(body, "Account", "QOS", pool);
    job->qos = keyvalues_text(body, "QOS");
    job->state = job_state_parse(body.v[keyvalues_find(body, "JobState")].value);
    job->reason = keyvalues_text(body, "Reason");
    job->dependency = keyvalues_text(body, "Dependency");
    read_times(builder, body, job);
    job->partition = keyvalues_name(body, "Partition", "AllocNode:Sid", pool);
    job->nodelist = keyvalues_text(body, "NodeList");
    job->reservation = keyvalues_name(body, "Reservation", "OverSubscribe", pool);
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
    resources_put_count(builder_pool(builder), &group->resources, RESOURCE_MEMORY,
                        keyvalues_number(line, "Mem"));
    return gres_read_held(builder_pool(builder), &group->resources, gres, err);
}

/* The "Nodes=... CPU_IDs=... Mem=... GRES=..." lines of "scontrol -d". */
static int read_details(struct builder *builder, struct keyvalues body, const struct job *job,
                        struct allocation_groups *groups, struct error *err)
{
    for (int i = 0; i + 1 < body.n; i++) {
        struct keyvalues line = keyvalues_before(keyvalues_from(body, i), DETAIL_LINE_WORDS);
        struct allocation_group group;

        if (!text_equal(line.v[0].key, "Nodes") || !text_equal(line.v[1].key, "CPU_IDs"))
            continue;
        if (read_detail_line(builder, line, &group, err) < 0)
            return record_fail(KIND_JOB, job, err);
        vec_push(groups, group);
    }
    return 0;
}

/* A listing does not say when it was made, but a running job's clock does. */
static void infer_time(struct cluster *cluster, const struct job *job)
{
    bool was_resumed = moment_is_known(job->run_time);
    struct moment since = was_resumed ? job->run_time : job->start_time;
    int64_t since_s = job->listed_run_s - (was_resumed ? MAX(job->run_s, 0) : 0);

    if (job->state.phase == JOB_ACTIVE && since_s >= 0)
        cluster->time = moment_latest(cluster->time, moment_plus(since, since_s));
}

int scontrol_read_job(struct builder *builder, const struct job_parts *parts, struct error *err)
{
    struct allocation_groups groups = { 0 };
    struct job job;
    int rc = 0;

    record_init(KIND_JOB, &job);
    job.id = keyvalues_text(parts->header, "JobId");
    if (text_number(job.id) < 0)
        return error_set(err, "JobId \"%.40s\" is not a number", text_or(job.id, ""));
    if (parts->fault)
        return error_set(err, "job %s: %s", job.id, parts->fault);
    read_header(builder_pool(builder), parts, &job);
    read_body(builder, parts->body, &job);
    scontrol_read_job_request(builder_pool(builder), parts, &job);
    infer_time(builder_cluster(builder), &job);
    if (job_is_on_nodes(&job)) /* else its detail lines are left over from a run */
        rc = read_details(builder, parts->body, &job, &groups, err);
    if (rc == 0)
        rc = builder_add_job(builder, &job, &groups, err);
    free(groups.v);
    return rc;
}
