/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which job is shown on each CPU and GPU of a node. A cell is one CPU or one GPU. */
#ifndef LML_ANALYSE_LAYOUT_CORE_MAP_H
#define LML_ANALYSE_LAYOUT_CORE_MAP_H

#include "analyse/usage/usage.h"
#include "model/snapshot.h"

enum {
    HELD_BY_NOBODY = -1,
    HELD_BY_HIDDEN = -2, /* a job that we may not see */

    /* Cells that no job holds, and yet are not free. struct amounts defines the terms. */
    CELL_UNAVAILABLE = -3,
    CELL_UNKNOWN = -4,
    CELL_STRANDED = -5
};

/* Cells are numbered through the node's CPUs and on through its GPUs. */
struct cell_run {
    int first, last;
    int holder; /* a job, or one of the values above */
    enum resource_kind kind;
};

/* A zeroed map is ready for use, and can be filled again for the next node. */
struct core_map {
    struct VEC_OF(struct cell_run) runs; /* in order; free cells are in no run */

    /* private */
    struct ints cells, shown;
};

/* Jobs that share cells divide the cells among them, and a job that would be left with none borrows
 * a cell. A job whose ids are unknown takes the first free cells. amounts are the node's, by kind;
 * if amounts is NULL, only the cells of jobs are mapped. */
void core_map_fill(struct core_map *map, const struct node *node, const struct amounts *amounts);
void core_map_release(struct core_map *map);

#endif
