/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/resolved_request.h"

#include "util/text.h"

/* A count from the input: 0 if not given, and capped so that two counts can be multiplied. */
static int64_t asked(int64_t count)
{
    return MIN(MAX(count, 0), INT32_MAX);
}

static bool is_any_memory_allocated(const struct snapshot *snap)
{
    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];

        if (resources_at_least(node->hidden, RESOURCE_MEMORY) > 0)
            return true;
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        const struct allocations *allocations = &snap->jobs.v[i].allocations;

        if (allocations->n > 0 &&
            resources_at_least(allocations->v[0].resources, RESOURCE_MEMORY) > 0)
            return true;
    }
    return false;
}

static bool is_memory_allocated(const struct snapshot *snap, const struct job_terms *terms,
                                struct assumption *assumption)
{
    if (terms->select_parameters != 0)
        return (terms->select_parameters & SELECT_WITH_MEMORY) != 0;
    return is_any_memory_allocated(snap) || !assume_best(assumption, UNKNOWN_MEMORY);
}

/* Returns false if the job names no amount of memory. */
static bool take_memory_asked(struct resolved_request *resolved, const struct request *request)
{
    resolved->mib_per_node = MAX(request->mib_per_node, 0);
    resolved->mib_per_cpu = MAX(request->mib_per_cpu, 0);
    resolved->mib_per_gpu = MAX(request->mib_per_gpu, 0);
    resolved->wants_all_memory = request->mib_per_node == 0 || request->mib_per_cpu == 0;
    return request->mib_per_node != NONE || request->mib_per_cpu != NONE ||
           request->mib_per_gpu != NONE;
}

/* Where no default is set, a job gets all the memory of its nodes. */
static void take_default_memory(struct resolved_request *resolved, const struct job_terms *terms,
                                bool are_known, struct assumption *assumption)
{
    if (terms->default_mib_per_gpu > 0)
        resolved->mib_per_gpu = terms->default_mib_per_gpu;
    else if (terms->default_mib_per_cpu > 0)
        resolved->mib_per_cpu = terms->default_mib_per_cpu;
    else if (terms->default_mib_per_node > 0)
        resolved->mib_per_node = terms->default_mib_per_node;
    else if (resolved->is_memory_allocated)
        resolved->wants_all_memory = are_known || !assume_best(assumption, UNKNOWN_MEMORY);
}

/* From 24.11, Slurm shares the CPUs that the memory needs out among the tasks of -n as well. */
static void raise_cpus_for_node(struct resolved_request *resolved, const struct snapshot *snap,
                                int64_t cpus_per_node)
{
    const struct request *request = &resolved->job->request;
    int64_t nodes = MAX(asked(request->min_nodes), 1);

    if (cpus_per_node <= MAX(resolved->cpus_per_node, resolved->cpus_per_task))
        return;
    resolved->cpus_per_node = cpus_per_node;
    if (request->tasks_per_node > 0) {
        resolved->cpus_per_task =
            MAX(resolved->cpus_per_task, howmany(cpus_per_node, resolved->least_tasks));
    } else if (request->tasks > 0 && snapshot_may_be_since(snap, "24.11")) {
        resolved->cpus_per_task = asked(howmany(cpus_per_node * nodes, asked(request->tasks)));
        resolved->cpus_per_node = asked(resolved->cpus_per_task * asked(request->tasks) / nodes);
    }
}

static void raise_cpus(struct resolved_request *resolved, const struct snapshot *snap,
                       int64_t max_mib_per_cpu)
{
    raise_cpus_for_node(resolved, snap,
                        MIN(howmany(resolved->mib_per_node, max_mib_per_cpu), INT32_MAX));
    if (resolved->mib_per_cpu > max_mib_per_cpu) {
        int64_t ratio = MIN(howmany(resolved->mib_per_cpu, max_mib_per_cpu), INT32_MAX);

        resolved->cpus_per_task = MIN(resolved->cpus_per_task * ratio, INT32_MAX);
        resolved->mib_per_cpu = howmany(resolved->mib_per_cpu, ratio);
    }
}

/* The rest of the request must be resolved. Above MaxMemPerCPU, Slurm raises the CPUs. */
static void resolve_memory(struct resolved_request *resolved, const struct snapshot *snap,
                           const struct job_terms *terms, struct assumption *assumption)
{
    bool are_terms_known = snap->cluster.terms.select_parameters != 0;

    resolved->is_memory_allocated = is_memory_allocated(snap, terms, assumption);
    if (!take_memory_asked(resolved, &resolved->job->request))
        take_default_memory(resolved, terms, are_terms_known, assumption);
    if (resolved->job->id && resolved->wants_all_memory && terms->default_mib_per_gpu > 0 &&
        assume_best(assumption, UNKNOWN_ALL_MEMORY)) {
        resolved->wants_all_memory = false;
        resolved->mib_per_gpu = terms->default_mib_per_gpu;
    }
    if (resolved->is_memory_allocated)
        resolved->free_mib_per_gpu =
            resolved->mib_per_gpu > 0 ? resolved->mib_per_gpu : MAX(terms->default_mib_per_gpu, 0);
    if (terms->max_mib_per_cpu > 0)
        raise_cpus(resolved, snap, terms->max_mib_per_cpu);
}

/* The entry for this GRES, which is added if there is none yet. NULL for a count of 0, and if the
 * job asks for too many kinds. */
static struct gres_need *find_gres(struct resolved_request *resolved,
                                   const struct resource *resource)
{
    if (resource->count <= 0)
        return NULL;
    for (int i = 0; i < resolved->gres_count; i++) {
        struct resource *pattern = &resolved->gres[i].pattern;

        if (resource_matches(resource, pattern) || resource_matches(pattern, resource)) {
            pattern->type = text_or(pattern->type, resource->type);
            return &resolved->gres[i];
        }
    }
    if (resolved->gres_count == MAX_GRES_NEEDS)
        return NULL;
    resolved->gres[resolved->gres_count].pattern = *resource;
    return &resolved->gres[resolved->gres_count++];
}

static void add_gres_per_node(struct resolved_request *resolved, const struct resources *list,
                              int64_t times)
{
    FOR_EACH_RESOURCE (resource, list) {
        struct gres_need *need = find_gres(resolved, resource);

        if (need)
            need->per_node = MAX(need->per_node, resource->count * times);
    }
}

static void add_gres_per_task(struct resolved_request *resolved, const struct resources *list)
{
    FOR_EACH_RESOURCE (resource, list) {
        struct gres_need *need = find_gres(resolved, resource);

        if (need)
            need->per_task = resource->count;
    }
}

/* Beside a count for each task or each node, the count for the job only says how many tasks or
 * nodes there are. */
static void add_gres_per_job(struct resolved_request *resolved, const struct resource *resource)
{
    struct job_size *size = &resolved->size;
    struct gres_need *need = find_gres(resolved, resource);

    if (!need)
        return;
    if (need->per_task > 0) {
        size->tasks = MAX(size->tasks, asked(howmany(resource->count, need->per_task)));
    } else if (need->per_node > 0) {
        size->min_nodes = MAX(size->min_nodes, asked(howmany(resource->count, need->per_node)));
    } else {
        need->per_node = 1;
        need->is_per_job = true;
        size->gpus = asked(resource->count);
    }
}

const struct gres_need *resolved_per_job_gres(const struct resolved_request *resolved)
{
    for (int i = 0; i < resolved->gres_count; i++) {
        if (resolved->gres[i].is_per_job)
            return &resolved->gres[i];
    }
    return NULL;
}

static void resolve_gres(struct resolved_request *resolved, const struct request *request)
{
    add_gres_per_node(resolved, request->per_node, 1);
    add_gres_per_node(resolved, request->per_socket,
                      MIN(MAX(request->sockets_per_node, 1), INT16_MAX));
    add_gres_per_task(resolved, request->per_task);
    if (resources_length(request->per_job) > 0)
        add_gres_per_job(resolved, &request->per_job->v[0]);
    if (request->tasks_per_gpu > 0 && request->tasks > 0 &&
        resolved_gpu_type_count(resolved) == 0) {
        struct resource gpus = { .kind = RESOURCE_GPU,
                                 .count = howmany(request->tasks, request->tasks_per_gpu) };

        add_gres_per_job(resolved, &gpus);
    }
}

static void resolve_cpus(struct resolved_request *resolved, const struct request *request,
                         const struct job_terms *terms)
{
    resolved->cpus_per_task = MAX(asked(request->cpus_per_task), 1);
    resolved->cpus_per_node = asked(request->cpus_per_node);
    resolved->threads_per_core = asked(request->threads_per_core);
    resolved->tasks_per_core = asked(request->tasks_per_core);
    if (resolved->tasks_per_core == 0 && terms->select_parameters & SELECT_TASK_PER_CORE)
        resolved->tasks_per_core = 1;

    if (request->cpus_per_gpu > 0)
        resolved->cpus_per_gpu = asked(request->cpus_per_gpu);
    else if (request->tasks_per_gpu > 0)
        resolved->cpus_per_gpu = asked(asked(request->tasks_per_gpu) * resolved->cpus_per_task);
    else if (request->cpus_per_task == NONE)
        resolved->cpus_per_gpu = asked(terms->default_cpus_per_gpu);

    resolved->cpu_unit = UNIT_CORE;
    if (terms->select_parameters & SELECT_BY_CPU)
        resolved->cpu_unit = UNIT_CPU;
    if (terms->select_parameters & SELECT_BY_SOCKET)
        resolved->cpu_unit = UNIT_SOCKET;
}

static int64_t resolve_time_limit(const struct job *job, const struct partition *partition)
{
    if (job->limit_s > 0)
        return MIN(job->limit_s, YEAR_S);
    if (partition && !job->id && partition->default_time_s > 0)
        return partition->default_time_s;
    return partition && partition->max_time_s > 0 ? partition->max_time_s : YEAR_S;
}

/* From 23.11, Slurm lists its own guess as the maximum of nodes for a job that gave only a number
 * of tasks. If Slurm has just tried the job and left it waiting, a wider range would not help. */
static bool may_have_invented_maximum(const struct job *job, const struct snapshot *snap)
{
    const struct request *request = &job->request;
    bool has_only_tasks = request->tasks_per_node == NONE && request->cpus_per_task == NONE;

    if (!job->id || text_equal(job->reason, "Resources"))
        return false;
    return has_only_tasks && request->max_nodes == 1 && snapshot_may_be_since(snap, "23.11");
}

/* Without -n, Slurm shows a task for each node. Only --gpus could then ask for more nodes. */
static bool may_have_invented_tasks(const struct resolved_request *resolved)
{
    const struct job_size *size = &resolved->size;

    return resolved->job->id && size->tasks == size->min_nodes && size->gpus > size->tasks &&
           size->max_nodes > size->tasks;
}

/* At best, Slurm has made these numbers up, and they are dropped. At worst, the user asked for
 * them. */
static void settle_guesses(struct resolved_request *resolved, const struct snapshot *snap,
                           struct assumption *assumption)
{
    struct job_size *size = &resolved->size;
    bool could_spread = size->tasks > 1 || size->gpus > 1;

    if (could_spread && may_have_invented_maximum(resolved->job, snap) &&
        assume_best(assumption, UNKNOWN_NODE_RANGE))
        size->max_nodes = INT32_MAX;
    if (may_have_invented_tasks(resolved) && assume_best(assumption, UNKNOWN_NODE_RANGE))
        size->tasks = 0;
}

int64_t resolved_lowest_min_nodes(const struct resolved_request *resolved,
                                  const struct snapshot *snap)
{
    int64_t lowest = resolved->partition ? resolved->partition->min_nodes : NONE;

    for (int i = 0; lowest > 1 && i < snap->partitions.n; i++) {
        const struct partition *other = &snap->partitions.v[i];

        if (!resolved->job->id && text_in_list("DRAIN INACTIVE", ' ', text_or(other->state, "UP")))
            continue; /* Slurm drops that partition from the list */
        if (other->min_nodes < lowest && text_in_list(resolved->partition_list, ',', other->name))
            lowest = MAX(other->min_nodes, 1);
    }
    return lowest;
}

/* Before 23.11, a job without -N gets MinNodes nodes even if it has fewer tasks. But Slurm refuses
 * such a job under LLN, or if the job has GRES for each task. */
static void raise_tasks_to_min_nodes(struct resolved_request *resolved, const struct snapshot *snap)
{
    const struct job *job = resolved->job;
    bool is_raised = job->id ? job->request.max_nodes == NONE : job->request.min_nodes == NONE;

    if (resolved->takes_least_loaded || job->request.per_task)
        return;
    if (is_raised && resolved->size.tasks > 0 && !snapshot_may_be_since(snap, "23.11"))
        resolved->size.tasks =
            MAX(resolved->size.tasks, asked(resolved_lowest_min_nodes(resolved, snap)));
}

/* Every node of a job has at least one of its tasks, and one of the GPUs of --gpus. */
static void resolve_size(struct resolved_request *resolved, int required_count)
{
    struct job_size *size = &resolved->size;
    int64_t tasks_per_node = asked(resolved->job->request.tasks_per_node);

    size->min_nodes = MAX(size->min_nodes, MIN(required_count, size->max_nodes));
    if (tasks_per_node > 0) {
        resolved->least_tasks = tasks_per_node;
        size->min_nodes = MAX(size->min_nodes, howmany(size->tasks, tasks_per_node));
        size->tasks = 0;
    }
    if (size->tasks > 0) {
        size->min_nodes = MIN(size->min_nodes, size->tasks);
        size->max_nodes = MIN(size->max_nodes, size->tasks);
    }
    if (size->gpus > 0)
        size->max_nodes = MIN(size->max_nodes, size->gpus);
    if (resolved->job->request.options & REQUEST_OVERCOMMIT) { /* any number of tasks to a CPU */
        resolved->least_tasks = 1;
        size->tasks = 0;
    }
    if (!resolved->partition)
        return;
    if (!(resolved->qos_flags & QOS_LIFTS_MIN_NODES))
        size->min_nodes = MAX(size->min_nodes, asked(resolved->partition->min_nodes));
    if (resolved->partition->max_nodes != NONE && !(resolved->qos_flags & QOS_LIFTS_MAX_NODES))
        size->max_nodes = MIN(size->max_nodes, resolved->partition->max_nodes);
}

/* Where a job uses only some threads of a core, each release counts the CPUs in its own way for
 * these: more than we would, or fewer. The rest of the request must be resolved. */
static bool has_doubtful_threads(const struct resolved_request *resolved,
                                 const struct snapshot *snap, const struct job_terms *terms)
{
    const struct request *request = &resolved->job->request;
    bool counts_bound_gpus = resolved->binds_gpus && (request->per_job || request->per_task);
    bool has_extra_cpus = terms->max_mib_per_cpu > 0 &&
                          resolved->cpus_per_node > resolved->least_tasks * resolved->cpus_per_task;

    if (snapshot_has_select_linear(snap))
        return request->threads_per_core > 0 || request->tasks_per_core > 0;
    if (resolved->threads_per_core == 0 && resolved->tasks_per_core == 0)
        return false;
    return resolved->cpus_per_gpu > 1 || resolved->cpu_unit == UNIT_SOCKET || counts_bound_gpus ||
           has_extra_cpus;
}

/* The input has only the totals of the job's request. At worst the job wants whole nodes. */
static void take_totals(struct resolved_request *resolved, struct assumption *assumption)
{
    const struct job *job = resolved->job;
    const struct resource *gpus = resources_find(job->total, RESOURCE_GPU);

    if (!assume_best(assumption, UNKNOWN_REQUEST)) {
        resolved->size.min_nodes = resolved->size.max_nodes = MAX(asked(job->node_count), 1);
        resolved->sharing |= REQUEST_EXCLUSIVE;
    }
    if (gpus)
        add_gres_per_job(resolved, gpus);
}

struct resolved_request request_resolve(const struct job *job, const struct snapshot *snap,
                                        struct submitted_to to, int required_count,
                                        struct assumption *assumption)
{
    const struct request *request = &job->request;
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, to.partition);
    const struct qos_limits *qos = snapshot_lookup(snap, KIND_QOS_LIMITS, job->qos);
    struct job_terms terms = job_terms_in(partition, &snap->cluster.terms);
    struct resolved_request resolved = {
        .job = job,
        .partition = partition,
        .partition_name = to.partition,
        .partition_list = to.list,
        .size.min_nodes = MAX(asked(request->min_nodes), 1),
        .size.max_nodes = request->max_nodes > 0 ? asked(request->max_nodes) : INT32_MAX,
        .size.tasks = asked(request->tasks),
        .limit_s = resolve_time_limit(job, partition),
        .qos_flags = qos ? qos->flags : 0,
        .least_tasks = 1,
        .tmp_disk_mib = MAX(request->tmp_disk_mib, 0),
    };

    if (snapshot_has_select_linear(snap)) { /* which has no defaults for each GPU */
        terms.default_cpus_per_gpu = NONE;
        terms.default_mib_per_gpu = NONE;
    }
    resolve_gres(&resolved, request);
    resolve_cpus(&resolved, request, &terms);
    if (snapshot_has_select_linear(snap))
        resolved.tasks_per_core = 0; /* which that plugin ignores */
    resolve_terms(&resolved, snap, assumption);
    if (job->id && request->tasks == NONE && request->tasks_per_node == NONE)
        resolved.size.tasks =
            asked(resources_at_least(job->total, RESOURCE_CPU)) / resolved.cpus_per_task;
    if (job->id && snap->cluster.gaps & GAP_REQUESTS)
        take_totals(&resolved, assumption);
    if (resolved_gpu_type_count(&resolved) == 0) {
        resolved.cpus_per_gpu = 0;
        terms.default_mib_per_gpu = NONE;
    }
    settle_guesses(&resolved, snap, assumption);
    raise_tasks_to_min_nodes(&resolved, snap);
    resolve_size(&resolved, required_count);
    resolve_memory(&resolved, snap, &terms, assumption);
    resolve_topology(&resolved, snap, assumption);
    resolved.has_doubtful_threads = has_doubtful_threads(&resolved, snap, &terms);
    return resolved;
}

/* The least that one node must give of a total, if no other node gives more than most. */
static int64_t least_share(const struct job_size *size, int64_t total, int64_t most)
{
    int64_t share = total - (MAX(size->max_nodes, 1) - 1) * asked(most);

    return MIN(share, howmany(total, MAX(size->max_nodes, 1)));
}

void resolved_raise_per_node(struct resolved_request *resolved, struct largest_node largest)
{
    struct job_size *size = &resolved->size;
    int64_t tasks = least_share(size, size->tasks, largest.cpus / resolved->cpus_per_task);

    resolved->least_tasks = MAX(resolved->least_tasks, tasks);
    if (resolved->least_tasks * size->min_nodes >= size->tasks)
        size->tasks = 0;
    for (int i = 0; i < resolved->gres_count; i++) {
        struct gres_need *need = &resolved->gres[i];

        if (!need->is_per_job)
            continue;
        need->per_node = MAX(need->per_node, least_share(size, size->gpus, largest.gres));
        if (need->per_node * size->min_nodes >= size->gpus)
            size->gpus = 0;
    }
    if (size->tasks == 0 && size->gpus == 0)
        size->max_nodes = MIN(size->max_nodes, size->min_nodes);
}
