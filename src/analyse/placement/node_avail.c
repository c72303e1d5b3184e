/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/node_avail.h"

#include "analyse/placement/neighbours.h"

static enum freed freed_of(const struct avail_finder *finder, const struct allocation *allocation)
{
    return timeline_freed(finder->timeline, allocation->job, finder->time_s);
}

static const struct resources *hidden_on(const struct avail_finder *finder, const struct node *node)
{
    return finder->time_s == WHEN_IDLE ? NULL : node->hidden;
}

static int64_t count_in_use(struct avail_finder *finder, const struct node *node,
                            const struct resource *pattern)
{
    held_begin(&finder->counter, node, pattern);
    for (int i = 0; i < node->allocations.n; i++) {
        if (freed_of(finder, &node->allocations.v[i]) != FREED_ALL)
            held_add(&finder->counter, node->allocations.v[i].resources);
    }
    return held_total(&finder->counter) + resources_sum(hidden_on(finder, node), pattern);
}

static bool keeps_any_job(const struct avail_finder *finder, const struct node *node)
{
    for (int i = 0; i < node->allocations.n; i++) {
        if (freed_of(finder, &node->allocations.v[i]) != FREED_ALL)
            return true;
    }
    return hidden_on(finder, node) != NULL;
}

/* Whether to take all of a kind as in use, since the input does not say. A node whose jobs have all
 * ended is free even so. */
static bool may_be_in_use(struct avail_finder *finder, const struct node *node,
                          enum resource_kind kind)
{
    bool is_unknown = node->state.base == NODE_BASE_UNKNOWN || node->unknown_use & KIND_BIT(kind);
    bool is_emptied = node->allocations.n > 0 && !keeps_any_job(finder, node);

    if (!is_unknown || finder->time_s == WHEN_IDLE || is_emptied)
        return false;
    return !assume_best(finder->assumption, UNKNOWN_USE);
}

static int64_t count_left(struct avail_finder *finder, const struct node *node,
                          const struct resource *pattern)
{
    int64_t usable = node_avail_when_empty(node, pattern);

    if (usable <= 0 || may_be_in_use(finder, node, pattern->kind))
        return 0;
    return MAX(usable - count_in_use(finder, node, pattern), 0);
}

static bool knows_all_gres(const struct snapshot *snap)
{
    return !(snap->cluster.gaps & GAP_GRES);
}

int64_t node_avail_gres_total(struct avail_finder *finder, const struct node *node,
                              const struct resource *pattern)
{
    if (knows_all_gres(finder->snap) || (pattern->kind == RESOURCE_GPU && !pattern->type))
        return resources_sum(node->configured, pattern);
    if (!assume_best(finder->assumption, UNKNOWN_GPU_TYPES))
        return 0;
    return pattern->kind == RESOURCE_GPU ? node_total(node, RESOURCE_GPU) : RESOURCE_MAX_COUNT;
}

/* Some GRES in use may be of no known type. At best, every GRES of this type is left that is not
 * known to be in use. At worst, the GRES that are left are of other types as far as they can be. */
static int64_t count_left_of_type(struct avail_finder *finder, const struct node *node,
                                  const struct resource *pattern)
{
    struct resource any_type = resource_of_any_type(pattern);
    int64_t of_any_type = count_left(finder, node, &any_type);
    int64_t most = MIN(count_left(finder, node, pattern), of_any_type);
    int64_t least = of_any_type;

    FOR_EACH_RESOURCE (other, node->configured) {
        if (!resource_matches(other, &any_type) || resource_matches(other, pattern))
            continue;
        least -= other->type ? count_left(finder, node, other) : other->count;
    }
    if (least >= most || most == 0 || assume_best(finder->assumption, UNKNOWN_GPU_TYPES))
        return most;
    return MAX(least, 0);
}

/* A job's shards all come from one GPU, which no job holds whole. For the GPUs that are shared
 * already, Slurm tells only the sum of the shards that are left. */
static int64_t count_shares_left(struct avail_finder *finder, const struct node *node,
                                 const struct resource *pattern)
{
    struct resource gpu = { .kind = RESOURCE_GPU, .type = pattern->type };
    int64_t gpus = resources_sum(node->configured, &gpu);
    int64_t per_gpu = resources_sum(node->configured, pattern) / MAX(gpus, 1);
    int64_t shared_gpus = gpus, left;

    if (count_left(finder, node, &gpu) > 0)
        return per_gpu;
    for (int i = 0; i < node->allocations.n; i++) {
        if (freed_of(finder, &node->allocations.v[i]) != FREED_ALL)
            shared_gpus -= resources_sum(node->allocations.v[i].resources, &gpu);
    }
    left = count_left(finder, node, pattern) - (gpus - shared_gpus) * per_gpu;
    if (left <= 0 || shared_gpus <= 0)
        return 0;
    if (shared_gpus == 1 && !node->hidden)
        return left;
    if (assume_best(finder->assumption, UNKNOWN_SHARES))
        return MIN(left, per_gpu);
    return node->hidden ? 0 : howmany(left, shared_gpus);
}

static int64_t count_gres_left(struct avail_finder *finder, const struct node *node,
                               const struct resource *pattern)
{
    struct resource any_type = resource_of_any_type(pattern);
    int64_t total = node_avail_gres_total(finder, node, pattern);

    if (total == 0)
        return 0;
    if (!knows_all_gres(finder->snap))
        return pattern->kind == RESOURCE_GPU ? count_left(finder, node, &any_type) : total;
    if (resource_is_share(pattern))
        return count_shares_left(finder, node, pattern);
    if (pattern->type)
        return count_left_of_type(finder, node, pattern);
    return count_left(finder, node, pattern);
}

static bool has_gres(const struct resources *held)
{
    return resources_at_least(held, RESOURCE_GPU) > 0 ||
           resources_at_least(held, RESOURCE_GRES) > 0;
}

static void add_job(struct node_avail *avail, const struct avail_finder *finder,
                    const struct allocation *allocation)
{
    enum freed freed = freed_of(finder, allocation);

    if (freed != FREED_NOTHING)
        avail->has_lost_job = true;
    if (freed != FREED_ALL && has_gres(allocation->resources))
        avail->has_gres_in_use = true;
    if (freed == FREED_NOTHING && finder->snap->jobs.v[allocation->job].state.phase != JOB_PAUSED)
        avail->has_running_job = true;
}

static void find_memory(struct node_avail *avail, struct avail_finder *finder,
                        const struct resolved_request *resolved, const struct node *node)
{
    static const struct resource memory = { .kind = RESOURCE_MEMORY };
    int64_t usable = node_avail_most_for(resolved, node, &memory);

    if (!resources_find(node->configured, RESOURCE_MEMORY)) { /* the node's memory is unknown */
        if (resolved_has_memory_amount(resolved) && assume_best(finder->assumption, UNKNOWN_USE))
            avail->mib = RESOURCE_MAX_COUNT;
        return;
    }
    avail->mib = resolved->is_memory_allocated ? count_left(finder, node, &memory) : usable;
    avail->has_memory_in_use = avail->mib < usable;
}

struct node_avail node_avail_find(struct avail_finder *finder,
                                  const struct resolved_request *resolved, const struct node *node)
{
    struct node_avail avail = { 0 };

    finder->effort->steps += node->allocations.n;
    for (int i = 0; i < node->allocations.n; i++)
        add_job(&avail, finder, &node->allocations.v[i]);
    avail.has_gres_in_use |= has_gres(hidden_on(finder, node));
    avail.has_running_job |= resources_at_least(hidden_on(finder, node), RESOURCE_CPU) > 0;
    for (int i = 0; i < resolved->gres_count; i++)
        avail.gres[i] = count_gres_left(finder, node, &resolved->gres[i].pattern);
    if (avail.has_running_job && resolved->sharing & REQUEST_EXCLUSIVE &&
        !resolved->may_overlap_jobs)
        return avail; /* nothing else matters */
    avail.barrier = neighbours_bar_job(finder, resolved, node);
    if (!may_be_in_use(finder, node, RESOURCE_CPU))
        node_cpus_find(&avail, finder, resolved, node);
    find_memory(&avail, finder, resolved, node);
    return avail;
}

void avail_finder_release(struct avail_finder *finder)
{
    held_release(&finder->counter);
}
