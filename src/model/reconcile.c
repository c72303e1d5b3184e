/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/reconcile.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/xalloc.h"

struct ledger {
    struct store *store;
    enum resource_kind kind;
    bool grow_nodes;
    int *held;           /* for each allocation; NONE until it is estimated */
    int64_t *explained;  /* for each node, the sum of what is held there so far */
    int *highest_id;     /* for each node, that any job holds; -1 for none */
    struct ints unsized; /* the allocations of the job at hand that may still get more */
};

/* Enter what the input says outright. */
static void enter_known(struct ledger *ledger, int index)
{
    const struct allocation *allocation = &ledger->store->allocations.v[index];
    const struct resource *resource = resources_find(allocation->resources, ledger->kind);
    int node = allocation->node;

    if (!resource)
        return;
    ledger->held[index] = (int)resource->count;
    if (resource->ids) {
        int per_unit = node_ids_per_unit(store_node(ledger->store, node), ledger->kind);

        ledger->held[index] = (resource->ids->count + per_unit - 1) / per_unit;
        ledger->highest_id[node] = MAX(ledger->highest_id[node], idset_highest(resource->ids));
    }
    ledger->explained[node] += ledger->held[index];
}

/* How much more an allocation can be given. */
static int64_t room_for(const struct ledger *ledger, int allocation)
{
    int index = ledger->store->allocations.v[allocation].node;
    const struct node *node = store_node(ledger->store, index);
    int64_t in_use = resources_at_least(node->in_use, ledger->kind);
    int64_t most = node_total(node, ledger->kind);
    int64_t least = resource_is_essential(ledger->kind) ? 1 : 0;

    if (ledger->grow_nodes)
        return MAX_CPUS - ledger->held[allocation];
    if (in_use > 0)
        most = MIN(most, in_use);
    return MAX(most - ledger->explained[index], least);
}

/* Give each unsized allocation an even part of left, or as much as its node has room for. Those
 * that are full drop out. Returns what remains. */
static int64_t deal_one_round(struct ledger *ledger, int64_t left)
{
    struct ints *unsized = &ledger->unsized;
    int64_t each = MAX(left / unsized->n, 1);
    int kept = 0;

    for (int i = 0; i < unsized->n && left > 0; i++) {
        int allocation = unsized->v[i];
        int64_t room = room_for(ledger, allocation);
        int64_t given = MIN(each, room);

        ledger->held[allocation] += (int)given;
        ledger->explained[ledger->store->allocations.v[allocation].node] += given;
        left -= given;
        if (given < room)
            unsized->v[kept++] = allocation;
    }
    unsized->n = kept;
    return left;
}

/* Deal the rest of the job's total out over its allocations of unknown size. */
static void estimate(struct ledger *ledger, const struct job *job)
{
    int first = (int)(job->allocations.v - ledger->store->allocations.v);
    int64_t left = resources_at_least(job->total, ledger->kind);

    ledger->unsized.n = 0;
    for (int i = first; i < first + job->allocations.n; i++) {
        if (ledger->held[i] == NONE) {
            ledger->held[i] = 0;
            vec_push(&ledger->unsized, i);
        }
        left -= ledger->held[i];
    }
    if (job->node_count > job->allocations.n) /* some of its nodes are not in the input */
        left = left / job->node_count * job->allocations.n;
    if (resource_is_essential(ledger->kind))
        left = MAX(left, ledger->unsized.n);
    while (left > 0 && ledger->unsized.n > 0)
        left = deal_one_round(ledger, left);
}

static void update_allocation(struct ledger *ledger, int index)
{
    struct allocation *allocation = &ledger->store->allocations.v[index];
    const struct resource *known = resources_find(allocation->resources, ledger->kind);
    struct resource resource = known ? *known : (struct resource){ ledger->kind, .count = NONE };

    if (resource.count == ledger->held[index])
        return;
    resource.count = ledger->held[index];
    resources_put(&ledger->store->pool, &allocation->resources, resource);
}

static void update_node(struct ledger *ledger, int index)
{
    struct pool *pool = &ledger->store->pool;
    struct node *node = store_node(ledger->store, index);
    enum resource_kind kind = ledger->kind;
    int64_t needed = MAX(ledger->explained[index], ledger->highest_id[index] + 1);
    int64_t in_use = resources_count(node->in_use, kind);
    int64_t hidden = resources_at_least(node->hidden, kind);

    if (ledger->grow_nodes && needed > 0)
        resources_put_count(pool, &node->configured, kind, MIN(needed, MAX_CPUS));
    if (in_use != NONE)
        hidden = MIN(in_use, node_total(node, kind)) - ledger->explained[index];
    hidden = MIN(hidden, node_total(node, kind));
    resources_put_count(pool, &node->hidden, kind, hidden > 0 ? hidden : NONE);
}

void reconcile(struct store *store, enum resource_kind kind, bool grow_nodes)
{
    int node_count = store_count(store, KIND_NODE);
    int job_count = store_count(store, KIND_JOB);
    struct ledger ledger = {
        .store = store,
        .kind = kind,
        .grow_nodes = grow_nodes,
        .held = ints_filled(store->allocations.n, NONE),
        .explained = xcalloc((size_t)node_count, sizeof(int64_t)),
        .highest_id = ints_filled(node_count, -1),
    };

    for (int i = 0; i < store->allocations.n; i++)
        enter_known(&ledger, i);
    /* Jobs on one node leave no doubt, and so narrow the estimate for the others. */
    for (int i = 0; i < job_count; i++) {
        if (store_job(store, i)->allocations.n == 1)
            estimate(&ledger, store_job(store, i));
    }
    for (int i = 0; i < job_count; i++) {
        if (store_job(store, i)->allocations.n > 1)
            estimate(&ledger, store_job(store, i));
    }
    for (int i = 0; i < store->allocations.n; i++)
        update_allocation(&ledger, i);
    for (int i = 0; i < node_count; i++)
        update_node(&ledger, i);
    free(ledger.held);
    free(ledger.explained);
    free(ledger.highest_id);
    free(ledger.unsized.v);
}
