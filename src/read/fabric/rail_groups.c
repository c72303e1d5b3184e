/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which leaves are the rails of one rail group: step 3 of the tree rule in doc/fabric.md. Adapters
 * fail and cables get plugged into the wrong rack. So the rails of a group seldom have just the
 * same hosts, and one host in common does not make two leaves a group. */
#include "read/fabric/switch_graph.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

enum {
    /* With fewer hosts, two rails of one group may have no host left in common by mere bad luck. */
    MIN_HOSTS_SURELY_APART = 4
};

/* The hosts that a leaf has in common with another leaf. */
struct overlap {
    int leaf;   /* the other leaf */
    int shared; /* how many hosts are on both leaves */
};

/* The overlaps of one leaf, in rising order of the other leaf. */
struct overlaps VEC_OF(struct overlap);

/* For each host, its leaves. Free the result with ints_free_each(). */
static struct ints *leaves_by_host(const struct switch_graph *graph)
{
    struct ints *leaves = xcalloc((size_t)graph->host_count, sizeof *leaves);

    for (int sw = 0; sw < graph->switches.n; sw++) {
        const struct ints *hosts = &graph->switches.v[sw].hosts;

        if (graph->switches.v[sw].level != 0)
            continue;
        for (int i = 0; i < hosts->n; i++)
            vec_push(&leaves[hosts->v[i]], sw);
    }
    return leaves;
}

/* A host on more than MAX_RAILS leaves does not count. shared is scratch space: a counter for each
 * switch, which is 0 before and after the call. */
static struct overlaps overlaps_of(int leaf, const struct ints *hosts,
                                   const struct ints *leaves_of_host, int *shared)
{
    struct overlaps overlaps = { 0 };
    struct ints others = { 0 };

    for (int i = 0; i < hosts->n; i++) {
        const struct ints *leaves = &leaves_of_host[hosts->v[i]];

        if (leaves->n > MAX_RAILS)
            continue;
        for (int rail = 0; rail < leaves->n; rail++) {
            int other = leaves->v[rail];

            if (other == leaf)
                continue;
            if (shared[other] == 0)
                vec_push(&others, other);
            shared[other]++;
        }
    }
    ints_sort_unique(&others);
    for (int i = 0; i < others.n; i++) {
        int other = others.v[i];

        vec_push(&overlaps, (struct overlap){ other, shared[other] });
        shared[other] = 0;
    }
    free(others.v);
    return overlaps;
}

/* For each physical switch, its overlaps. Only leaves have overlaps. */
static struct overlaps *find_overlaps(const struct switch_graph *graph)
{
    struct overlaps *overlaps = xcalloc((size_t)graph->switches.n, sizeof *overlaps);
    struct ints *leaves_of_host = leaves_by_host(graph);
    int *shared = ints_filled(graph->switches.n, 0);

    for (int sw = 0; sw < graph->switches.n; sw++) {
        if (graph->switches.v[sw].level == 0)
            overlaps[sw] = overlaps_of(sw, &graph->switches.v[sw].hosts, leaves_of_host, shared);
    }
    free(shared);
    ints_free_each(leaves_of_host, graph->host_count);
    return overlaps;
}

static int compare_leaves(const void *a, const void *b)
{
    const struct overlap *x = a, *y = b;

    return ORDER(x->leaf, y->leaf);
}

static bool overlaps_include(const struct overlaps *overlaps, int leaf)
{
    struct overlap wanted = { .leaf = leaf };

    if (overlaps->n == 0)
        return false;
    return bsearch(&wanted, overlaps->v, (size_t)overlaps->n, sizeof wanted, compare_leaves);
}

/* The rails of a group go to different adapters of the hosts: one rail to each mlx5_0, the next to
 * each mlx5_1. Two leaves that go to adapters of the same name are more likely neighbours on one
 * rail. */
static bool are_on_one_rail(const struct physical_switch *a, const struct physical_switch *b)
{
    int i = 0, j = 0;

    while (i < a->rails.n && j < b->rails.n) {
        if (a->rails.v[i] == b->rails.v[j])
            return true;
        if (a->rails.v[i] < b->rails.v[j])
            i++;
        else
            j++;
    }
    return false;
}

/* Whether two leaves with no host in common were meant for different hosts. */
static bool are_meant_apart(const struct physical_switch *a, const struct physical_switch *b)
{
    int smaller = MIN(a->hosts.n, b->hosts.n);

    return smaller >= MIN_HOSTS_SURELY_APART || (smaller > 1 && are_on_one_rail(a, b));
}

/* Of the leaves that one leaf overlaps, those with half or more of their hosts in the overlap. One
 * stray host is not enough. */
static struct ints covered_leaves(const struct switch_graph *graph, const struct overlaps *overlaps)
{
    struct ints covered = { 0 };

    for (int i = 0; i < overlaps->n; i++) {
        const struct overlap *overlap = &overlaps->v[i];
        int host_count = graph->switches.v[overlap->leaf].hosts.n;
        bool is_stray = overlap->shared == 1 && host_count > 1;

        if (2 * overlap->shared >= host_count && !is_stray)
            vec_push(&covered, overlap->leaf);
    }
    return covered;
}

/* Whether the leaf straddle->wide straddles two other leaves. If so, sets straddle->narrow. */
static bool find_straddle(struct straddle *straddle, const struct switch_graph *graph,
                          const struct overlaps *overlaps)
{
    struct ints covered = covered_leaves(graph, &overlaps[straddle->wide]);
    bool is_found = false;

    for (int i = 0; i < MIN(covered.n, MAX_RAILS) && !is_found; i++) {
        for (int j = i + 1; j < covered.n && !is_found; j++) {
            int a = covered.v[i], b = covered.v[j];

            if (overlaps_include(&overlaps[a], b))
                continue;
            is_found = are_meant_apart(&graph->switches.v[a], &graph->switches.v[b]);
            straddle->narrow[0] = a;
            straddle->narrow[1] = b;
        }
    }
    free(covered.v);
    return is_found;
}

/* Returns, for each switch, whether it is the wide leaf of a straddle. The caller frees the
 * array. */
static bool *add_straddles(struct switch_graph *graph, const struct overlaps *overlaps)
{
    bool *is_wide = xcalloc((size_t)graph->switches.n, sizeof *is_wide);

    for (int sw = 0; sw < graph->switches.n; sw++) {
        struct straddle straddle = { .wide = sw };

        is_wide[sw] = find_straddle(&straddle, graph, overlaps);
        if (is_wide[sw])
            vec_push(&graph->straddles, straddle);
    }
    return is_wide;
}

static bool serve_same_hosts(const struct physical_switch *a, const struct physical_switch *b,
                             int shared)
{
    int larger = MAX(a->hosts.n, b->hosts.n);
    bool each_has_own_hosts = shared < MIN(a->hosts.n, b->hosts.n);

    if (4 * shared >= 3 * larger) /* three quarters */
        return true;
    if (2 * shared < larger)
        return false;
    return !each_has_own_hosts || !are_on_one_rail(a, b);
}

/* The rail groups as disjoint sets, for the caller to free. */
static int *join_rails(const struct switch_graph *graph, const struct overlaps *overlaps,
                       const bool *is_wide)
{
    int *sets = unionfind_create(graph->switches.n);

    for (int sw = 0; sw < graph->switches.n; sw++) {
        for (int i = 0; i < overlaps[sw].n; i++) {
            const struct overlap *overlap = &overlaps[sw].v[i];

            if (overlap->leaf < sw || is_wide[sw] || is_wide[overlap->leaf])
                continue;
            if (serve_same_hosts(&graph->switches.v[sw], &graph->switches.v[overlap->leaf],
                                 overlap->shared))
                unionfind_join(sets, sw, overlap->leaf);
        }
    }
    return sets;
}

static void add_rail_groups(struct switch_graph *graph, int *sets)
{
    struct physical_switch *switches = graph->switches.v;

    for (int sw = 0; sw < graph->switches.n; sw++) {
        int first = unionfind_root(sets, sw);
        struct rail_group *group;

        if (first == sw) {
            switches[sw].rail_group = graph->rail_groups.n;
            vec_push(&graph->rail_groups, (struct rail_group){ 0 });
        }
        switches[sw].rail_group = switches[first].rail_group;
        group = &graph->rail_groups.v[switches[sw].rail_group];
        vec_push(&group->switches, sw);
        ints_append(&group->hosts, &switches[sw].hosts);
    }
    for (int i = 0; i < graph->rail_groups.n; i++)
        ints_sort_unique(&graph->rail_groups.v[i].hosts);
}

void switch_graph_find_rail_groups(struct switch_graph *graph)
{
    struct overlaps *overlaps = find_overlaps(graph);
    bool *is_wide = add_straddles(graph, overlaps);
    int *sets = join_rails(graph, overlaps, is_wide);

    add_rail_groups(graph, sets);
    free(sets);
    free(is_wide);
    for (int sw = 0; sw < graph->switches.n; sw++)
        free(overlaps[sw].v);
    free(overlaps);
}
