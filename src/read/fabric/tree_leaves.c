/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switch with the most unplaced hosts takes them all, then the next, and so on. */
#include "read/fabric/tree_leaves.h"

#include <stdlib.h>

#include "read/fabric/subnets.h"
#include "util/heap.h"
#include "util/xalloc.h"

/* Switches with a lower turn choose first. The subnets go one after the other, or hosts that
 * share two rails could end up under roots that nothing joins. Within a subnet, the spines get
 * only what the leaves have left. */
static int turn_of(int subnet_rank, int level)
{
    int turn_of_leaves = 2 * subnet_rank;

    return level == 0 ? turn_of_leaves : turn_of_leaves + 1;
}

static void queue_switches(struct heap *queue, const struct physical_switches *switches,
                           const struct switch_levels *levels)
{
    int *subnet_ranks = subnets_rank(switches);

    for (int i = 0; i < switches->n; i++) {
        struct heap_entry entry = { .rank = turn_of(subnet_ranks[i], levels->of_switch[i]),
                                    .tie = -switches->v[i].hosts.n, /* the fullest first */
                                    .item = i };

        heap_push(queue, entry);
    }
    free(subnet_ranks);
}

static int count_unplaced(const struct ints *hosts, const bool *is_placed)
{
    int count = 0;

    for (int i = 0; i < hosts->n; i++) {
        if (!is_placed[hosts->v[i]])
            count++;
    }
    return count;
}

static void take_unplaced(struct tree_switch *leaf, const struct ints *hosts, bool *is_placed)
{
    for (int i = 0; i < hosts->n; i++) {
        int host = hosts->v[i];

        if (!is_placed[host])
            vec_push(&leaf->hosts, host);
        is_placed[host] = true;
    }
}

void tree_leaves_add(struct switch_tree *tree, const struct physical_switches *switches,
                     const struct switch_levels *levels, int host_count, struct switch_names *names)
{
    bool *is_placed = xcalloc((size_t)host_count, sizeof *is_placed);
    struct heap queue = { 0 };
    struct heap_entry next;

    queue_switches(&queue, switches, levels);
    while (heap_pop(&queue, &next)) {
        const struct physical_switch *sw = &switches->v[next.item];
        struct tree_switch leaf = { .name = sw->name, .named_after = next.item };
        int unplaced = count_unplaced(&sw->hosts, is_placed);
        int unplaced_when_queued = (int)-next.tie;

        if (unplaced == 0)
            continue;
        if (unplaced < unplaced_when_queued) { /* another switch may have more by now */
            next.tie = -unplaced;
            heap_push(&queue, next);
            continue;
        }
        if (levels->of_switch[next.item] != 0)
            leaf.name = switch_names_for_spine_hosts(names, sw->name);
        take_unplaced(&leaf, &sw->hosts, is_placed);
        vec_push(tree, leaf);
    }
    free(queue.v);
    free(is_placed);
}
