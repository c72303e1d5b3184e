/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm takes the smallest full tree that has room for all ranks, numbers it depth first, and
 * drops the ranks that are too many. */
#include "analyse/route/route_reverse.h"

#include "util/vec.h"

/* root heads a full subtree of size ranks, itself included. */
static void link_subtree(int root, int size, int count, int *parents)
{
    int child_size = (size - 1) / ROUTE_REVERSE_WIDTH;
    int end = MIN(root + size, count);

    for (int child = root + 1; child < end; child += child_size) {
        parents[child] = root;
        link_subtree(child, child_size, count, parents);
    }
}

void route_reverse(int count, int *parents)
{
    int size = 1;

    if (count < ROUTE_REVERSE_WIDTH)
        return; /* so few nodes form no tree */
    while (size < count)
        size = size * ROUTE_REVERSE_WIDTH + 1;
    link_subtree(0, size, count, parents);
}
