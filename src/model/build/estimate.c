/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What jobs hold on each node, where the input gives only their totals. */
#include "model/build/builder_private.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/xalloc.h"

struct estimator {
    struct store *store;
    enum resource_kind kind;
    bool grow_nodes;
    int64_t *held;       /* for each allocation; NONE until the count is estimated */
    int64_t *explained;  /* for each node, the sum of what is held there so far */
    int *highest_id;     /* for each node, the highest id that a job holds; -1 for none */
    struct ints unsized; /* the allocations of the job at hand that may still get more */
};

static void add_explained(struct estimator *estimator, int node, int64_t count)
{
    estimator->explained[node] = MIN(estimator->explained[node] + count, RESOURCE_MAX_COUNT);
}

/* Record the count that the input states for an allocation, if there is one. */
static void record_stated(struct estimator *estimator, int index)
{
    const struct allocation *allocation = &estimator->store->allocations.v[index];
    int per_unit =
        node_ids_per_unit(store_node(estimator->store, allocation->node), estimator->kind);
    int *highest_id = &estimator->highest_id[allocation->node];

    estimator->held[index] = resources_find(allocation->resources, estimator->kind) ? 0 : NONE;
    FOR_EACH_RESOURCE (resource, allocation->resources) {
        int64_t count = resource->count;

        if (estimator->kind == RESOURCE_GPU && resource_is_share(resource) && resource->ids)
            *highest_id = MAX(*highest_id, idset_highest(resource->ids));
        if (resource->kind != estimator->kind)
            continue;
        if (resource->ids) {
            count = (resource->ids->count + per_unit - 1) / per_unit;
            *highest_id = MAX(*highest_id, idset_highest(resource->ids));
        }
        estimator->held[index] += count;
        add_explained(estimator, allocation->node, count);
    }
}

/* The most that all jobs together can hold on a node, as far as this job is concerned. */
static int64_t most_on(const struct node *node, enum resource_kind kind, const struct job *job)
{
    int64_t total = node_total(node, kind);
    int64_t in_use = resources_at_least(node->in_use, kind);

    if (node->unknown_use & KIND_BIT(kind))
        return job->state.is_completing ? 0 : total;
    /* A running job on a node that reports nothing in use has started since the nodes were
     * listed. But where Slurm does not allocate memory, nodes never report any. */
    if (in_use == 0 && job->state.phase == JOB_ACTIVE && kind != RESOURCE_MEMORY)
        return total;
    return MIN(total, in_use);
}

static bool needs_some(const struct estimator *estimator, const struct job *job)
{
    return resource_is_essential(estimator->kind) && job->state.phase == JOB_ACTIVE;
}

static int64_t largest_node(enum resource_kind kind)
{
    return kind == RESOURCE_MEMORY ? RESOURCE_MAX_COUNT : MAX_CPUS;
}

/* How much more an allocation can be given. */
static int64_t room_for(const struct estimator *estimator, const struct job *job, int allocation)
{
    int node = estimator->store->allocations.v[allocation].node;
    int64_t most = most_on(store_node(estimator->store, node), estimator->kind, job);

    if (estimator->grow_nodes && !job->state.is_completing)
        return largest_node(estimator->kind) - estimator->held[allocation];
    return MAX(most - estimator->explained[node], needs_some(estimator, job) ? 1 : 0);
}

/* Give each unsized allocation an even part of left, or as much as its node has room for. An
 * allocation whose node is full drops out of unsized. Returns what remains of left. */
static int64_t deal_one_round(struct estimator *estimator, const struct job *job, int64_t left)
{
    struct ints *unsized = &estimator->unsized;
    int64_t each = MAX(left / unsized->n, 1);
    int kept = 0;

    for (int i = 0; i < unsized->n && left > 0; i++) {
        int allocation = unsized->v[i];
        int64_t room = room_for(estimator, job, allocation);
        int64_t given = MIN(each, room);

        estimator->held[allocation] += given;
        add_explained(estimator, estimator->store->allocations.v[allocation].node, given);
        left -= given;
        if (given < room)
            unsized->v[kept++] = allocation;
    }
    unsized->n = kept;
    return left;
}

/* What the job holds on all its nodes. As a rule, Slurm frees a completing job's resources at once.
 * So a completing job gets only the use that no other job explains, and nothing where jobs may be
 * hidden. */
static int64_t total_of(const struct estimator *estimator, const struct job *job)
{
    if (job->state.is_completing && (estimator->store->cluster.private_data & PRIVATE_JOBS))
        return 0;
    if (store_job_is_settled(estimator->store, job) && job->state.phase != JOB_ACTIVE)
        return 0;
    if (store_job_is_settled(estimator->store, job) && estimator->kind == RESOURCE_MEMORY)
        return 0;
    return resources_at_least(job->total, estimator->kind);
}

/* Deal the rest of the job's total out over its allocations of unknown size. */
static void estimate(struct estimator *estimator, const struct job *job)
{
    int first = (int)(job->allocations.v - estimator->store->allocations.v);
    int64_t left = total_of(estimator, job);

    estimator->unsized.n = 0;
    for (int i = first; i < first + job->allocations.n; i++) {
        if (estimator->held[i] == NONE) {
            estimator->held[i] = 0;
            vec_push(&estimator->unsized, i);
        }
        left = MAX(left - estimator->held[i], 0);
    }
    if (job->node_count > job->allocations.n) /* some of the job's nodes are not in the input */
        left = left / job->node_count * job->allocations.n;
    if (needs_some(estimator, job))
        left = MAX(left, estimator->unsized.n);
    while (left > 0 && estimator->unsized.n > 0)
        left = deal_one_round(estimator, job, left);
}

/* The order in which jobs are estimated. A job on one node holds its whole total there, which
 * narrows the estimate for the other jobs. */
enum turn {
    TURN_ONE_NODE,
    TURN_SEVERAL_NODES,
    TURN_PAUSED,
    TURN_COMPLETING,
    TURN_COUNT
};

static enum turn turn_of(const struct job *job)
{
    if (job->state.phase == JOB_ACTIVE)
        return job->allocations.n == 1 ? TURN_ONE_NODE : TURN_SEVERAL_NODES;
    return job->state.phase == JOB_PAUSED ? TURN_PAUSED : TURN_COMPLETING;
}

static void estimate_in_turns(struct estimator *estimator)
{
    const struct store *store = estimator->store;
    struct ints jobs = { 0 }; /* the jobs that have an allocation of unknown size */

    for (int i = 0; i < store->allocations.n; i++) {
        if (estimator->held[i] == NONE)
            vec_push(&jobs, store->allocations.v[i].job);
    }
    ints_sort_unique(&jobs);
    for (enum turn turn = 0; turn < TURN_COUNT; turn++) {
        for (int i = 0; i < jobs.n; i++) {
            const struct job *job = store_job(store, jobs.v[i]);

            if (turn_of(job) == turn)
                estimate(estimator, job);
        }
    }
    free(jobs.v);
}

static void update_allocation(struct estimator *estimator, int index)
{
    struct allocation *allocation = &estimator->store->allocations.v[index];
    const struct resource *known = resources_find(allocation->resources, estimator->kind);
    struct resource resource = known ? *known : (struct resource){ .kind = estimator->kind };

    if (resources_count(allocation->resources, estimator->kind) == estimator->held[index])
        return;
    if (estimator->kind == RESOURCE_MEMORY && estimator->held[index] == 0)
        return;
    resource.count = estimator->held[index];
    resources_put(&estimator->store->pool, &allocation->resources, resource);
}

static void grow_node(struct estimator *estimator, int index)
{
    struct node *node = store_node(estimator->store, index);
    int64_t needed = MAX(estimator->explained[index], estimator->highest_id[index] + 1);

    if (needed > 0)
        resources_put_count(&estimator->store->pool, &node->configured, estimator->kind,
                            MIN(needed, largest_node(estimator->kind)));
}

void estimate_allocations(struct store *store, enum resource_kind kind, bool grow_nodes)
{
    int node_count = store_count(store, KIND_NODE);
    struct estimator estimator = {
        .store = store,
        .kind = kind,
        .grow_nodes = grow_nodes,
        .held = xcalloc((size_t)store->allocations.n, sizeof(int64_t)),
        .explained = xcalloc((size_t)node_count, sizeof(int64_t)),
        .highest_id = ints_filled(node_count, -1),
    };

    for (int i = 0; i < store->allocations.n; i++)
        record_stated(&estimator, i);
    estimate_in_turns(&estimator);
    for (int i = 0; i < store->allocations.n; i++)
        update_allocation(&estimator, i);
    if (grow_nodes) {
        for (int i = 0; i < node_count; i++)
            grow_node(&estimator, i);
    }
    free(estimator.held);
    free(estimator.explained);
    free(estimator.highest_id);
    free(estimator.unsized.v);
}
