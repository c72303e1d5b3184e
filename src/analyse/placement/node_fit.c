/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/node_fit.h"

#include "util/bounds.h"

/* The CPUs of a node, as far as the job can use them. */
struct cpus {
    int64_t count;
    int64_t limit;    /* what MaxCPUsPerNode leaves; Slurm checks tasks against it, not --mincpus */
    int64_t per_task; /* with the threads that a task leaves idle */
    int64_t per_unit; /* Slurm gives out no fewer at a time */
    int64_t charged;  /* --mem-per-cpu is taken so many times for each CPU that counts */
};

static struct node_fit refusal(enum cause cause)
{
    return (struct node_fit){ .cause = cause };
}

int64_t node_fit_least_gres(const struct resolved_request *resolved, const struct gres_need *need)
{
    return MAX(need->per_node, MIN(need->per_task, INT32_MAX) * resolved->least_tasks);
}

static int64_t least_gpus(const struct resolved_request *resolved)
{
    int64_t gpus = 0;

    for (int i = 0; i < resolved->gres_count; i++) {
        if (resolved->gres[i].pattern.kind == RESOURCE_GPU)
            gpus +=
                MIN(node_fit_least_gres(resolved, &resolved->gres[i]), INT32_MAX / MAX_GRES_NEEDS);
    }
    return gpus;
}

int64_t node_fit_least_cpus(const struct resolved_request *resolved)
{
    int64_t cpus = MAX(resolved->least_tasks * resolved->cpus_per_task, resolved->cpus_per_node);

    return MAX(cpus, least_gpus(resolved) * resolved->cpus_per_gpu);
}

static enum cause check_gres(const struct resolved_request *resolved, const struct node *node,
                             const struct node_avail *avail)
{
    for (int i = 0; i < resolved->gres_count; i++) {
        const struct resource *pattern = &resolved->gres[i].pattern;

        if (avail->gres[i] >= node_fit_least_gres(resolved, &resolved->gres[i]))
            continue;
        if (pattern->kind != RESOURCE_GPU)
            return CAUSE_GRES;
        return pattern->type && resources_sum(node->configured, pattern) == 0 ? CAUSE_GPU_TYPE
                                                                              : CAUSE_GPUS;
    }
    return CAUSE_NONE;
}

/* Jobs share no core, and under CR_Socket no socket. */
static struct cpus usable_cpus(const struct resolved_request *resolved, const struct node *node,
                               const struct node_avail *avail)
{
    int64_t threads = node_threads_per_core(node);
    int64_t cores_per_unit = 1;
    int64_t used_threads = threads;
    struct cpus cpus = { .limit = INT64_MAX, .per_task = resolved->cpus_per_task, .charged = 1 };

    if (resolved->cpu_unit == UNIT_SOCKET && node->sockets > 0)
        cores_per_unit = MAX(node->cores / node->sockets, 1);
    if (resolved->tasks_per_core > 0)
        used_threads = MIN(used_threads, resolved->tasks_per_core * resolved->cpus_per_task);
    if (resolved->threads_per_core > threads)
        used_threads = 0;
    else if (resolved->threads_per_core > 0)
        used_threads = MIN(used_threads, resolved->threads_per_core);
    if (resolved->tasks_per_core == 1 && used_threads > 0)
        cpus.per_task = roundup(cpus.per_task, used_threads);

    if (resolved->tasks_per_core == 1 && resolved->cpus_per_task == 1 &&
        resolved->cpu_unit != UNIT_CPU)
        cpus.charged = threads;

    cpus.count = avail->cpus / (threads * cores_per_unit) * cores_per_unit * used_threads;
    cpus.per_unit = resolved->cpu_unit == UNIT_CPU ? 1 : MAX(cores_per_unit * used_threads, 1);
    return cpus;
}

static void apply_partition_limit(struct cpus *cpus, const struct resolved_request *resolved,
                                  const struct node_avail *avail)
{
    int64_t limit = resolved->max_cpus_per_node;

    if (limit == NONE || avail->cpus + avail->partition_cpus <= limit)
        return;
    cpus->limit = resolved->needs_nodes_within_limit ? 0 : MAX(limit - avail->partition_cpus, 0);
}

/* A job with whole nodes gets the memory of all their CPUs. */
static void apply_memory_limit(struct cpus *cpus, const struct resolved_request *resolved,
                               const struct node_avail *avail)
{
    int64_t affordable;

    if (resolved->mib_per_cpu == 0 || !resolved->is_memory_allocated)
        return;
    affordable = avail->mib / resolved->mib_per_cpu / cpus->charged;
    if (affordable >= cpus->count)
        return;
    if (resolved->sharing & REQUEST_EXCLUSIVE)
        cpus->count = 0;
    else
        cpus->count = affordable - affordable % cpus->per_unit;
}

static int64_t cpus_allowed(const struct cpus *cpus)
{
    return MIN(cpus->count, cpus->limit);
}

/* A job with whole nodes gets all their GPUs, and needs the CPUs and the memory for those GPUs. */
static int64_t gpus_taken(const struct resolved_request *resolved, const struct node_avail *avail)
{
    int64_t gpus = 0;

    for (int i = 0; i < resolved->gres_count; i++) {
        if (resolved->gres[i].pattern.kind == RESOURCE_GPU)
            gpus += MIN(avail->gres[i], MAX_CPUS);
    }
    return resolved->sharing & REQUEST_EXCLUSIVE ? gpus : least_gpus(resolved);
}

static bool has_enough_cpus(const struct cpus *cpus, const struct resolved_request *resolved,
                            const struct node_avail *avail)
{
    if (cpus->count < resolved->cpus_per_node)
        return false;
    if (cpus_allowed(cpus) < gpus_taken(resolved, avail) * resolved->cpus_per_gpu)
        return false;
    return cpus_allowed(cpus) / cpus->per_task >= resolved->least_tasks;
}

/* How many GPUs the CPUs and the memory are enough for. */
static int64_t gpus_supported(const struct resolved_request *resolved,
                              const struct node_avail *avail, const struct cpus *cpus)
{
    int64_t gpus = INT32_MAX;

    if (resolved->cpus_per_gpu > 0)
        gpus = MIN(gpus, cpus_allowed(cpus) / resolved->cpus_per_gpu);
    if (resolved->free_mib_per_gpu > 0)
        gpus = MIN(gpus, avail->mib / resolved->free_mib_per_gpu);
    return gpus;
}

static bool has_memory(const struct resolved_request *resolved, const struct node_avail *avail,
                       const struct cpus *cpus)
{
    if (resolved->free_mib_per_gpu > 0 &&
        avail->mib / resolved->free_mib_per_gpu < gpus_taken(resolved, avail))
        return false;
    if (resolved->wants_all_memory)
        return !avail->has_memory_in_use;
    return avail->mib >= resolved->mib_per_node && has_enough_cpus(cpus, resolved, avail);
}

static struct node_fit measure_node_fit(const struct resolved_request *resolved,
                                        const struct node_avail *avail, const struct cpus *cpus)
{
    int64_t tasks = MIN(cpus_allowed(cpus) / cpus->per_task, resolved->size.tasks);
    int64_t gpus = 0;

    for (int i = 0; i < resolved->gres_count; i++) {
        const struct gres_need *need = &resolved->gres[i];
        int64_t count = avail->gres[i];

        if (need->pattern.kind == RESOURCE_GPU)
            count = MIN(count, gpus_supported(resolved, avail, cpus));
        if (need->per_task > 0)
            tasks = MIN(tasks, count / need->per_task);
        if (need->is_per_job)
            gpus = MIN(count, resolved->size.gpus);
    }
    return (struct node_fit){ .tasks = (int)tasks, .gpus = (int)gpus };
}

struct node_fit node_fit_of(const struct resolved_request *resolved, const struct node *node,
                            const struct node_avail *avail)
{
    enum cause lacking = check_gres(resolved, node, avail);
    bool is_in_use = avail->has_running_job || avail->has_gres_in_use;
    int64_t cpus_with_any_memory;
    struct node_fit node_fit;
    struct cpus cpus;

    if (resolved->tmp_disk_mib > MAX(node->tmp_disk_mib, 0))
        return refusal(CAUSE_TMP_DISK);
    if (avail->barrier == CAUSE_BLOCK)
        return refusal(CAUSE_BLOCK);
    if (lacking != CAUSE_NONE)
        return refusal(lacking);
    if (resolved->sharing & REQUEST_EXCLUSIVE && is_in_use)
        return refusal(CAUSE_SHARING);
    cpus = usable_cpus(resolved, node, avail);
    apply_partition_limit(&cpus, resolved, avail);
    if (!has_enough_cpus(&cpus, resolved, avail))
        return refusal(CAUSE_CPUS);
    if (avail->barrier != CAUSE_NONE)
        return refusal(avail->barrier);
    cpus_with_any_memory = cpus.count;
    apply_memory_limit(&cpus, resolved, avail);
    if (!has_memory(resolved, avail, &cpus))
        return refusal(CAUSE_MEMORY);
    node_fit = measure_node_fit(resolved, avail, &cpus);
    node_fit.is_short_of_memory =
        cpus.count < cpus_with_any_memory && node_fit.tasks == cpus.count / cpus.per_task;
    return node_fit;
}
