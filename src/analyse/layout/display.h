/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tree that is shown, and the order of its nodes: the network's spanning tree with its
 * siblings sorted, or a row of groups. The nodes on no switch, or in no group, come last. */
#ifndef LML_ANALYSE_LAYOUT_DISPLAY_H
#define LML_ANALYSE_LAYOUT_DISPLAY_H

#include "model/snapshot.h"

enum switch_order {
    SWITCHES_BY_FIRST_HOST,
    SWITCHES_BY_NAME
};

/* A switch with nodes under it. Parallel switches make one branch, named by their host list. */
struct branch {
    const char *name;
    int sw;     /* the first of its switches; -1 for the nodes that are on none, and for a group */
    int parent; /* -1 for a root */
    int depth;  /* 0 for a root */
    struct ints children; /* none for a leaf, which holds the nodes */
    int first, count;     /* its nodes, by display index */
};

struct display {
    struct VEC_OF(struct branch) branches; /* in display order, parents first */
    struct ints roots;                     /* none without a topology */
    int *order;                            /* the node at each display index */
    int *index, *leaf;                     /* of each node; leaf is -1 without a topology */
    int node_count;                        /* those that are shown; any other has the index -1 */
    bool has_groups;                       /* in place of switches */
    struct strtab names;
};

/* The order that a snapshot was written in. */
enum switch_order display_order_of(const struct snapshot *snap);

/* By switches, whatever the snapshot says of groups. */
struct display *display_create(const struct snapshot *snap, enum switch_order order);

/* As the snapshot says that it is shown. is_shown has a value for each node, or is NULL for all. */
struct display *display_create_shown(const struct snapshot *snap, const bool *is_shown);
void display_destroy(struct display *display); /* accepts NULL */

/* The nodes in display order, without repeats. The caller frees the vector. */
struct ints display_sorted(const struct display *display, const struct ints *nodes);

#endif
