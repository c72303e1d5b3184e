/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A network as a forest, for comparing the levels of two. The hosts of a switch make a leaf group.
 * Above those, the switches of one level that reach the same switches below make one group, as
 * parallel spines do. */
#ifndef LML_ANALYSE_TOPOLOGY_SWITCH_GROUPS_H
#define LML_ANALYSE_TOPOLOGY_SWITCH_GROUPS_H

#include "model/network.h"

enum {
    NO_GROUP = -1
};

struct switch_group {
    struct ints switches; /* its members, in rising order */
    struct ints children;
    int parent; /* or NO_GROUP */
    bool is_leaf;
};

/* A zeroed one is empty. */
struct switch_groups {
    struct VEC_OF(struct switch_group) list; /* the leaves, then by rising level */
    int *leaf_of; /* the leaf group of each switch; NO_GROUP if it has children and no hosts */
};

void switch_groups_fill(struct switch_groups *groups, const struct network *network);
void switch_groups_release(struct switch_groups *groups);

/* Add a group without members or relatives, and return its index. */
int switch_groups_add(struct switch_groups *groups, bool is_leaf);

/* Make a group that has no parent the child of another. */
void switch_groups_link(struct switch_groups *groups, int parent, int child);

/* Append top and all the groups under it. */
void switch_groups_collect(const struct switch_groups *groups, int top, struct ints *found);

#endif
