/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/room.h"

#include "util/text.h"

static enum fate fate_of(const struct room_finder *finder, const struct allocation *allocation)
{
    return finder->fates ? finder->fates[allocation->job] : FATE_GONE;
}

static const struct resources *hidden_on(const struct room_finder *finder, const struct node *node)
{
    return finder->fates ? node->hidden : NULL;
}

static int64_t count_in_use(struct room_finder *finder, const struct node *node,
                            const struct resource *pattern)
{
    enum fate gives_it_up = pattern->kind == RESOURCE_CPU ? FATE_SUSPENDED : FATE_GONE;

    held_begin(&finder->counter, node, pattern);
    for (int i = 0; i < node->allocations.n; i++) {
        if (fate_of(finder, &node->allocations.v[i]) < gives_it_up)
            held_add(&finder->counter, node->allocations.v[i].resources);
    }
    return held_total(&finder->counter) + resources_sum(hidden_on(finder, node), pattern);
}

static bool keeps_any_job(const struct room_finder *finder, const struct node *node)
{
    for (int i = 0; i < node->allocations.n; i++) {
        if (fate_of(finder, &node->allocations.v[i]) != FATE_GONE)
            return true;
    }
    return hidden_on(finder, node) != NULL;
}

/* Whether to take all of a kind as in use, since the input does not say. Whatever the jobs of a
 * node hold goes with them. */
static bool may_be_in_use(struct room_finder *finder, const struct node *node,
                          enum resource_kind kind)
{
    bool is_unknown = node->state.base == NODE_BASE_UNKNOWN || node->unknown_use & KIND_BIT(kind);
    bool is_emptied = node->allocations.n > 0 && !keeps_any_job(finder, node);

    if (!is_unknown || !finder->fates || is_emptied)
        return false;
    return !outlook_hopes(finder->outlook, DOUBT_USE);
}

int64_t room_when_empty(const struct node *node, const struct resource *pattern)
{
    return resources_sum(node->configured, pattern) - resources_sum(node->system, pattern);
}

static int64_t count_left(struct room_finder *finder, const struct node *node,
                          const struct resource *pattern)
{
    int64_t usable = room_when_empty(node, pattern);

    if (usable <= 0 || may_be_in_use(finder, node, pattern->kind))
        return 0;
    return MAX(usable - count_in_use(finder, node, pattern), 0);
}

static bool knows_all_gres(const struct snapshot *snap)
{
    return !(snap->cluster.gaps & GAP_GRES);
}

int64_t room_gres_total(struct room_finder *finder, const struct node *node,
                        const struct resource *pattern)
{
    if (knows_all_gres(finder->snap) || (pattern->kind == RESOURCE_GPU && !pattern->type))
        return resources_sum(node->configured, pattern);
    if (!outlook_hopes(finder->outlook, DOUBT_GPU_TYPES))
        return 0;
    return pattern->kind == RESOURCE_GPU ? node_total(node, RESOURCE_GPU) : RESOURCE_MAX_COUNT;
}

/* Some of those in use may be of no known type. At most, all of this type are left that are not
 * known to be in use. At least, those of any type are, less all that could be of another. */
static int64_t count_left_of_type(struct room_finder *finder, const struct node *node,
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
    if (least >= most || most == 0 || outlook_hopes(finder->outlook, DOUBT_GPU_TYPES))
        return most;
    return MAX(least, 0);
}

/* A job's shards all come from one GPU, which no job has as a whole. Of the GPUs that are shared
 * already, we know only what is left on all of them together. */
static int64_t count_shares_left(struct room_finder *finder, const struct node *node,
                                 const struct resource *pattern)
{
    struct resource gpu = { .kind = RESOURCE_GPU, .type = pattern->type };
    int64_t gpus = resources_sum(node->configured, &gpu);
    int64_t per_gpu = resources_sum(node->configured, pattern) / MAX(gpus, 1);
    int64_t shared_gpus = gpus, left;

    if (count_left(finder, node, &gpu) > 0)
        return per_gpu;
    for (int i = 0; i < node->allocations.n; i++) {
        if (fate_of(finder, &node->allocations.v[i]) != FATE_GONE)
            shared_gpus -= resources_sum(node->allocations.v[i].resources, &gpu);
    }
    left = count_left(finder, node, pattern) - (gpus - shared_gpus) * per_gpu;
    if (left <= 0 || shared_gpus <= 0)
        return 0;
    if (shared_gpus == 1 && !node->hidden)
        return left;
    if (outlook_hopes(finder->outlook, DOUBT_SHARES))
        return MIN(left, per_gpu);
    return node->hidden ? 0 : howmany(left, shared_gpus);
}

static int64_t count_gres_left(struct room_finder *finder, const struct node *node,
                               const struct resource *pattern)
{
    struct resource any_type = resource_of_any_type(pattern);
    int64_t total = room_gres_total(finder, node, pattern);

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

/* Whether the two may not be on one node. We know no MCS labels, nor who would submit a job. */
static bool must_keep_apart(struct room_finder *finder, const struct needs *needs,
                            const struct job *other)
{
    const struct partition *theirs =
        snapshot_lookup(finder->snap, KIND_PARTITION, other->partition);
    int64_t sharing = needs->sharing | other->request.options;
    bool is_by_user =
        sharing & REQUEST_EXCLUSIVE_USER || (theirs && theirs->flags & PARTITION_EXCLUSIVE_USER);

    if (is_by_user && needs->job->owner && other->owner)
        return !text_equal(needs->job->owner, other->owner);
    if (is_by_user || sharing & REQUEST_EXCLUSIVE_MCS)
        return !outlook_hopes(finder->outlook, DOUBT_OWNER);
    return false;
}

static bool has_gres(const struct resources *held)
{
    return resources_at_least(held, RESOURCE_GPU) > 0 ||
           resources_at_least(held, RESOURCE_GRES) > 0;
}

static void add_job(struct room *room, struct room_finder *finder, const struct needs *needs,
                    const struct allocation *allocation)
{
    const struct job *job = &finder->snap->jobs.v[allocation->job];
    const struct resources *held = allocation->resources;
    enum fate fate = fate_of(finder, allocation);

    if (fate != FATE_STAYS)
        room->has_lost_job = true;
    if (fate == FATE_GONE)
        return;
    if (has_gres(held))
        room->has_gres_in_use = true;
    if (fate == FATE_SUSPENDED || job->state.phase == JOB_PAUSED)
        return;
    room->has_running_job = true;
    if (text_equal(job->partition, needs->partition_name))
        room->partition_cpus += resources_at_least(held, RESOURCE_CPU);
    if (must_keep_apart(finder, needs, job))
        room->is_barred = true;
}

static void add_hidden_jobs(struct room *room, struct room_finder *finder,
                            const struct needs *needs, const struct resources *hidden)
{
    if (has_gres(hidden))
        room->has_gres_in_use = true;
    if (resources_at_least(hidden, RESOURCE_CPU) == 0)
        return;
    room->has_running_job = true;
    if (needs->sharing & (REQUEST_EXCLUSIVE_USER | REQUEST_EXCLUSIVE_MCS))
        room->is_barred |= !outlook_hopes(finder->outlook, DOUBT_OWNER);
}

static void find_cpus(struct room *room, struct room_finder *finder, const struct needs *needs,
                      const struct node *node)
{
    static const struct resource cpus = { .kind = RESOURCE_CPU };
    bool may_share = room->has_running_job && needs->sharing & REQUEST_OVERSUBSCRIBE;

    room->cpus = count_left(finder, node, &cpus);
    if (needs->limits_all_cpus)
        room->partition_cpus = node_total(node, RESOURCE_CPU) - room->cpus;
    if (may_share && outlook_hopes(finder->outlook, DOUBT_SHARED_CPUS)) {
        room->cpus = room_when_empty(node, &cpus);
        room->has_running_job = false;
    }
}

static void find_memory(struct room *room, struct room_finder *finder, const struct needs *needs,
                        const struct node *node)
{
    static const struct resource memory = { .kind = RESOURCE_MEMORY };
    int64_t usable = room_when_empty(node, &memory);
    bool is_asked_for = needs->mib_per_node + needs->mib_per_cpu + needs->mib_per_gpu > 0;

    if (!resources_find(node->configured, RESOURCE_MEMORY)) { /* its size is unknown */
        if (is_asked_for && outlook_hopes(finder->outlook, DOUBT_USE))
            room->mib = RESOURCE_MAX_COUNT;
        return;
    }
    room->mib = needs->is_memory_allocated ? count_left(finder, node, &memory) : usable;
    room->has_memory_in_use = room->mib < usable;
}

struct room room_find(struct room_finder *finder, const struct needs *needs,
                      const struct node *node)
{
    struct room room = { 0 };

    finder->effort->steps += node->allocations.n;
    for (int i = 0; i < node->allocations.n; i++)
        add_job(&room, finder, needs, &node->allocations.v[i]);
    add_hidden_jobs(&room, finder, needs, hidden_on(finder, node));
    find_cpus(&room, finder, needs, node);
    find_memory(&room, finder, needs, node);
    for (int i = 0; i < needs->gres_count; i++)
        room.gres[i] = count_gres_left(finder, node, &needs->gres[i].pattern);
    return room;
}

void room_finder_release(struct room_finder *finder)
{
    held_release(&finder->counter);
}
