/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/offer.h"

#include "util/bounds.h"

/* The CPUs of a node, as far as the job can use them. */
struct cpus {
    int64_t count;
    int64_t limit;    /* what MaxCPUsPerNode leaves; Slurm checks tasks against it, not --mincpus */
    int64_t per_task; /* with the threads that it leaves idle */
    int64_t per_unit; /* Slurm gives out no fewer at a time */
    int64_t charged;  /* --mem-per-cpu is taken so many times for each CPU that counts */
};

static struct offer refusal(enum cause cause)
{
    return (struct offer){ .cause = cause };
}

int64_t offer_least_gres(const struct needs *needs, const struct gres_need *need)
{
    return MAX(need->per_node, MIN(need->per_task, INT32_MAX) * needs->least_tasks);
}

static int64_t least_gpus(const struct needs *needs)
{
    int64_t gpus = 0;

    for (int i = 0; i < needs->gres_count; i++) {
        if (needs->gres[i].pattern.kind == RESOURCE_GPU)
            gpus += MIN(offer_least_gres(needs, &needs->gres[i]), INT32_MAX / MAX_GRES_NEEDS);
    }
    return gpus;
}

int64_t offer_least_cpus(const struct needs *needs)
{
    int64_t cpus = MAX(needs->least_tasks * needs->cpus_per_task, needs->cpus_per_node);

    return MAX(cpus, least_gpus(needs) * needs->cpus_per_gpu);
}

static enum cause check_gres(const struct needs *needs, const struct node *node,
                             const struct room *room)
{
    for (int i = 0; i < needs->gres_count; i++) {
        const struct resource *pattern = &needs->gres[i].pattern;

        if (room->gres[i] >= offer_least_gres(needs, &needs->gres[i]))
            continue;
        if (pattern->kind != RESOURCE_GPU)
            return CAUSE_GRES;
        return pattern->type && resources_sum(node->configured, pattern) == 0 ? CAUSE_GPU_TYPE
                                                                              : CAUSE_GPUS;
    }
    return CAUSE_NONE;
}

/* Jobs share no core, and under CR_Socket no socket. */
static struct cpus usable_cpus(const struct needs *needs, const struct node *node,
                               const struct room *room)
{
    int64_t total = node_total(node, RESOURCE_CPU);
    int64_t threads = node->cores > 0 ? MAX(total / node->cores, 1) : 1;
    int64_t cores_per_unit = 1;
    int64_t used_threads = threads;
    struct cpus cpus = { .limit = INT64_MAX, .per_task = needs->cpus_per_task, .charged = 1 };

    if (needs->cpu_unit == UNIT_SOCKET && node->sockets > 0)
        cores_per_unit = MAX(node->cores / node->sockets, 1);
    if (needs->tasks_per_core > 0)
        used_threads = MIN(used_threads, needs->tasks_per_core * needs->cpus_per_task);
    if (needs->threads_per_core > threads)
        used_threads = 0;
    else if (needs->threads_per_core > 0)
        used_threads = MIN(used_threads, needs->threads_per_core);
    if (needs->tasks_per_core == 1 && used_threads > 0)
        cpus.per_task = roundup(cpus.per_task, used_threads);

    if (needs->tasks_per_core == 1 && needs->cpus_per_task == 1 && needs->cpu_unit != UNIT_CPU)
        cpus.charged = threads;

    cpus.count = room->cpus / (threads * cores_per_unit) * cores_per_unit * used_threads;
    cpus.per_unit = needs->cpu_unit == UNIT_CPU ? 1 : MAX(cores_per_unit * used_threads, 1);
    return cpus;
}

static void apply_partition_limit(struct cpus *cpus, const struct needs *needs,
                                  const struct room *room)
{
    int64_t limit = needs->partition ? needs->partition->max_cpus_per_node : NONE;

    if (limit == NONE || room->cpus + room->partition_cpus <= limit)
        return;
    cpus->limit = needs->sharing & REQUEST_EXCLUSIVE ? 0 : MAX(limit - room->partition_cpus, 0);
}

/* A job with whole nodes gets the memory of all their CPUs. */
static void apply_memory_limit(struct cpus *cpus, const struct needs *needs,
                               const struct room *room)
{
    int64_t affordable;

    if (needs->mib_per_cpu == 0 || !needs->is_memory_allocated)
        return;
    affordable = room->mib / needs->mib_per_cpu / cpus->charged;
    if (affordable >= cpus->count)
        return;
    if (needs->sharing & REQUEST_EXCLUSIVE)
        cpus->count = 0;
    else
        cpus->count = affordable - affordable % cpus->per_unit;
}

static int64_t cpus_allowed(const struct cpus *cpus)
{
    return MIN(cpus->count, cpus->limit);
}

/* A job with whole nodes gets all their GPUs, and needs the CPUs and the memory for them. */
static int64_t gpus_taken(const struct needs *needs, const struct room *room)
{
    int64_t gpus = 0;

    for (int i = 0; i < needs->gres_count; i++) {
        if (needs->gres[i].pattern.kind == RESOURCE_GPU)
            gpus += MIN(room->gres[i], MAX_CPUS);
    }
    return needs->sharing & REQUEST_EXCLUSIVE ? gpus : least_gpus(needs);
}

static bool has_enough_cpus(const struct cpus *cpus, const struct needs *needs,
                            const struct room *room)
{
    if (cpus->count < needs->cpus_per_node)
        return false;
    if (cpus_allowed(cpus) < gpus_taken(needs, room) * needs->cpus_per_gpu)
        return false;
    return cpus_allowed(cpus) / cpus->per_task >= needs->least_tasks;
}

/* How many GPUs the CPUs and the memory are enough for. */
static int64_t gpus_supported(const struct needs *needs, const struct room *room,
                              const struct cpus *cpus)
{
    int64_t gpus = INT32_MAX;

    if (needs->cpus_per_gpu > 0)
        gpus = MIN(gpus, cpus_allowed(cpus) / needs->cpus_per_gpu);
    if (needs->mib_per_gpu > 0 && needs->is_memory_allocated)
        gpus = MIN(gpus, room->mib / needs->mib_per_gpu);
    return gpus;
}

static bool has_memory(const struct needs *needs, const struct room *room, const struct cpus *cpus)
{
    bool is_per_gpu = needs->mib_per_gpu > 0 && needs->is_memory_allocated;

    if (needs->wants_all_memory)
        return !room->has_memory_in_use;
    if (is_per_gpu && room->mib / needs->mib_per_gpu < gpus_taken(needs, room))
        return false;
    return room->mib >= needs->mib_per_node && has_enough_cpus(cpus, needs, room);
}

static struct offer measure_offer(const struct needs *needs, const struct room *room,
                                  const struct cpus *cpus)
{
    int64_t tasks = MIN(cpus_allowed(cpus) / cpus->per_task, needs->extent.tasks);
    int64_t gpus = 0;

    for (int i = 0; i < needs->gres_count; i++) {
        const struct gres_need *need = &needs->gres[i];
        int64_t count = room->gres[i];

        if (need->pattern.kind == RESOURCE_GPU)
            count = MIN(count, gpus_supported(needs, room, cpus));
        if (need->per_task > 0)
            tasks = MIN(tasks, count / need->per_task);
        if (need->is_per_job)
            gpus = MIN(count, needs->extent.gpus);
    }
    return (struct offer){ .tasks = (int)tasks, .gpus = (int)gpus };
}

struct offer offer_of(const struct needs *needs, const struct node *node, const struct room *room)
{
    enum cause lacking = check_gres(needs, node, room);
    bool is_in_use = room->has_running_job || room->has_gres_in_use;
    struct cpus cpus;

    if (lacking != CAUSE_NONE)
        return refusal(lacking);
    if (needs->sharing & REQUEST_EXCLUSIVE && is_in_use)
        return refusal(CAUSE_SHARING);
    cpus = usable_cpus(needs, node, room);
    apply_partition_limit(&cpus, needs, room);
    if (!has_enough_cpus(&cpus, needs, room))
        return refusal(CAUSE_CPUS);
    if (room->is_barred)
        return refusal(CAUSE_SHARING);
    apply_memory_limit(&cpus, needs, room);
    if (!has_memory(needs, room, &cpus))
        return refusal(CAUSE_MEMORY);
    return measure_offer(needs, room, &cpus);
}
