/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job of Slurm's JSON. */
#include "read/json/draft.h"

#include <stdlib.h>

#include "model/build/builder.h"
#include "read/json/values.h"
#include "read/slurm/gres.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    NO_THREAD_SPEC = 0x7ffe /* what is left of "unset" without its highest bit */
};

/* --- What the job holds on each node, from job_resources */

/* Returns false if no node has such a core. */
static bool add_core(struct idranges *cores, int64_t socket, int64_t core)
{
    int id = cores_id(socket, core);

    if (id == NONE)
        return false;
    if (cores->n > 0 && cores->v[cores->n - 1].last == id - 1)
        cores->v[cores->n - 1].last = id;
    else
        vec_push(cores, (struct idrange){ id, id });
    return true;
}

/* [{"index": 0, "cores": [{"index": 0, "status": ["ALLOCATED"]}, ...]}, ...] */
static bool add_listed_cores(struct idranges *cores, json_t *sockets)
{
    for (size_t s = 0; s < json_array_size(sockets); s++) {
        json_t *socket = json_array_get(sockets, s);
        json_t *listed = json_object_get(socket, "cores");
        int64_t socket_index = values_number(json_object_get(socket, "index"));

        for (size_t c = 0; c < json_array_size(listed); c++) {
            json_t *core = json_array_get(listed, c);

            if (!values_have(json_object_get(core, "status"), "ALLOCATED"))
                continue;
            if (!add_core(cores, socket_index, values_number(json_object_get(core, "index"))))
                return false;
        }
    }
    return true;
}

/* {"0": {"cores": {"0": "allocated", ...}}, ...}, with the job's own cores alone. */
static bool add_keyed_cores(struct idranges *cores, json_t *sockets)
{
    const char *socket_key, *core_key;
    json_t *socket, *status;

    json_object_foreach (sockets, socket_key, socket) {
        json_object_foreach (json_object_get(socket, "cores"), core_key, status) {
            if (!text_after(values_text(status), "allocated"))
                continue;
            if (!add_core(cores, text_number(socket_key), text_number(core_key)))
                return false;
        }
    }
    return true;
}

/* sockets is a list or an object, depending on the version. The reader of the other form finds
 * nothing. */
static bool read_cores(struct allocation_group *group, json_t *sockets, struct pool *pool)
{
    struct idranges cores = { 0 };
    bool is_sound = add_listed_cores(&cores, sockets) && add_keyed_cores(&cores, sockets);

    if (is_sound && cores.n > 0)
        group->cores = pool_idset(pool, &cores);
    free(cores.v);
    return is_sound;
}

int json_job_add_node(struct allocation_groups *groups, json_t *node, struct pool *pool,
                      struct error *err)
{
    struct allocation_group group = {
        .hosts = pool_text(pool, values_text(values_find(node, "name|nodename"))),
    };

    if (!group.hosts || !hostlist_is_name(group.hosts))
        return error_set(err, "a node in a job's job_resources has no host name");
    if (groups->n == MAX_NODES)
        return error_set(err, "a job is on more than the limit of %d nodes", MAX_NODES);
    if (!read_cores(&group, json_object_get(node, "sockets"), pool))
        return error_set(err, "a job has a socket or core on %s whose index is out of range",
                         group.hosts);
    resources_put_count(pool, &group.resources, RESOURCE_CPU,
                        values_number(values_find(node, "cpus/count")));
    resources_put_count(pool, &group.resources, RESOURCE_MEMORY,
                        values_number(values_find(node, "memory/allocated|memory_allocated")));
    vec_push(groups, group);
    return 0;
}

/* Add the job's gres_detail, which has an entry for each of the groups, or no entry at all. */
static int add_gres(struct allocation_groups *groups, json_t *gres_detail, struct pool *pool,
                    struct error *err)
{
    for (int i = 0; i < groups->n; i++) {
        const char *held = values_text(json_array_get(gres_detail, (size_t)i));

        if (gres_read_held(pool, &groups->v[i].resources, held, err) < 0)
            return -1;
    }
    return 0;
}

/* --- The rest of the job */

/* A state is a base and flags. As in squeue, the first of these flags that is set stands for the
 * whole state. */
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

static void report_waiting(struct job_draft *draft)
{
    static const struct word_bit flags[] = {
        { "GRES_BINDING_ENFORCED", REQUEST_ENFORCE_BINDING },
        { "GRES_ENFORCE_BIND", REQUEST_ENFORCE_BINDING },
        { "GRES_BINDING_DISABLED", REQUEST_DISABLE_BINDING },
        { "GRES_DISABLE_BIND", REQUEST_DISABLE_BINDING },
        { "SPREAD_SEGMENTS", REQUEST_SPREAD_SEGMENTS },
        { "CONSOLIDATE_SEGMENTS", REQUEST_CONSOLIDATE_SEGMENTS },
        { "SPREAD_JOB", REQUEST_SPREAD_JOB },
    };
    struct job_report *report = &draft->report;
    bool has_thread_spec = draft->thread_spec > 0 && draft->thread_spec != NO_THREAD_SPEC;

    draft->job.request.options = values_bits(draft->flags, flags, ARRAY_LEN(flags));
    report->has_core_spec = draft->core_spec > 0 || has_thread_spec;
    report->has_node_counts = draft->node_counts != NULL;
}

/* 22.05 leaves out the CPUs per task. The job's CPUs divided by its tasks tell that number, if the
 * quotient is within the job's minimum of CPUs per node. */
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

    if (report->num_cpus == NONE && cpus) /* 22.05 has the CPUs only if tasks are given */
        report->num_cpus = text_scan_number(&cpus);
    report->oversubscribe = read_sharing(draft->shared);
    if (draft->job.state.phase != JOB_WAITING)
        return;
    report_waiting(draft);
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
    if (!moment_is_known(job->preemptable_time)) /* as in scontrol: both times or neither */
        job->preempted_time = MOMENT_UNKNOWN;
    if (!job_is_on_nodes(job)) /* job_resources is left over from an earlier run */
        groups->n = 0;
    if (add_gres(groups, draft->gres_detail, pool, err) < 0)
        return record_fail(KIND_JOB, job, err);
    return builder_add_job(builder, job, groups, err);
}
