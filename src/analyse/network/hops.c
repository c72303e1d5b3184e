/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/hops.h"

#include <stdlib.h>

#include "analyse/network/blocks.h"
#include "util/xalloc.h"

/* The distances from one node are kept for the next call. */
struct hops {
    const struct network *network;
    struct blocks *blocks;     /* NULL if the topology has no blocks */
    const struct ints *origin; /* the uplinks of the node that distances count from */
    int *distances;            /* switches on the path to each switch, inclusive; 0 for no path */
    struct ints reached;       /* the switches that have a distance, nearest first */
};

struct hops *hops_create(const struct snapshot *snap)
{
    struct hops *hops = xcalloc(1, sizeof *hops);

    hops->network = snapshot_cabling(snap);
    hops->blocks = blocks_create(snap);
    hops->distances = ints_filled(hops->network->switches.n, 0);
    return hops;
}

void hops_destroy(struct hops *hops)
{
    if (!hops)
        return;
    blocks_destroy(hops->blocks);
    free(hops->distances);
    free(hops->reached.v);
    free(hops);
}

/* Give the distance to each of the switches that has no distance yet. */
static void reach(struct hops *hops, const struct ints *switches, int distance)
{
    for (int i = 0; i < switches->n; i++) {
        int sw = switches->v[i];

        if (hops->distances[sw] == 0) {
            hops->distances[sw] = distance;
            vec_push(&hops->reached, sw);
        }
    }
}

/* Search breadth first, up and down alike. A host with two adapters forwards no packets. */
static void find_distances(struct hops *hops, const struct ints *origin)
{
    for (int i = 0; i < hops->reached.n; i++)
        hops->distances[hops->reached.v[i]] = 0;
    hops->reached.n = 0;
    reach(hops, origin, 1);
    for (int i = 0; i < hops->reached.n; i++) {
        int sw = hops->reached.v[i];

        reach(hops, &hops->network->switches.v[sw].parents, hops->distances[sw] + 1);
        reach(hops, &hops->network->switches.v[sw].children, hops->distances[sw] + 1);
    }
}

static bool has_distances_from(const struct hops *hops, const struct ints *origin)
{
    return hops->origin == origin || (hops->origin && ints_equal(hops->origin, origin));
}

/* The distance to the nearest of the switches; -1 if no path leads to any of them. */
static int nearest(const struct hops *hops, const struct ints *switches)
{
    int best = -1;

    for (int i = 0; i < switches->n; i++) {
        int distance = hops->distances[switches->v[i]];

        if (distance == 0)
            continue;
        if (best < 0 || distance < best)
            best = distance;
    }
    return best;
}

/* The path leads up to the group that has both blocks, and down again. Returns -1 unless both nodes
 * are in blocks. */
static int hops_between_blocks(const struct blocks *blocks, int from, int to)
{
    int first = blocks_position_of(blocks, from);
    int second = blocks_position_of(blocks, to);

    if (first < 0 || second < 0)
        return -1;
    return 2 * blocks_common_level(blocks, first, second) + 1;
}

int hops_between(struct hops *hops, int from, int to)
{
    const struct ints *origin = &hops->network->uplinks[from];
    int distance;

    if (from == to)
        return 0;
    if (origin->n == 0)
        return -1;
    if (!has_distances_from(hops, origin))
        find_distances(hops, origin);
    hops->origin = origin;
    distance = nearest(hops, &hops->network->uplinks[to]);
    if (distance < 0 && hops->blocks)
        return hops_between_blocks(hops->blocks, from, to);
    return distance;
}
