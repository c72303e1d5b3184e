/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How few leaves could hold a number of nodes, were those free. */
#ifndef LML_ANALYSE_NETWORK_LEAF_SIZES_H
#define LML_ANALYSE_NETWORK_LEAF_SIZES_H

#include "model/snapshot.h"

struct leaf_sizes;

/* Borrows snap. */
struct leaf_sizes *leaf_sizes_create(const struct snapshot *snap);
void leaf_sizes_destroy(struct leaf_sizes *sizes);

/* The fewest leaves that have as many nodes of a partition as are given; 0 if even all have too
 * few. With a NULL partition every node counts. If the given nodes are in one fabric, only its
 * leaves count. Asking the same again is cheap. */
int leaf_sizes_fewest(struct leaf_sizes *sizes, const struct ints *nodes, const char *partition);

#endif
