/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/subnets.h"

#include <limits.h>
#include <stdlib.h>

#include "util/heap.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

/* The subnets as disjoint sets, for the caller to free. */
static int *join_neighbours(const struct physical_switches *switches)
{
    int *sets = unionfind_create(switches->n);

    for (int i = 0; i < switches->n; i++) {
        const struct ints *neighbours = &switches->v[i].neighbours;

        for (int n = 0; n < neighbours->n; n++)
            unionfind_join(sets, i, neighbours->v[n]);
    }
    return sets;
}

/* Queue the first switch of each subnet, so that the one with the most hosts comes out first. It
 * counts the hosts of whole units, so that a lost adapter does not change the order. */
static void queue_by_size(struct heap *queue, int *sets, int switch_count,
                          const struct rail_units *units)
{
    struct ints *hosts = xcalloc((size_t)switch_count, sizeof *hosts);
    int *last_unit = ints_filled(switch_count, -1); /* that was counted for each */

    for (int u = 0; u < units->list.n; u++) {
        const struct rail_unit *unit = &units->list.v[u];

        for (int i = 0; i < unit->switches.n; i++) {
            int first = unionfind_root(sets, unit->switches.v[i]);

            if (last_unit[first] != u)
                ints_append(&hosts[first], &unit->hosts);
            last_unit[first] = u;
        }
    }
    for (int first = 0; first < switch_count; first++) {
        if (unionfind_root(sets, first) != first)
            continue;
        ints_sort_unique(&hosts[first]);
        heap_push(queue, (struct heap_entry){ .rank = -hosts[first].n, .item = first });
    }
    free(last_unit);
    ints_free_each(hosts, switch_count);
}

static int *rank_switches(const struct physical_switches *switches, const struct rail_units *units)
{
    int *sets = join_neighbours(switches);
    int *ranks = ints_filled(switches->n, 0);
    struct heap queue = { 0 };
    struct heap_entry next;

    queue_by_size(&queue, sets, switches->n, units);
    for (int rank = 0; heap_pop(&queue, &next); rank++)
        ranks[next.item] = rank;
    for (int sw = 0; sw < switches->n; sw++) {
        int first = unionfind_root(sets, sw);

        ranks[sw] = ranks[first];
    }
    free(queue.v);
    free(sets);
    return ranks;
}

static void find_mixed(struct subnets *subnets, int switch_count, const struct rail_units *units)
{
    int *home_seen = ints_filled(switch_count, -1); /* for each subnet */

    subnets->is_mixed = xcalloc((size_t)switch_count, sizeof *subnets->is_mixed);
    for (int sw = 0; sw < switch_count; sw++) {
        int unit = units->of_switch[sw];
        int subnet = subnets->of_switch[sw];

        if (units->list.v[unit].hosts.n == 0)
            continue;
        if (home_seen[subnet] >= 0 && home_seen[subnet] != subnets->home_of_unit[unit])
            subnets->is_mixed[subnet] = true;
        home_seen[subnet] = subnets->home_of_unit[unit];
    }
    free(home_seen);
}

void subnets_find(struct subnets *subnets, const struct physical_switches *switches,
                  const struct rail_units *units)
{
    subnets->of_switch = rank_switches(switches, units);
    subnets->home_of_unit = ints_filled(units->list.n, INT_MAX);
    for (int sw = 0; sw < switches->n; sw++) {
        int *home = &subnets->home_of_unit[units->of_switch[sw]];

        *home = MIN(*home, subnets->of_switch[sw]);
    }
    find_mixed(subnets, switches->n, units);
}

void subnets_release(struct subnets *subnets)
{
    free(subnets->of_switch);
    free(subnets->home_of_unit);
    free(subnets->is_mixed);
}

bool subnets_let_join(const struct subnets *subnets, const struct rail_units *units, int sw)
{
    int subnet = subnets->of_switch[sw];

    return subnet == subnets->home_of_unit[units->of_switch[sw]] || !subnets->is_mixed[subnet];
}
