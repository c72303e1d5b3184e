/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adapters fail and cables get plugged into the wrong rack, so the rails of a unit seldom have
 * just the same hosts, and a host in common does not make a unit. */
#include "read/fabric/rail_units.h"

#include <stdlib.h>

#include "read/fabric/leaf_overlaps.h"
#include "util/bounds.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

enum {
    /* Smaller rails of one unit may have no host left in common by mere bad luck. */
    MIN_HOSTS_SURELY_APART = 4
};

/* The rails of a unit go to different adapters of its hosts: one to each mlx5_0, the next to each
 * mlx5_1. Leaves that go to the same are more likely neighbours on one rail. */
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

/* The leaves that have half or more of their hosts in an overlap, and not just a stray one. */
static struct ints covered_leaves(const struct physical_switches *switches,
                                  const struct overlaps *overlaps)
{
    struct ints covered = { 0 };

    for (int i = 0; i < overlaps->n; i++) {
        const struct overlap *overlap = &overlaps->v[i];
        int host_count = switches->v[overlap->leaf].hosts.n;
        bool is_stray = overlap->shared == 1 && host_count > 1;

        if (2 * overlap->shared >= host_count && !is_stray)
            vec_push(&covered, overlap->leaf);
    }
    return covered;
}

/* Whether the leaf straddle->wide straddles two others. If so, fills in those. */
static bool find_straddle(struct straddle *straddle, const struct physical_switches *switches,
                          const struct overlaps *overlaps)
{
    struct ints covered = covered_leaves(switches, &overlaps[straddle->wide]);
    bool is_found = false;

    for (int i = 0; i < MIN(covered.n, MAX_RAILS) && !is_found; i++) {
        for (int j = i + 1; j < covered.n && !is_found; j++) {
            int a = covered.v[i], b = covered.v[j];

            if (leaf_overlaps_include(&overlaps[a], b))
                continue;
            is_found = are_meant_apart(&switches->v[a], &switches->v[b]);
            straddle->narrow[0] = a;
            straddle->narrow[1] = b;
        }
    }
    free(covered.v);
    return is_found;
}

/* Returns, for the caller to free, whether each switch straddles others. */
static bool *add_straddles(struct rail_units *units, const struct physical_switches *switches,
                           const struct overlaps *overlaps)
{
    bool *is_wide = xcalloc((size_t)switches->n, sizeof *is_wide);

    for (int sw = 0; sw < switches->n; sw++) {
        struct straddle straddle = { .wide = sw };

        is_wide[sw] = find_straddle(&straddle, switches, overlaps);
        if (is_wide[sw])
            vec_push(&units->straddles, straddle);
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

/* As disjoint sets, for the caller to free. */
static int *join_rails(const struct physical_switches *switches, const struct overlaps *overlaps,
                       const bool *is_wide)
{
    int *sets = unionfind_create(switches->n);

    for (int sw = 0; sw < switches->n; sw++) {
        for (int i = 0; i < overlaps[sw].n; i++) {
            const struct overlap *overlap = &overlaps[sw].v[i];

            if (overlap->leaf < sw || is_wide[sw] || is_wide[overlap->leaf])
                continue;
            if (serve_same_hosts(&switches->v[sw], &switches->v[overlap->leaf], overlap->shared))
                unionfind_join(sets, sw, overlap->leaf);
        }
    }
    return sets;
}

static void add_units(struct rail_units *units, const struct physical_switches *switches, int *sets)
{
    units->of_switch = ints_filled(switches->n, -1);
    for (int sw = 0; sw < switches->n; sw++) {
        int first = unionfind_root(sets, sw);
        struct rail_unit *unit;

        if (first == sw) {
            units->of_switch[sw] = units->list.n;
            vec_push(&units->list, (struct rail_unit){ 0 });
        }
        units->of_switch[sw] = units->of_switch[first];
        unit = &units->list.v[units->of_switch[sw]];
        vec_push(&unit->switches, sw);
        ints_append(&unit->hosts, &switches->v[sw].hosts);
    }
    for (int i = 0; i < units->list.n; i++)
        ints_sort_unique(&units->list.v[i].hosts);
}

void rail_units_find(struct rail_units *units, const struct physical_switches *switches,
                     const struct switch_levels *levels, int host_count)
{
    struct overlaps *overlaps = leaf_overlaps_find(switches, levels, host_count);
    bool *is_wide = add_straddles(units, switches, overlaps);
    int *sets = join_rails(switches, overlaps, is_wide);

    add_units(units, switches, sets);
    free(sets);
    free(is_wide);
    leaf_overlaps_destroy(overlaps, switches->n);
}

void rail_units_release(struct rail_units *units)
{
    for (int i = 0; i < units->list.n; i++) {
        free(units->list.v[i].switches.v);
        free(units->list.v[i].hosts.v);
    }
    free(units->list.v);
    free(units->of_switch);
    free(units->straddles.v);
}
