/* SPDX-License-Identifier: GPL-2.0-or-later */
/* In here, a subnet is known by the index of its first switch. */
#include "read/fabric/subnets.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

/* As disjoint sets, for the caller to free. */
static int *find_subnets(const struct physical_switches *switches)
{
    int *subnets = unionfind_create(switches->n);

    for (int i = 0; i < switches->n; i++) {
        const struct ints *neighbours = &switches->v[i].neighbours;

        for (int n = 0; n < neighbours->n; n++)
            unionfind_join(subnets, i, neighbours->v[n]);
    }
    return subnets;
}

/* Queue the subnets, so that the one with the most hosts comes out first. */
static void queue_by_size(struct heap *queue, const struct physical_switches *switches,
                          int *subnets)
{
    struct ints *hosts = xcalloc((size_t)switches->n, sizeof *hosts);

    for (int i = 0; i < switches->n; i++) {
        int subnet = unionfind_root(subnets, i);

        ints_append(&hosts[subnet], &switches->v[i].hosts);
    }
    for (int subnet = 0; subnet < switches->n; subnet++) {
        if (unionfind_root(subnets, subnet) != subnet)
            continue;
        ints_sort_unique(&hosts[subnet]);
        heap_push(queue, (struct heap_entry){ .rank = -hosts[subnet].n, .item = subnet });
    }
    ints_free_each(hosts, switches->n);
}

int *subnets_rank(const struct physical_switches *switches)
{
    int *subnets = find_subnets(switches);
    int *ranks = ints_filled(switches->n, 0);
    struct heap queue = { 0 };
    struct heap_entry next;

    queue_by_size(&queue, switches, subnets);
    for (int rank = 0; heap_pop(&queue, &next); rank++)
        ranks[next.item] = rank;
    for (int i = 0; i < switches->n; i++) {
        int subnet = unionfind_root(subnets, i);

        ranks[i] = ranks[subnet];
    }
    free(queue.v);
    free(subnets);
    return ranks;
}
