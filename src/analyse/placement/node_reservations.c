/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/node_reservations.h"

#include <stdlib.h>

#include "util/xalloc.h"

static void add_reservation(struct node_reservations *of_node, const struct snapshot *snap,
                            int index)
{
    const struct reservation *reservation = &snap->reservations.v[index];
    struct ints nodes = { 0 }, partial = { 0 };

    snapshot_find_hosts(snap, reservation->nodelist, &nodes, NULL);
    snapshot_find_hosts(snap, reservation->partial_nodes, &partial, NULL);
    ints_sort_unique(&nodes);
    ints_sort(&partial);
    for (int i = 0; i < nodes.n; i++) {
        struct node_reservation entry = { index, ints_sorted_contain(&partial, nodes.v[i]) };

        vec_push(&of_node[nodes.v[i]], entry);
    }
    free(nodes.v);
    free(partial.v);
}

struct node_reservations *node_reservations_find(const struct snapshot *snap)
{
    struct node_reservations *of_node = xcalloc((size_t)snap->nodes.n, sizeof *of_node);

    for (int i = 0; i < snap->reservations.n; i++)
        add_reservation(of_node, snap, i);
    return of_node;
}

void node_reservations_free(struct node_reservations *of_node, const struct snapshot *snap)
{
    for (int node = 0; node < snap->nodes.n; node++)
        free(of_node[node].v);
    free(of_node);
}

bool *node_reservations_on(const struct node_reservations *of_node, const struct snapshot *snap,
                           const struct ints *nodes)
{
    bool *has_any = xcalloc((size_t)snap->reservations.n, sizeof *has_any);

    for (int i = 0; i < nodes->n; i++) {
        const struct node_reservations *own = &of_node[nodes->v[i]];

        for (int r = 0; r < own->n; r++)
            has_any[own->v[r].reservation] = true;
    }
    return has_any;
}
