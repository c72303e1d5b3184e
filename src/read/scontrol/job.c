/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of "scontrol show job". */
#include "read/scontrol/listings.h"

#include <stdlib.h>
#include <string.h>

#include "read/slurm/gres.h"
#include "read/slurm/report.h"
#include "util/size.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

enum {
    CUT_IDS_LEN = 127,    /* before 24.11, scontrol cut CPU_IDs off to fit a buffer of 128 bytes */
    DETAIL_LINE_WORDS = 4 /* Nodes, CPU_IDs, Mem and GRES */
};

/* --- The request */

/* The number at a position in a value such as "4:0:*:*"; NONE for a "*". */
static int64_t number_at(const char *value, int position)
{
    for (; value && position > 0; position--)
        value = text_after(strchr(value, ':'), ":");
    return value ? text_scan_number(&value) : NONE;
}

/* ReqB:S:C:T is boards a node, sockets a board, cores a socket and threads a core.
 * NtasksPerN:B:S:C is tasks a node, board, socket and core. */
static void read_layout(struct keyvalues body, struct job_report *report, struct request *request)
{
    const char *hardware = keyvalues_text(body, "ReqB:S:C:T");
    const char *tasks = keyvalues_text(body, "NtasksPerN:B:S:C");

    request->cores_per_socket = number_at(hardware, 2);
    request->threads_per_core = number_at(hardware, 3);
    request->tasks_per_node = number_at(tasks, 0);
    report->tasks_per_board = number_at(tasks, 1);
    request->tasks_per_socket = number_at(tasks, 2);
    request->tasks_per_core = number_at(tasks, 3);
}

/* "Switches=1@00:05:00" */
static void read_switches(struct keyvalues tail, struct request *request)
{
    const char *value = keyvalues_text(tail, "Switches");

    if (!value)
        return;
    request->switches = text_scan_number(&value);
    request->switch_wait_s = duration_parse(text_after(value, "@"));
}

/* Whether the key has this value. Before 25.11, a comma may follow the value. */
static bool says(struct keyvalues words, const char *key, const char *value)
{
    return text_after(keyvalues_text(words, key), value) != NULL;
}

static int64_t read_flags(struct keyvalues tail)
{
    static const struct {
        const char *key, *value;
        enum request_option option;
    } flags[] = {
        { "GresEnforceBind", "Yes", REQUEST_ENFORCE_BINDING },
        { "GresEnforceBind", "No", REQUEST_DISABLE_BINDING },
        { "SpreadSegments", "Yes", REQUEST_SPREAD_SEGMENTS },
        { "ConsolidateSegments", "Yes", REQUEST_CONSOLIDATE_SEGMENTS },
        { "SpreadJob", "Yes", REQUEST_SPREAD_JOB },
    };
    int64_t options = 0;

    for (int i = 0; i < ARRAY_LEN(flags); i++) {
        if (says(tail, flags[i].key, flags[i].value))
            options |= flags[i].option;
    }
    return options;
}

static void report_waiting(const struct job_parts *parts, struct job_report *report)
{
    struct keyvalues body = parts->body;

    report->contiguous = keyvalues_number(body, "Contiguous");
    report->time_min = keyvalues_text(body, "TimeMin") != NULL;
    report->has_core_spec =
        keyvalues_number(body, "CoreSpec") >= 0 || keyvalues_have(body, "ThreadSpec");
    report->has_node_counts = strpbrk(text_or(keyvalues_text(body, "NumNodes"), ""), ",:") != NULL;
    report->reboot = keyvalues_number(body, "Reboot");
    report->deadline = keyvalues_text(body, "Deadline") != NULL;
    report->cluster_features = keyvalues_text(body, "ClusterFeatures");
    report->fed_viable_siblings = keyvalues_text(body, "FedViableSiblings");
    report->burst_buffer = parts->has_burst_buffer ? "YES" : NULL;
    report->has_one_task_per_sharing = says(parts->tail, "GresOneTaskPerSharing", "Yes");
}

static void read_waiting(const struct job_parts *parts, struct request *request, struct pool *pool)
{
    struct keyvalues body = parts->body;

    request->segment_size = keyvalues_number(parts->tail, "SegmentSize");
    request->tmp_disk_mib = size_parse_mib(keyvalues_text(body, "MinTmpDiskNode"));
    request->preferred = keyvalues_text(body, "Prefer");
    request->mcs_label = keyvalues_text(body, "MCS_label");
    if (parts->label_start)
        request->mcs_label =
            pool_text_n(pool, parts->label_start, (size_t)(parts->label_end - parts->label_start));
    request->cpus_per_task = keyvalues_number(body, "CPUs/Task");
    request->cpus_per_node = keyvalues_number(body, "MinCPUsNode");
    request->tasks_per_gpu = keyvalues_number(parts->tail, "NtasksPerTRES");
    request->mib_per_node = size_parse_mib(keyvalues_text(body, "MinMemoryNode"));
    request->mib_per_cpu = size_parse_mib(keyvalues_text(body, "MinMemoryCPU"));
    request->features = keyvalues_name(body, "Features", "DelayBoot", pool);
    request->required = keyvalues_text(body, "ReqNodeList");
    request->excluded = keyvalues_text(body, "ExcNodeList");
    request->options = read_flags(parts->tail);
    read_switches(parts->tail, request);
}

/* The last number of "2-4", of "2,4,8" or of "2-8:2". */
static int64_t max_nodes(const char *value)
{
    int64_t most = NONE;

    for (const char *at = value ? strpbrk(value, "-,") : NULL; at; at = strpbrk(at, "-,")) {
        at++;
        most = text_scan_number(&at);
    }
    return most;
}

/* Fill in the job's request and totals. The job's state must be set. */
static void read_request(struct pool *pool, const struct job_parts *parts, struct job *job)
{
    struct keyvalues body = parts->body, tail = parts->tail;
    struct job_report report = {
        .num_cpus = keyvalues_number(body, "NumCPUs"),
        .num_nodes = keyvalues_number(body, "NumNodes"),
        .max_nodes = max_nodes(keyvalues_text(body, "NumNodes")),
        .req_tres = keyvalues_text_or(body, "ReqTRES", "TRES"),
        .alloc_tres = keyvalues_text(body, "AllocTRES"),
        .tres_per_job = keyvalues_text(tail, "TresPerJob"),
        .tres_per_node = text_or(keyvalues_text(body, "Gres"), keyvalues_text(tail, "TresPerNode")),
        .tres_per_socket = keyvalues_text(tail, "TresPerSocket"),
        .tres_per_task = keyvalues_text(tail, "TresPerTask"),
        .cpus_per_tres = keyvalues_text(tail, "CpusPerTres"),
        .mem_per_tres = keyvalues_text(tail, "MemPerTres"),
        .oversubscribe = keyvalues_text(body, "OverSubscribe"),
        .exclusive = keyvalues_text(body, "Exclusive"),
    };

    job->request.tasks = keyvalues_number(body, "NumTasks");
    job->request.sockets_per_node = keyvalues_number(body, "Socks/Node");
    job->request.licenses = keyvalues_text(body, "Licenses");
    if (job->state.phase == JOB_WAITING) {
        report_waiting(parts, &report);
        read_layout(body, &report, &job->request);
        read_waiting(parts, &job->request, pool);
    }
    job_report_apply(&report, job, pool);
    if (job->state.phase == JOB_WAITING) /* any word of the tail may be a user's text */
        scontrol_note_settings(pool, &job->request.unmodelled, KIND_JOB, body);
}

/* --- The rest of the record */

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

    job->owner = keyvalues_person(body, "UserId", pool);
    job->group = keyvalues_person(body, "GroupId", pool);
    job->priority = keyvalues_number(body, "Priority");
    job->account = keyvalues_name(body, "Account", "QOS", pool);
    job->qos = keyvalues_name(body, "QOS", "WCKey JobState", pool);
    job->state = job_state_parse(body.v[keyvalues_find(body, "JobState")].value);
    job->reason = keyvalues_text(body, "Reason");
    job->dependency = keyvalues_text(body, "Dependency");
    read_times(builder, body, job);
    job->partition = keyvalues_name(body, "Partition", "AllocNode:Sid", pool);
    job->nodelist = keyvalues_text(body, "NodeList");
    job->planned_nodes = keyvalues_text(body, "SchedNodeList");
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
        struct keyvalues line = keyvalues_between(body, i, i + DETAIL_LINE_WORDS);
        struct allocation_group group;

        if (!text_equal(line.v[0].key, "Nodes") || !text_equal(line.v[1].key, "CPU_IDs"))
            continue;
        if (read_detail_line(builder, line, &group, err) < 0)
            return record_fail(KIND_JOB, job, err);
        vec_push(groups, group);
    }
    return 0;
}

/* A listing does not say when it was made, but a running job's start and run time tell. */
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
    read_request(builder_pool(builder), parts, &job);
    infer_time(builder_cluster(builder), &job);
    if (job_is_on_nodes(&job)) /* else the detail lines are left over from an earlier run */
        rc = read_details(builder, parts->body, &job, &groups, err);
    if (rc == 0)
        rc = builder_add_job(builder, &job, &groups, err);
    free(groups.v);
    return rc;
}
