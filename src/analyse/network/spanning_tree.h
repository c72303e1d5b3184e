/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One tree drawn from the graph of switches, in which every node occurs once.
 *
 * - A node that is cabled to several switches goes under the first by name, its primary leaf.
 * - Parallel switches, which have the same children, make one vertex.
 * - A vertex with several parents goes under the lowest parent, and of those the first by name.
 * - A switch with both nodes and children gets an extra leaf, of the same name, for the nodes.
 * - The nodes on no switch make one more root, provided that some node is on a switch.
 *
 * Siblings are in no particular order. The tree does not give distances: see hops.h. */
#ifndef LML_ANALYSE_NETWORK_SPANNING_TREE_H
#define LML_ANALYSE_NETWORK_SPANNING_TREE_H

#include "model/snapshot.h"

struct vertex {
    const char *name;     /* for parallel switches, their host list */
    int sw;               /* the first of parallel switches; -1 for the nodes on no switch */
    int parent;           /* -1 for a root */
    int depth;            /* 0 for a root */
    struct ints children; /* none for a leaf */
    struct ints nodes;    /* of a leaf, in rising order */
    int first_node;       /* the lowest node index at any depth below; -1 for no node */
};

/* A vertex with no node under it is neither a root nor a child. */
struct spanning_tree {
    struct VEC_OF(struct vertex) vertices; /* children before their parents */
    struct ints roots;                     /* none without a topology */
    int *leaf;                             /* of each node; -1 without a topology */
    struct strtab names;                   /* private */
};

/* Borrows snap. */
struct spanning_tree *spanning_tree_create(const struct snapshot *snap);
void spanning_tree_destroy(struct spanning_tree *tree); /* accepts NULL */

/* The switch index of a node's primary leaf; -1 if the node is on no switch. */
int spanning_tree_primary_leaf(const struct network *network, int node);

#endif
