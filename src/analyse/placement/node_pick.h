/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing, from nodes that can each take a part of a job, some that take all of it. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_PICK_H
#define LML_ANALYSE_PLACEMENT_NODE_PICK_H

#include "analyse/placement/effort.h"
#include "analyse/placement/needs.h"

enum answer {
    ANSWER_NO,
    ANSWER_UNDECIDED, /* none was found, but not every combination was tried */
    ANSWER_YES
};

struct candidate {
    int node;
    int tasks, gpus;
    int rank; /* among equals, the lowest is taken first */
    bool is_required;

    /* For leaf_pick.h: */
    int leaf;                   /* the same number for those on the same leaves */
    const struct ints *uplinks; /* those leaves; NULL under topology/block */
};

struct candidates VEC_OF(struct candidate);

/* Replace *picked, unless it is NULL, by few nodes that come to the extent, with all that are
 * required. This reorders the candidates. */
enum answer node_pick(const struct extent *extent, struct candidate *candidates, int count,
                      struct effort *effort, struct ints *picked);

/* Put the most useful first. */
void node_pick_sort(struct candidate *candidates, int count, struct effort *effort);

#endif
