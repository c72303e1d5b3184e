/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Network distance: the switches on the shortest path between two nodes. Each level of
 * aggregated blocks counts as a level of switches. */
#ifndef LML_ANALYSE_NETWORK_HOPS_H
#define LML_ANALYSE_NETWORK_HOPS_H

#include "analyse/network/spanning_tree.h"
#include "model/snapshot.h"

struct hops;

/* Borrows snap. */
struct hops *hops_create(const struct snapshot *snap);
void hops_destroy(struct hops *hops); /* accepts NULL */

/* 0 from a node to itself, 1 on the same leaf, -1 if there is no path. Asking with the same
 * from, or one on the same leaf, again is cheap. */
int hops_between(struct hops *hops, int from, int to);

/* Where each of some nodes sits in the network's spanning tree. */

/* A code numbers the node's switch among its siblings at each level, and then the node on its
 * leaf. It leaves out the levels that all the nodes have in common, but never the leaf. Where a
 * leaf is nearer to the root than others, zeros stand for the levels that it lacks. */
struct switch_path {
    int node;
    const char *path; /* "core/spine1/leaf3"; "" for a node on no switch */
    const char *code; /* "1.0" */
};

/* A zeroed one is empty. */
struct switch_paths {
    struct VEC_OF(struct switch_path) list;
    struct strtab strings; /* private */
};

/* Fill the empty paths with one for each of these distinct nodes, in the order given. Siblings
 * are numbered from 0 as they first occur in it. */
void switch_paths_fill(struct switch_paths *paths, const struct spanning_tree *tree,
                       const struct ints *nodes);
void switch_paths_release(struct switch_paths *paths);

#endif
