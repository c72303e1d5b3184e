/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/hops.h"

#include <stdlib.h>
#include <string.h>

#include "util/xalloc.h"

struct hops {
    const struct network *switches;
    const struct ints *uplinks;
    const struct ints *origin; /* the uplinks that distances count from */
    int *distances;            /* to each switch, itself included; 0 if there is no path */
    struct ints reached;
};

struct hops *hops_create(const struct snapshot *snap)
{
    struct hops *hops = xcalloc(1, sizeof *hops);

    hops->switches = snapshot_cabling(snap);
    hops->uplinks = hops->switches->uplinks;
    hops->distances = ints_filled(hops->switches->switches.n, 0);
    return hops;
}

void hops_destroy(struct hops *hops)
{
    if (!hops)
        return;
    free(hops->distances);
    free(hops->reached.v);
    free(hops);
}

static void reach(struct hops *hops, const struct ints *switches, int distance)
{
    for (int i = 0; i < switches->n; i++) {
        if (!hops->distances[switches->v[i]]) {
            hops->distances[switches->v[i]] = distance;
            vec_push(&hops->reached, switches->v[i]);
        }
    }
}

/* Breadth first, up and down alike. A host with two adapters forwards nothing. */
static void search(struct hops *hops)
{
    while (hops->reached.n > 0)
        hops->distances[hops->reached.v[--hops->reached.n]] = 0;
    reach(hops, hops->origin, 1);
    for (int i = 0; i < hops->reached.n; i++) {
        int sw = hops->reached.v[i];

        reach(hops, &hops->switches->switches.v[sw].parents, hops->distances[sw] + 1);
        reach(hops, &hops->switches->switches.v[sw].children, hops->distances[sw] + 1);
    }
}

int hops_between(struct hops *hops, int from, int to)
{
    const struct ints *origin = &hops->uplinks[from], *ends = &hops->uplinks[to];
    int best = -1;

    if (from == to || origin->n == 0)
        return from == to ? 0 : -1;
    if (origin != hops->origin) {
        bool same = hops->origin && hops->origin->n == origin->n &&
                    memcmp(hops->origin->v, origin->v, (size_t)origin->n * sizeof(int)) == 0;

        hops->origin = origin;
        if (!same)
            search(hops);
    }
    for (int i = 0; i < ends->n; i++) {
        int distance = hops->distances[ends->v[i]];

        if (distance && (best < 0 || distance < best))
            best = distance;
    }
    return best;
}
