/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/estimate.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/xalloc.h"

struct ledger {
    struct store *store;
    enum resource_kind kind;
    bool grow_nodes;
    int64_t *held;       /* for each allocation; NONE until it is estimated */
    int64_t *explained;  /* for each node, the sum of what is held there so far */
    int *highest_id;     /* for each node, that any job holds; -1 for none */
    struct ints unsized; /* the allocations of the job at hand that may still get more */
};

static void add_explained(struct ledger *ledger, int node, int64_t count)
{
    ledger->explained[node] = MIN(ledger->explained[node] + count, RESOURCE_MAX_COUNT);
}

/* Enter what the input says outright. */
static void enter_known(struct ledger *ledger, int index)
{
    const struct allocation *allocation = &ledger->store->allocations.v[index];
    int per_unit = node_ids_per_unit(store_node(ledger->store, allocation->node), ledger->kind);
    int *highest_id = &ledger->highest_id[allocation->node];

    ledger->held[index] = resources_find(allocation->resources, ledger->kind) ? 0 : NONE;
    FOR_EACH_RESOURCE (resource, allocation->resources) {
        int64_t count = resource->count;

        if (ledger->kind == RESOURCE_GPU && resource_is_share(resource) && resource->ids)
            *highest_id = MAX(*highest_id, idset_highest(resource->ids));
        if (resource->kind != ledger->kind)
            continue;
        if (resource->ids) {
            count = (resource->ids->count + per_unit - 1) / per_unit;
            *highest_id = MAX(*highest_id, idset_highest(resource->ids));
        }
        ledger->held[index] += count;
        add_explained(ledger, allocation->node, count);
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

static bool needs_some(const struct ledger *ledger, const struct job *job)
{
    return resource_is_essential(ledger->kind) && job->state.phase == JOB_ACTIVE;
}

static int64_t largest_node(enum resource_kind kind)
{
    return kind == RESOURCE_MEMORY ? RESOURCE_MAX_COUNT : MAX_CPUS;
}

/* How much more an allocation can be given. */
static int64_t room_for(const struct ledger *ledger, const struct job *job, int allocation)
{
    int node = ledger->store->allocations.v[allocation].node;
    int64_t most = most_on(store_node(ledger->store, node), ledger->kind, job);

    if (ledger->grow_nodes && !job->state.is_completing)
        return largest_node(ledger->kind) - ledger->held[allocation];
    return MAX(most - ledger->explained[node], needs_some(ledger, job) ? 1 : 0);
}

/* Give each unsized allocation an even part of left, or as much as its node has room for. Those
 * that are full drop out. Returns what remains. */
static int64_t deal_one_round(struct ledger *ledger, const struct job *job, int64_t left)
{
    struct ints *unsized = &ledger->unsized;
    int64_t each = MAX(left / unsized->n, 1);
    int kept = 0;

    for (int i = 0; i < unsized->n && left > 0; i++) {
        int allocation = unsized->v[i];
        int64_t room = room_for(ledger, job, allocation);
        int64_t given = MIN(each, room);

        ledger->held[allocation] += given;
        add_explained(ledger, ledger->store->allocations.v[allocation].node, given);
        left -= given;
        if (given < room)
            unsized->v[kept++] = allocation;
    }
    unsized->n = kept;
    return left;
}

/* What the job holds on all its nodes. Slurm frees what a completing job held at once, as a rule.
 * So that gets only what nothing else explains, and nothing where jobs may be hidden. */
static int64_t total_of(const struct ledger *ledger, const struct job *job)
{
    if (job->state.is_completing && (ledger->store->cluster.private_data & PRIVATE_JOBS))
        return 0;
    if (store_job_is_settled(ledger->store, job) && job->state.phase != JOB_ACTIVE)
        return 0;
    if (store_job_is_settled(ledger->store, job) && ledger->kind == RESOURCE_MEMORY)
        return 0;
    return resources_at_least(job->total, ledger->kind);
}

/* Deal the rest of the job's total out over its allocations of unknown size. */
static void estimate(struct ledger *ledger, const struct job *job)
{
    int first = (int)(job->allocations.v - ledger->store->allocations.v);
    int64_t left = total_of(ledger, job);

    ledger->unsized.n = 0;
    for (int i = first; i < first + job->allocations.n; i++) {
        if (ledger->held[i] == NONE) {
            ledger->held[i] = 0;
            vec_push(&ledger->unsized, i);
        }
        left = MAX(left - ledger->held[i], 0);
    }
    if (job->node_count > job->allocations.n) /* some of its nodes are not in the input */
        left = left / job->node_count * job->allocations.n;
    if (needs_some(ledger, job))
        left = MAX(left, ledger->unsized.n);
    while (left > 0 && ledger->unsized.n > 0)
        left = deal_one_round(ledger, job, left);
}

/* Jobs on one node leave no doubt, and so narrow the estimate for the others. */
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

static void estimate_in_turns(struct ledger *ledger)
{
    const struct store *store = ledger->store;
    struct ints jobs = { 0 }; /* that have an allocation of unknown size */

    for (int i = 0; i < store->allocations.n; i++) {
        if (ledger->held[i] == NONE)
            vec_push(&jobs, store->allocations.v[i].job);
    }
    ints_sort_unique(&jobs);
    for (enum turn turn = 0; turn < TURN_COUNT; turn++) {
        for (int i = 0; i < jobs.n; i++) {
            const struct job *job = store_job(store, jobs.v[i]);

            if (turn_of(job) == turn)
                estimate(ledger, job);
        }
    }
    free(jobs.v);
}

static void update_allocation(struct ledger *ledger, int index)
{
    struct allocation *allocation = &ledger->store->allocations.v[index];
    const struct resource *known = resources_find(allocation->resources, ledger->kind);
    struct resource resource = known ? *known : (struct resource){ .kind = ledger->kind };

    if (resources_count(allocation->resources, ledger->kind) == ledger->held[index])
        return;
    if (ledger->kind == RESOURCE_MEMORY && ledger->held[index] == 0)
        return;
    resource.count = ledger->held[index];
    resources_put(&ledger->store->pool, &allocation->resources, resource);
}

static void grow_node(struct ledger *ledger, int index)
{
    struct node *node = store_node(ledger->store, index);
    int64_t needed = MAX(ledger->explained[index], ledger->highest_id[index] + 1);

    if (needed > 0)
        resources_put_count(&ledger->store->pool, &node->configured, ledger->kind,
                            MIN(needed, largest_node(ledger->kind)));
}

void estimate_allocations(struct store *store, enum resource_kind kind, bool grow_nodes)
{
    int node_count = store_count(store, KIND_NODE);
    struct ledger ledger = {
        .store = store,
        .kind = kind,
        .grow_nodes = grow_nodes,
        .held = xcalloc((size_t)store->allocations.n, sizeof(int64_t)),
        .explained = xcalloc((size_t)node_count, sizeof(int64_t)),
        .highest_id = ints_filled(node_count, -1),
    };

    for (int i = 0; i < store->allocations.n; i++)
        enter_known(&ledger, i);
    estimate_in_turns(&ledger);
    for (int i = 0; i < store->allocations.n; i++)
        update_allocation(&ledger, i);
    if (grow_nodes) {
        for (int i = 0; i < node_count; i++)
            grow_node(&ledger, i);
    }
    free(ledger.held);
    free(ledger.explained);
    free(ledger.highest_id);
    free(ledger.unsized.v);
}
