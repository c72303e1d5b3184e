/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing a job's nodes on few leaves. Under topology/block, read "part of a group" for "leaf". */
#ifndef LML_ANALYSE_PLACEMENT_LEAF_PICK_H
#define LML_ANALYSE_PLACEMENT_LEAF_PICK_H

#include "analyse/placement/node_pick.h"

enum {
    ANY_LEAF_COUNT = INT32_MAX
};

/* As node_pick(), on few leaves and on at most max_leaves. A node counts for every leaf that it is
 * on, as in Slurm. */
enum answer leaf_pick(const struct extent *extent, struct candidate *candidates, int count,
                      int max_leaves, struct effort *effort, struct ints *picked);

#endif
