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

/* A switch with nodes under it, or a group of --group-by. Parallel switches make one box, named by
 * the host list of the switches. */
struct display_box {
    const char *name;
    int sw;     /* the box's first switch; -1 for a group, and for the nodes on no switch */
    int parent; /* -1 for a root */
    int depth;  /* 0 for a root */
    struct ints children; /* none for a leaf, which holds the nodes */
    int first, count;     /* the nodes in and below the box, by display index */
};

struct display {
    struct VEC_OF(struct display_box) boxes; /* in display order, parents first */
    struct ints roots;                       /* none without a topology */
    int *order;                              /* the node at each display index */
    int *index, *leaf;                       /* of each node; leaf is -1 without a topology */
    int node_count;  /* of the nodes that are shown; any other has the index -1 */
    bool has_groups; /* in place of switches */
    struct strtab names;
};

/* The order that a snapshot was written in. */
enum switch_order display_order_of(const struct snapshot *snap);

/* The display by switches, whatever the snapshot says of groups. */
struct display *display_create(const struct snapshot *snap, enum switch_order order);

/* The display with the groups and the order that the snapshot names. is_shown has a value for each
 * node, or is NULL to show all nodes. */
struct display *display_create_shown(const struct snapshot *snap, const bool *is_shown);
void display_destroy(struct display *display); /* accepts NULL */

/* The nodes in display order, without repeats. The caller frees the vector. */
struct ints display_sorted(const struct display *display, const struct ints *nodes);

/* --- groups.c: the groups of --group-by, shown in place of switches. Groups say nothing of
 * cables. */

/* Returns -1 and fills err unless group_by is "name", "name:REGEX", "feature:GLOB", "partition" or
 * GROUP_BY_SWITCH. */
int groups_check(const char *group_by, struct error *err);

struct groups {
    struct strtab names; /* in the order of their first nodes */
    int *of_node;        /* -1 for a node that is in no group */
};

/* Fill the zeroed groups by the snapshot's group_by. Returns false if the snapshot has no valid
 * group_by. */
bool groups_find(struct groups *groups, const struct snapshot *snap);
void groups_release(struct groups *groups);

#endif
