/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/backfill/probe.h"

#include <stdlib.h>

#include "util/timestamp.h"
#include "util/xalloc.h"

#define LAST_IN_LINE ((struct priority_range){ 1, 1 })

/* An amount of 0 asks for the least that so many nodes must give. */
static void set_size(struct probe *probe, int64_t node_count, int64_t amount)
{
    struct request *request = &probe->request.components.v[0].request;

    request->min_nodes = node_count;
    request->max_nodes = node_count;
    if (probe->kind == PROBE_CPUS)
        request->tasks = amount > 0 ? amount : NONE;
    if (probe->kind == PROBE_GPUS)
        resources_put_count(&probe->pool, &request->per_job, RESOURCE_GPU, MAX(amount, node_count));
}

/* The placer counts no more of a node than the job needs. So ask for a job that needs all. */
static void find_offers(struct probe *probe)
{
    struct component *component = probe->placer->components.v;
    struct resolved_request greedy = component->resolved;

    greedy.size.tasks = INT32_MAX;
    greedy.size.gpus = INT32_MAX;
    for (int i = 0; i < component->members.n; i++) {
        int index = component->members.v[i];
        const struct node *node = &probe->placer->snap->nodes.v[index];
        struct node_avail avail;
        struct node_fit node_fit;

        if (component_node_fit(component, index).cause != CAUSE_NONE)
            continue;
        avail = node_avail_find(component->finder, &greedy, node);
        node_fit = node_fit_of(&greedy, node, &avail);
        vec_push(&probe->offers,
                 (struct node_offer){ index,
                                      probe->kind == PROBE_GPUS ? node_fit.gpus : node_fit.tasks });
    }
}

struct probe *probe_create(const struct probe_terms *terms, enum probe_kind kind)
{
    struct probe *probe = xcalloc(1, sizeof *probe);
    const struct partition *partition;
    struct job job = terms->job;

    job.limit_s = MINUTE_S;
    if (kind == PROBE_WHOLE_NODES)
        job.request.options |= REQUEST_EXCLUSIVE;
    vec_push(&probe->request.components, job);
    probe->kind = kind;
    probe->queue = terms->queue;
    partition = snapshot_lookup(terms->timeline->snap, KIND_PARTITION, job.partition);
    probe->least_nodes = MAX(partition->min_nodes, 1);
    probe->most_nodes = partition->max_nodes == NONE ? INT32_MAX : partition->max_nodes;
    set_size(probe, probe->least_nodes, 0);
    probe->placer = placer_create(terms->scopes, terms->timeline, &probe->request, job.partition,
                                  terms->assumed_best);
    queue_put_ahead(probe->queue, probe->placer, LAST_IN_LINE);
    find_offers(probe);
    return probe;
}

void probe_destroy(struct probe *probe)
{
    if (!probe)
        return;
    placer_destroy(probe->placer);
    job_request_release(&probe->request);
    pool_release(&probe->pool);
    free(probe->offers.v);
    free(probe);
}

/* A longer job can only lose nodes. */
static void set_limit(struct probe *probe, int64_t limit_s)
{
    int kept = 0;

    probe->request.components.v[0].limit_s = limit_s;
    placer_resize(probe->placer);
    placer_set_time(probe->placer, 0);
    for (int i = 0; i < probe->offers.n; i++) {
        if (!component_is_kept_from(probe->placer->components.v, probe->offers.v[i].node))
            probe->offers.v[kept++] = probe->offers.v[i];
    }
    probe->offers.n = kept;
}

static bool starts(struct probe *probe, int64_t node_count, int64_t amount)
{
    set_size(probe, node_count, amount);
    placer_resize(probe->placer);
    return placer_can_start(probe->placer) == PICK_FOUND &&
           !queue_may_take_room(probe->queue, probe->placer, node_count, NULL);
}

static bool starts_on_nodes(struct probe *probe, int64_t node_count)
{
    return starts(probe, MAX(node_count, probe->least_nodes), 0);
}

static bool starts_with_amount(struct probe *probe, int64_t amount)
{
    return starts(probe, probe->node_count, amount);
}

/* The sizes first, first + step and so on, up to last. */
struct sizes {
    int64_t first, step, last;
};

/* The largest size that starts, or 0. As a rule the last size does, so that is tried first. */
static int64_t bisect(struct probe *probe, bool (*starts_at)(struct probe *, int64_t),
                      struct sizes sizes)
{
    int64_t good = -1, bad = (sizes.last - sizes.first) / sizes.step + 1;

    for (int64_t next = bad - 1; bad - good > 1; next = (good + bad) / 2) {
        if (starts_at(probe, sizes.first + next * sizes.step))
            good = next;
        else
            bad = next;
    }
    return good < 0 ? 0 : sizes.first + good * sizes.step;
}

/* Under topology/block, a larger job may start where a smaller one does not: with 3 nodes free in
 * each block of 4, a job of 4 nodes waits, and one of 5 may have two blocks. So the number of
 * blocks is sought first, by the smallest job that may have so many. */
static int64_t find_most_nodes(struct probe *probe)
{
    const struct blocks *blocks = probe->placer->scopes->blocks;
    int64_t block_size = blocks ? MAX(blocks->size, 1) : 1;
    int64_t most = MIN(probe->offers.n, probe->most_nodes);
    int64_t found;

    if (most < probe->least_nodes)
        return 0;
    found = bisect(probe, starts_on_nodes, (struct sizes){ 1, block_size, most });
    if (found > 0 && block_size > 1)
        found = bisect(probe, starts_on_nodes,
                       (struct sizes){ found, 1, MIN(found + block_size - 1, most) });
    return found > 0 ? MAX(found, probe->least_nodes) : 0;
}

/* -1 if no offer is on a switch. */
static int find_best_leaf(const struct probe *probe)
{
    const struct network *network = &probe->placer->snap->network;
    int *counts = ints_filled(network->switches.n, 0);
    int best = -1, most = 0;

    for (int i = 0; i < probe->offers.n; i++) {
        const struct ints *leaves = &network->uplinks[probe->offers.v[i].node];

        for (int l = 0; l < leaves->n; l++)
            counts[leaves->v[l]]++;
    }
    for (int sw = 0; sw < network->switches.n; sw++) {
        if (counts[sw] > most) {
            best = sw;
            most = counts[sw];
        }
    }
    free(counts);
    return best;
}

static void measure_best_leaf(struct probe *probe, struct probe_size *size)
{
    int leaf = find_best_leaf(probe);
    int64_t left;

    if (leaf < 0)
        return;
    left = queue_count_nodes_left(probe->queue, probe->placer,
                                  &probe->placer->snap->network.switches.v[leaf].hosts);
    if (left < probe->least_nodes)
        return;
    size->leaf = leaf;
    size->leaf_nodes = MIN(left, size->nodes);
}

struct probe_size probe_find_largest(struct probe *probe, int64_t limit_s)
{
    struct probe_size size = { .leaf = -1 };
    int64_t offered = 0;

    if (probe->offers.n == 0)
        return size;
    set_limit(probe, limit_s);
    size.nodes = find_most_nodes(probe);
    if (size.nodes > 0)
        measure_best_leaf(probe, &size);
    for (int i = 0; i < probe->offers.n; i++)
        offered += probe->offers.v[i].amount;
    probe->node_count = size.nodes;
    if (size.nodes > 0 && probe->kind != PROBE_WHOLE_NODES)
        size.amount = bisect(probe, starts_with_amount,
                             (struct sizes){ size.nodes, 1, MAX(offered, size.nodes) });
    set_size(probe, MAX(size.nodes, probe->least_nodes), size.amount);
    placer_resize(probe->placer);
    return size;
}
