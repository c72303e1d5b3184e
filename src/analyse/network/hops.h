/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where nodes lie in the network: how far apart they are (hops.c), and which switches are above
 * each node (switch_path.c). */
#ifndef LML_ANALYSE_NETWORK_HOPS_H
#define LML_ANALYSE_NETWORK_HOPS_H

#include "analyse/network/spanning_tree.h"

struct hops;

/* Borrows snap. */
struct hops *hops_create(const struct snapshot *snap);
void hops_destroy(struct hops *hops); /* accepts NULL */

/* The number of switches on the shortest path between two nodes: 0 from a node to itself, 1 on the
 * same leaf, -1 if there is no path. Each level of aggregated blocks counts as a level of switches.
 * A call is cheap if from is on the same leaves as in the previous call. */
int hops_between(struct hops *hops, int from, int to);

/* A node's position in the spanning tree.
 *
 * The code has a number for each level, that of the node's switch among its siblings, and then the
 * node's number on its leaf: "1.0" is the first node of the second leaf. Levels above the leaves
 * are left out as far as all the nodes share them. Where a leaf is nearer to the root than other
 * leaves, zeros stand for the missing levels. */
struct switch_path {
    int node;
    const char *path; /* "core/spine1/leaf3"; "" for a node on no switch */
    const char *code;
};

struct switch_paths {
    struct VEC_OF(struct switch_path) list;
    struct strtab strings; /* private */
};

/* Fill the zeroed paths with a path for each node, in the order given. The nodes must be distinct.
 * Siblings are numbered from 0, in the order in which their first nodes occur. */
void switch_paths_fill(struct switch_paths *paths, const struct spanning_tree *tree,
                       const struct ints *nodes);
void switch_paths_release(struct switch_paths *paths);

#endif
