/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The levels above the leaves of a topology file, compared with those of the source's network.
 * levels_check.c detaches the file's switches that have a wrong parent, and levels_attach.c finds
 * new parents.
 *
 * Each network is first reduced to a forest of switch groups. As in leaf_pairing.h, the file's
 * groups are called listed, and the source's groups real. The forests are compared by real leaves:
 * a listed leaf stands for one real leaf, or for none if the source lacks the leaf's hosts. A real
 * leaf is attached while the file has that leaf under some parent. */
#ifndef LML_ANALYSE_TOPOLOGY_LEVELS_H
#define LML_ANALYSE_TOPOLOGY_LEVELS_H

#include "analyse/topology/leaf_pairing.h"
#include "model/filter.h"

enum {
    NO_GROUP = -1
};

/* The hosts of a switch make a leaf group. Above the leaves, the switches of one level that reach
 * the same switches below make one group, as parallel spines do. */
struct switch_group {
    struct ints switches; /* the members, in rising order */
    struct ints children;
    int parent; /* or NO_GROUP */
    bool is_leaf;
};

struct switch_groups {
    struct VEC_OF(struct switch_group) list; /* the leaves, then by rising level */
    int *leaf_of; /* the leaf group of each switch; NO_GROUP for a switch with only children */
};

/* Append top and all the groups under top. */
void switch_groups_collect(const struct switch_groups *groups, int top, struct ints *found);

/* What is known of a listed group, and what has been decided. */
struct listed_state {
    int real;                /* the group that a leaf, or a new group, stands for; or NO_GROUP */
    bool is_detached;        /* the group is new, or has left switch_group.parent */
    struct ints new_parents; /* several, where the file has a tree for each rail */
};

struct levels {
    struct switch_groups listed;               /* new groups have no members, and come last */
    struct VEC_OF(struct listed_state) states; /* for each listed group */

    struct switch_groups real;
    int top;       /* an extra real group, whose children are the unconnected fabrics */
    int *attached; /* for each real group, how many attached leaves are at or under it */
};

/* Only the listed leaves that have a host of in_file stand for real leaves. */
struct levels *levels_create(const struct leaf_pairing *pairing, const struct selection *in_file);
void levels_destroy(struct levels *levels);

/* Add a detached listed group that stands for the real group, and return the new index. */
int levels_add(struct levels *levels, int real);

/* Whether a listed group now has no parent. */
bool levels_is_root(const struct levels *levels, int listed);

/* Whether a listed group had a parent in the file, and is no longer under that parent. */
bool levels_has_left_parent(const struct levels *levels, int listed);

/* Replace *leaves by the real leaves of a listed group, in rising order: all, or the attached. */
void levels_leaves(const struct levels *levels, int listed, struct ints *leaves);
void levels_attached_leaves(const struct levels *levels, int listed, struct ints *leaves);

/* Count the real leaves of a listed group as attached, or as not attached. */
void levels_set_attached(struct levels *levels, int listed, bool is_attached);

/* The lowest real group that has all the real leaves; NO_GROUP if leaves is empty. */
int levels_common(const struct levels *levels, const struct ints *leaves);

/* The lowest real group that has all the real leaves of a listed group, or NO_GROUP. */
int levels_common_of(const struct levels *levels, int listed);

/* The child of the real group ancestor on the way down to the real group lower. */
int levels_child_towards(const struct levels *levels, int ancestor, int lower);

/* Whether neither network has blocks, rings or tori, and the scan of the source was complete. */
bool levels_are_comparable(const struct leaf_pairing *pairing);

/* Detach the children that make a listed switch contradict the source. A file may leave out a
 * level, or add a level that no cable shows. But a listed switch must not have only some leaves of
 * a real switch together with leaves from elsewhere: if spine1 has leaves a and b, and spine2 has c
 * and d, the file may join a, b, c and d, but not just a, b and c. */
void levels_detach_misplaced(struct levels *levels);

/* Whether a listed group is the lowest to join fabrics that no cable joins. */
bool levels_joins_fabrics(const struct levels *levels, int listed);

/* Append the listed roots among which a fabric is split, so that no root has the whole fabric. */
void levels_find_unjoined_roots(const struct levels *levels, struct ints *roots);

/* Give each detached or new group the parent of its nearest neighbours in the real network, or a
 * new parent if no listed group fits. Roots that the file leaves unjoined stay unjoined, as that
 * may be on purpose, and a group that would lie between such roots gets no parent either. */
void levels_attach(struct levels *levels);

#endif
