/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One tree drawn from the graph of switches, in which every node has one place.
 *
 * - A node that is cabled to several switches is at home on the first by name.
 * - Parallel switches, which have the same children, make one vertex.
 * - A vertex that still has several parents goes to the lowest, and then to the first by name.
 * - A switch with both nodes and children has its nodes in a leaf of its own name.
 * - The nodes on no switch make one more root, unless no node is on any.
 *
 * Siblings are in no particular order. Distances cannot be read from it: see hops.h. */
#ifndef LML_ANALYSE_NETWORK_SPANNING_TREE_H
#define LML_ANALYSE_NETWORK_SPANNING_TREE_H

#include "model/snapshot.h"

struct vertex {
    const char *name;     /* of parallel switches, their host list */
    int sw;               /* the first of its switches; -1 for the nodes that are on none */
    int parent;           /* -1 for a root */
    int depth;            /* 0 for a root */
    struct ints children; /* none for a leaf */
    struct ints nodes;    /* of a leaf, in rising order */
    int first_node;       /* the lowest at any depth under it; -1 if there is none */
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

/* The switch on which a node is at home; -1 if it is on none. This needs no tree. */
int spanning_tree_home_switch(const struct network *network, int node);

#endif
