/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The respects in which a request can be made smaller. */
#include "analyse/fit/smaller.h"

#include "analyse/placement/job_request.h"
#include "util/hostlist.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

enum {
    DROPPABLE = 2, /* the size of an option that can only be dropped */
    MIB_PER_GIB = 1024,
    SMALL_MEMORY_STEP_MIB = 100,
    MARGIN_MINUTES = 10,
    SIXTEENTHS = 16
};

static int64_t gpus_in(const struct resources *list)
{
    return resources_at_least(list, RESOURCE_GPU);
}

/* Beside a count of GPUs for each task or node, --gpus only says how many tasks or nodes there are.
 * Once the request states the tasks or nodes, they can be made fewer. */
static void state_what_gpus_imply(struct request *request)
{
    int64_t gpus = gpus_in(request->per_job);

    if (gpus == 0)
        return;
    if (gpus_in(request->per_task) > 0 && request->tasks == NONE)
        request->tasks = howmany(gpus, gpus_in(request->per_task));
    if (gpus_in(request->per_node) > 0) {
        request->min_nodes = howmany(gpus, gpus_in(request->per_node));
        request->max_nodes = request->min_nodes;
    }
}

void change_basis_init(struct change_basis *basis, struct job *job, const struct snapshot *snap,
                       const char *partition)
{
    struct assumption pessimistic = { 0 };

    *job = job_resubmitted(job, snap);
    state_what_gpus_imply(&job->request);
    *basis = (struct change_basis){ .job = job, .snap = snap };
    basis->resolved = request_resolve(job, snap, (struct submitted_to){ partition, job->partition },
                                      0, &pessimistic);
    for (int i = 0; i < snap->nodes.n && basis->resolved.wants_all_memory; i++)
        basis->all_memory_mib =
            MAX(basis->all_memory_mib, node_total(&snap->nodes.v[i], RESOURCE_MEMORY));
}

void change_basis_release(struct change_basis *basis)
{
    pool_release(&basis->pool);
}

/* An amount times size / whole, and at least 1. An amount that is not asked for is returned
 * unchanged. */
static int64_t scaled(int64_t amount, int64_t size, int64_t whole)
{
    if (amount <= 0)
        return amount;
    return MAX((int64_t)((double)amount * (double)size / (double)whole), 1);
}

static void scale_gpus(const struct resources **list, int64_t size, int64_t whole,
                       struct pool *pool)
{
    const struct resources *before = *list;

    FOR_EACH_RESOURCE (resource, before) {
        struct resource smaller = *resource;

        smaller.count = scaled(resource->count, size, whole);
        if (resource->kind == RESOURCE_GPU || resource_is_share(resource))
            resources_put(pool, list, smaller);
    }
}

/* A job with segments shrinks by whole segments. */
static int64_t node_step(const struct change_basis *basis)
{
    return MAX(basis->resolved.segment_size, 1);
}

static int64_t count_nodes(const struct change_basis *basis)
{
    return basis->job->request.required ? 0 : basis->job->request.min_nodes / node_step(basis);
}

/* The job's tasks and GPUs shrink with its nodes. */
static void set_nodes(struct job *job, int64_t size, struct change_basis *basis)
{
    struct request *request = &job->request;

    size *= node_step(basis);
    request->tasks = scaled(request->tasks, size, request->min_nodes);
    scale_gpus(&request->per_job, size, request->min_nodes, &basis->pool);
    request->min_nodes = size;
    request->max_nodes = size;
}

static int64_t count_tasks(const struct change_basis *basis)
{
    const struct request *request = &basis->job->request;

    return request->tasks_per_node > 0 && request->max_nodes > 0 ? 0 : request->tasks;
}

static int64_t least_tasks(const struct change_basis *basis)
{
    return MAX(basis->job->request.min_nodes, 1);
}

static void set_tasks(struct job *job, int64_t size, struct change_basis *basis)
{
    (void)basis;
    job->request.tasks = size;
}

static int64_t count_tasks_per_node(const struct change_basis *basis)
{
    return basis->job->request.tasks_per_node;
}

static void set_tasks_per_node(struct job *job, int64_t size, struct change_basis *basis)
{
    (void)basis;
    job->request.tasks = scaled(job->request.tasks, size, job->request.tasks_per_node);
    job->request.tasks_per_node = size;
}

static int64_t count_cpus(const struct change_basis *basis)
{
    return MAX(basis->job->request.cpus_per_task, basis->job->request.cpus_per_gpu);
}

static void set_cpus(struct job *job, int64_t size, struct change_basis *basis)
{
    job->request.cpus_per_task = scaled(job->request.cpus_per_task, size, count_cpus(basis));
    job->request.cpus_per_gpu = scaled(job->request.cpus_per_gpu, size, count_cpus(basis));
}

static int64_t count_gpus(const struct change_basis *basis)
{
    const struct request *request = &basis->job->request;
    int64_t for_each = MAX(gpus_in(request->per_node), gpus_in(request->per_task));

    return for_each > 0 ? for_each : gpus_in(request->per_job);
}

/* Each node needs one of the GPUs of --gpus. */
static int64_t least_gpus(const struct change_basis *basis)
{
    return resolved_per_job_gres(&basis->resolved) ? MAX(basis->job->request.min_nodes, 1) : 1;
}

static void set_gpus(struct job *job, int64_t size, struct change_basis *basis)
{
    scale_gpus(&job->request.per_node, size, count_gpus(basis), &basis->pool);
    scale_gpus(&job->request.per_task, size, count_gpus(basis), &basis->pool);
    scale_gpus(&job->request.per_job, size, count_gpus(basis), &basis->pool);
}

static int64_t has_gpu_type(const struct change_basis *basis)
{
    const struct gres_need *first = &basis->resolved.gres[0];
    bool is_alone = basis->resolved.gres_count == 1;

    return is_alone && first->pattern.kind == RESOURCE_GPU && first->pattern.type ? DROPPABLE : 0;
}

static void drop_gpu_type(struct job *job, int64_t size, struct change_basis *basis)
{
    const struct resources **lists[] = { &job->request.per_node, &job->request.per_task,
                                         &job->request.per_job };

    (void)size;
    for (int i = 0; i < ARRAY_LEN(lists); i++) {
        int64_t count = resources_count(*lists[i], RESOURCE_GPU);

        resources_put_count(&basis->pool, lists[i], RESOURCE_GPU, count);
    }
}

static int64_t memory_asked_mib(const struct change_basis *basis)
{
    const struct resolved_request *resolved = &basis->resolved;

    if (basis->job->request.mib_per_cpu > 0) /* MaxMemPerCPU may have lowered the resolved value */
        return basis->job->request.mib_per_cpu;
    return basis->all_memory_mib + resolved->mib_per_node + resolved->mib_per_cpu +
           resolved->mib_per_gpu;
}

static int64_t memory_step_mib(const struct change_basis *basis)
{
    return memory_asked_mib(basis) >= INT64_C(8) * MIB_PER_GIB ? MIB_PER_GIB
                                                               : SMALL_MEMORY_STEP_MIB;
}

static int64_t count_memory_steps(const struct change_basis *basis)
{
    return howmany(memory_asked_mib(basis), memory_step_mib(basis));
}

static void set_memory(struct job *job, int64_t size, struct change_basis *basis)
{
    struct request *request = &job->request;
    int64_t mib = size * memory_step_mib(basis);

    request->mib_per_cpu = basis->resolved.mib_per_cpu > 0 ? mib : NONE;
    request->mib_per_gpu = basis->resolved.mib_per_gpu > 0 ? mib : NONE;
    request->mib_per_node =
        request->mib_per_cpu == NONE && request->mib_per_gpu == NONE ? mib : NONE;
}

/* Where only room counts, the time matters for reservations and MaxTime alone. */
static int64_t count_minutes(const struct change_basis *basis)
{
    const struct partition *partition = basis->resolved.partition;
    bool is_above_limit =
        partition && partition->max_time_s > 0 && basis->resolved.limit_s > partition->max_time_s;

    if (!basis->terms && basis->snap->reservations.n == 0 && !is_above_limit)
        return 0;
    return howmany(basis->resolved.limit_s, MINUTE_S);
}

static void set_time(struct job *job, int64_t size, struct change_basis *basis)
{
    (void)basis;
    job->limit_s = size * MINUTE_S;
}

/* A reservation or a plan comes nearer while the user types. MaxTime and MaxWall do not. */
static int64_t time_with_margin(const struct change_basis *basis, int64_t size)
{
    const struct partition *partition = basis->resolved.partition;

    if (partition && size * MINUTE_S == partition->max_time_s)
        return size;
    if (basis->terms && size * MINUTE_S == basis->terms->max_time_s)
        return size;
    return size - MIN(MAX(size / 4, 1), MARGIN_MINUTES);
}

/* To ask for less is to allow more leaves, so this size falls as --switches rises. */
static int64_t count_leaves_spared(const struct change_basis *basis)
{
    int64_t switches = basis->job->request.switches;

    return switches > 0 ? basis->snap->network.switches.n + 1 - switches : 0;
}

static void set_leaves_spared(struct job *job, int64_t size, struct change_basis *basis)
{
    job->request.switches = basis->snap->network.switches.n + 1 - size;
}

/* A segment's size divides the job's nodes. The size of this change is the number of such sizes, up
 * to the job's own. A job without --segment is one segment. */
static int64_t count_segment_sizes(const struct change_basis *basis)
{
    const struct request *request = &basis->job->request;
    int64_t own = basis->resolved.segment_size > 0 ? request->segment_size : request->min_nodes;
    int64_t count = 0;

    if (!network_has_blocks(&basis->snap->network))
        return 0;
    for (int64_t size = 1; size <= MIN(own, basis->snap->nodes.n); size++)
        count += request->min_nodes % size == 0;
    return count;
}

static void set_segment_size(struct job *job, int64_t size, struct change_basis *basis)
{
    struct request *request = &job->request;

    (void)basis;
    for (request->segment_size = 0; size > 0;) {
        request->segment_size++;
        size -= request->min_nodes % request->segment_size == 0;
    }
}

static int64_t is_exclusive(const struct change_basis *basis)
{
    return basis->job->request.options & (REQUEST_EXCLUSIVE | REQUEST_EXCLUSIVE_TOPO) ? DROPPABLE
                                                                                      : 0;
}

static void drop_exclusive(struct job *job, int64_t size, struct change_basis *basis)
{
    (void)size, (void)basis;
    job->request.options &= ~(REQUEST_EXCLUSIVE | REQUEST_EXCLUSIVE_TOPO);
}

static int64_t has_features(const struct change_basis *basis)
{
    return basis->job->request.features ? DROPPABLE : 0;
}

static void drop_features(struct job *job, int64_t size, struct change_basis *basis)
{
    (void)size, (void)basis;
    job->request.features = NULL;
    job->request.preferred = NULL;
}

static int64_t has_nodelist(const struct change_basis *basis)
{
    return basis->job->request.required ? DROPPABLE : 0;
}

/* Without -n, the list also said how many nodes the job is to have. */
static void drop_nodelist(struct job *job, int64_t size, struct change_basis *basis)
{
    struct request *request = &job->request;
    struct error ignored;
    int64_t listed = hostlist_count(request->required, &ignored);

    (void)size, (void)basis;
    if (listed > 1 && request->min_nodes == NONE && request->tasks == NONE) {
        request->min_nodes = listed;
        request->max_nodes = MAX(listed, gpus_in(request->per_job));
    }
    request->required = NULL;
}

const struct request_change request_changes[] = {
    { "less time", count_minutes, .apply = set_time, .with_margin = time_with_margin },
    { "more leaves", count_leaves_spared, .apply = set_leaves_spared, .is_resizing = true },
    { "smaller segments", count_segment_sizes, .apply = set_segment_size, .is_resizing = true },
    { "less memory", count_memory_steps, .apply = set_memory, .is_resizing = true },
    { "fewer nodes", count_nodes, .apply = set_nodes, .is_resizing = true },
    { "fewer tasks", count_tasks, least_tasks, set_tasks, .is_resizing = true },
    { "fewer tasks", count_tasks_per_node, .apply = set_tasks_per_node, .is_resizing = true },
    { "fewer CPUs", count_cpus, .apply = set_cpus, .is_resizing = true },
    { "fewer GPUs", count_gpus, least_gpus, set_gpus, .is_resizing = true },
    { "any GPU type", has_gpu_type, .apply = drop_gpu_type },
    { "shared nodes", is_exclusive, .apply = drop_exclusive },
    { "any features", has_features, .apply = drop_features },
    { "any nodes", has_nodelist, .apply = drop_nodelist },
    { 0 },
};

static int64_t count_sixteenths(const struct change_basis *basis)
{
    (void)basis;
    return SIXTEENTHS;
}

static void scale_all(struct job *job, int64_t size, struct change_basis *basis)
{
    struct request *request = &job->request;

    if (count_memory_steps(basis) > 1 && request->mib_per_node != NONE)
        set_memory(job, scaled(count_memory_steps(basis), size, SIXTEENTHS), basis);
    if (count_nodes(basis) > 1)
        set_nodes(job, scaled(count_nodes(basis), size, SIXTEENTHS), basis);
    request->tasks =
        MAX(scaled(request->tasks, size, SIXTEENTHS), MIN(request->tasks, request->min_nodes));
    request->tasks_per_node = scaled(request->tasks_per_node, size, SIXTEENTHS);
    request->cpus_per_task = scaled(request->cpus_per_task, size, SIXTEENTHS);
    scale_gpus(&request->per_node, size, SIXTEENTHS, &basis->pool);
    if (request->min_nodes <= 1)
        scale_gpus(&request->per_job, size, SIXTEENTHS, &basis->pool);
}

const struct request_change request_change_all = { "less of all", count_sixteenths,
                                                   .apply = scale_all, .is_resizing = true };

/* sbatch refuses counts of tasks, nodes and GPUs that do not agree, so a change of one count
 * carries over to the others. */
static void make_counts_agree(struct request *request, struct pool *pool)
{
    int64_t per_task = gpus_in(request->per_task), per_node = gpus_in(request->per_node);
    struct resource gpus;

    if (request->tasks_per_gpu > 0 && request->tasks > 0)
        request->tasks = MAX(request->tasks / request->tasks_per_gpu, 1) * request->tasks_per_gpu;
    if (resources_length(request->per_job) != 1 || (per_task == 0 && per_node == 0))
        return;
    gpus = request->per_job->v[0];
    if (per_task > 0)
        gpus.count = MIN(request->tasks, INT32_MAX) * MIN(per_task, INT32_MAX);
    else
        gpus.count = MIN(request->min_nodes, INT32_MAX) * MIN(per_node, INT32_MAX);
    if (gpus.kind == RESOURCE_GPU)
        resources_put(pool, &request->per_job, gpus);
}

struct job request_change_apply(const struct request_change *change, int64_t size,
                                struct change_basis *basis)
{
    struct job job = *basis->job;

    change->apply(&job, size, basis);
    make_counts_agree(&job.request, &basis->pool);
    return job;
}
