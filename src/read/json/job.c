/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/json/job.h"

#include "read/json/job_nodes.h"
#include "read/json/values.h"
#include "read/slurm/gres.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    NO_THREAD_SPEC = 0x7ffe /* what is left of "unset" without its highest bit */
};

/* A state is a base and flags. As squeue does, the first of these flags stands for it. */
static const char *read_state(json_t *state)
{
    static const char *const flags[] = { "COMPLETING",  "STAGE_OUT",    "CONFIGURING",
                                         "EXPEDITING",  "RESIZING",     "REQUEUED",
                                         "REQUEUE_FED", "REQUEUE_HOLD", "SPECIAL_EXIT",
                                         "STOPPED",     "REVOKED",      "RESV_DEL_HOLD",
                                         "SIGNALING" };

    for (int i = 0; i < ARRAY_LEN(flags); i++) {
        if (values_have(state, flags[i]))
            return flags[i];
    }
    return values_text(json_is_array(state) ? json_array_get(state, 0) : state);
}

/* As scontrol's OverSubscribe. */
static const char *read_sharing(json_t *shared)
{
    static const struct {
        const char *json, *scontrol;
    } words[] = {
        { "none", "NO" },   { "oversubscribe", "YES" }, { "shared", "YES" },
        { "user", "USER" }, { "mcs", "MCS" },           { "topo", "TOPO" },
    };

    for (int i = 0; i < ARRAY_LEN(words); i++) {
        if (values_have(shared, words[i].json))
            return words[i].scontrol;
    }
    return NULL;
}

static void complete_names(struct job_draft *draft)
{
    struct job *job = &draft->job;

    job->owner = text_or(job->owner, draft->uid);
    job->group = text_or(job->group, draft->gid);
    job->reason = text_or(job->reason, draft->reason_code);
    job->array_tasks = job->array_id ? text_or(job->array_tasks, draft->array_task) : NULL;
    if (!job->het_id)
        job->het_offset = NONE;
}

static int64_t other_options(const struct job_draft *draft)
{
    bool has_thread_spec = draft->thread_spec > 0 && draft->thread_spec != NO_THREAD_SPEC;
    int64_t options = 0;

    if (draft->cores_per_socket > 0 || draft->tasks_per_socket > 0 || draft->tasks_per_board > 0)
        options |= REQUEST_SOCKETS;
    if (draft->contiguous > 0)
        options |= REQUEST_CONTIGUOUS;
    if (draft->core_spec > 0 || has_thread_spec)
        options |= REQUEST_CORE_SPEC;
    if (draft->tmp_disk > 0)
        options |= REQUEST_TMP_DISK;
    if (draft->time_min > 0)
        options |= REQUEST_TIME_MIN;
    if (draft->node_counts)
        options |= REQUEST_NODE_COUNTS;
    if (values_have(draft->flags, "GRES_BINDING_ENFORCED") ||
        values_have(draft->flags, "GRES_ENFORCE_BIND"))
        options |= REQUEST_ENFORCE_BINDING;
    if (draft->segment_size > 0)
        options |= REQUEST_SEGMENT;
    return options;
}

/* 22.05 leaves out the CPUs a task. Those of the whole job tell them, if the least that a node must
 * have for its tasks agrees. */
static void find_cpus_per_task(struct request *request, int64_t cpus)
{
    int64_t each;

    if (request->cpus_per_task != NONE || request->tasks <= 0 || cpus % request->tasks != 0)
        return;
    each = cpus / request->tasks;
    if (each <= request->cpus_per_node)
        request->cpus_per_task = each;
}

static void complete_request(struct job_draft *draft)
{
    struct job_report *report = &draft->report;
    struct request *request = &draft->job.request;
    const char *cpus = tres_value(text_or(report->alloc_tres, report->req_tres), "cpu");

    if (report->num_cpus == NONE && cpus) /* 22.05 has them only along with a number of tasks */
        report->num_cpus = text_scan_number(&cpus);
    report->oversubscribe = read_sharing(draft->shared);
    if (draft->job.state.phase != JOB_WAITING)
        return;
    request->options = other_options(draft);
    find_cpus_per_task(request, report->num_cpus);
    if (report->max_nodes > 0) /* as scontrol shows it */
        report->num_nodes = MIN(report->num_nodes, report->max_nodes);
}

int json_job_add(struct builder *builder, struct job_draft *draft, struct allocation_groups *groups,
                 struct error *err)
{
    struct pool *pool = builder_pool(builder);
    struct job *job = &draft->job;

    job->state = job_state_parse(read_state(draft->state));
    if (!job->id || !job->state.text)
        return error_set(err, "a job lacks its job_id or job_state; if this is the JSON of sacct, "
                              "save that of squeue instead");
    complete_names(draft);
    complete_request(draft);
    job_report_apply(&draft->report, job, pool);
    if (!moment_is_known(job->preemptable_time)) /* scontrol shows both times or neither */
        job->preempted_time = MOMENT_UNKNOWN;
    if (!job_is_on_nodes(job)) /* its job_resources are left over from a run */
        groups->n = 0;
    if (job_nodes_add_gres(groups, draft->gres_detail, pool, err) < 0)
        return record_fail(KIND_JOB, job, err);
    return builder_add_job(builder, job, groups, err);
}
