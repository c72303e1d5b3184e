/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How few leaves could hold a number of nodes, were those free. */
#ifndef LML_ANALYSE_NETWORK_LEAF_SIZES_H
#define LML_ANALYSE_NETWORK_LEAF_SIZES_H

#include "analyse/network/spanning_tree.h"

enum {
    ALL_ROOTS = -1
};

struct leaf_sizes;

/* Borrows snap and its tree. */
struct leaf_sizes *leaf_sizes_create(const struct snapshot *snap, const struct spanning_tree *tree);
void leaf_sizes_destroy(struct leaf_sizes *sizes);

/* The fewest leaves under root, or under ALL_ROOTS, that have node_count nodes of a partition
 * between them; 0 if even all have too few. With a NULL partition every node counts. Asking
 * about the same root and partition again is cheap. */
int leaf_sizes_fewest(struct leaf_sizes *sizes, int root, const char *partition, int node_count);

#endif
