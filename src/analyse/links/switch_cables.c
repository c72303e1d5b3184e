/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is plugged into each physical switch. */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "analyse/network/spanning_tree.h"
#include "util/xalloc.h"

/* A switch with adapters is a leaf, unless two or more neighbours have adapters and each of those
 * neighbours has more. The fabric's reader goes by the same rule, but counts only nodes. Here all
 * adapters count, since a leaf with only storage hosts also has uplinks to check. */
static bool is_leaf(const struct switch_cables *switches, const struct network *fabric, int sw)
{
    const struct netswitch *record = &fabric->switches.v[sw];
    const struct ints *neighbours[] = { &record->parents, &record->children };
    int own = switches[sw].to_adapters.n;
    int neighbours_with_more = 0;

    for (int list = 0; list < ARRAY_LEN(neighbours); list++) {
        for (int i = 0; i < neighbours[list]->n; i++) {
            int adapters = switches[neighbours[list]->v[i]].to_adapters.n;

            if (adapters > own)
                neighbours_with_more++;
            else if (adapters > 0)
                return true;
        }
    }
    return own > 0 && neighbours_with_more < 2;
}

/* The primary leaf of most of the nodes. nodes_on has a counter for each switch of the network, and
 * all counters are 0 before and after the call. */
static int find_tree_leaf(const struct snapshot *snap, const struct ints *nodes, int *nodes_on)
{
    int best = -1;

    for (int i = 0; i < nodes->n; i++) {
        int leaf = spanning_tree_primary_leaf(&snap->network, nodes->v[i]);

        if (leaf < 0)
            continue;
        nodes_on[leaf]++;
        if (best < 0 || nodes_on[leaf] > nodes_on[best])
            best = leaf;
    }
    for (int i = 0; i < nodes->n; i++) {
        int leaf = spanning_tree_primary_leaf(&snap->network, nodes->v[i]);

        if (leaf >= 0)
            nodes_on[leaf] = 0;
    }
    return best;
}

static void add_trunk(struct switch_cables *near, const struct switch_cables *far, int cable)
{
    struct ints *list = far->is_leaf ? &near->to_leaves : &near->to_spines;

    vec_push(list, cable);
}

struct switch_cables *switch_cables_find(const struct snapshot *snap)
{
    const struct network *fabric = &snap->fabric;
    struct switch_cables *switches = xcalloc((size_t)fabric->switches.n, sizeof *switches);
    int *nodes_on = ints_filled(snap->network.switches.n, 0);

    for (int i = 0; i < snap->cables.n; i++) {
        const struct cable *cable = &snap->cables.v[i];

        if (cable_serves_adapter(cable))
            vec_push(&switches[cable->ends[0].index].to_adapters, i);
    }
    for (int sw = 0; sw < fabric->switches.n; sw++) {
        switches[sw].is_leaf = is_leaf(switches, fabric, sw);
        switches[sw].tree_leaf = find_tree_leaf(snap, &fabric->switches.v[sw].hosts, nodes_on);
    }
    for (int i = 0; i < snap->cables.n; i++) {
        const struct cable *cable = &snap->cables.v[i];
        int a = cable->ends[0].index, b = cable->ends[1].index;

        if (!cable_joins_switches(cable) || a == b)
            continue;
        add_trunk(&switches[a], &switches[b], i);
        add_trunk(&switches[b], &switches[a], i);
    }
    free(nodes_on);
    return switches;
}

void switch_cables_destroy(struct switch_cables *switches, const struct snapshot *snap)
{
    if (!switches)
        return;
    for (int sw = 0; sw < snap->fabric.switches.n; sw++) {
        free(switches[sw].to_adapters.v);
        free(switches[sw].to_leaves.v);
        free(switches[sw].to_spines.v);
    }
    free(switches);
}

const struct ints *switch_cables_uplinks(const struct switch_cables *sw)
{
    return sw->to_spines.n > 0 ? &sw->to_spines : &sw->to_leaves;
}

int64_t switch_cables_mbps(const struct snapshot *snap, const struct ints *cables)
{
    int64_t sum = 0;

    for (int i = 0; i < cables->n; i++) {
        int mbps = link_rate_mbps(snap->cables.v[cables->v[i]].rate);

        if (mbps == 0)
            return NONE;
        sum += mbps;
    }
    return sum;
}

double switch_cables_oversubscription(const struct snapshot *snap, const struct switch_cables *leaf)
{
    int64_t down = switch_cables_mbps(snap, &leaf->to_adapters);
    int64_t up = switch_cables_mbps(snap, switch_cables_uplinks(leaf));

    return down > 0 && up > 0 ? (double)down / (double)up : 0;
}
