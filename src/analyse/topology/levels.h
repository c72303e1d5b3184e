/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The levels of a topology file beside those of the source's network, each as a forest of groups.
 * levels_check.h takes the listed forest apart where it is wrong, and levels_attach.h puts it
 * together again.
 *
 * The two are compared by real leaves. A listed leaf stands for one of those, or for none if the
 * source lacks its hosts. A real leaf is placed while the file has it under some parent. */
#ifndef LML_ANALYSE_TOPOLOGY_LEVELS_H
#define LML_ANALYSE_TOPOLOGY_LEVELS_H

#include "analyse/topology/leaf_pairing.h"
#include "model/filter.h"
#include "model/network.h"

/* A network as a forest, for comparing the levels of two. The hosts of a switch make a leaf group.
 * Above those, the switches of one level that reach the same switches below make one group, as
 * parallel spines do. */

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

/* What is known of a listed group, and what has been decided. */
struct listed_state {
    int real;                /* the group that a leaf, or a new group, stands for; or NO_GROUP */
    bool is_detached;        /* it has left its parent, or is new. Its member "parent" stays */
    struct ints new_parents; /* several, where the file has a tree for each rail */
};

struct levels {
    struct switch_groups listed; /* new groups have no members, and come last */
    struct VEC_OF(struct listed_state) states;

    struct switch_groups real;
    int top;     /* a real group without members. Its children are the unconnected fabrics */
    int *placed; /* for each real group, the placed leaves at or under it */
};

/* Only the listed leaves that have a host of in_file stand for real ones. */
struct levels *levels_create(const struct leaf_pairing *pairing, const struct selection *in_file);
void levels_destroy(struct levels *levels);

/* Add a detached listed group that stands for a real one, and return its index. */
int levels_add(struct levels *levels, int real);

/* Whether a listed group now has no parent. */
bool levels_is_root(const struct levels *levels, int listed);

/* Whether it had a parent in the file, and is no longer under that one. */
bool levels_has_left_parent(const struct levels *levels, int listed);

/* Replace *leaves by the real leaves of a listed group, in rising order; all, or the placed. */
void levels_leaves(const struct levels *levels, int listed, struct ints *leaves);
void levels_placed_leaves(const struct levels *levels, int listed, struct ints *leaves);

/* Mark the real leaves of a listed group. */
void levels_set_placed(struct levels *levels, int listed, bool is_placed);

/* The lowest real group that has all these real leaves; NO_GROUP for none. */
int levels_common(const struct levels *levels, const struct ints *leaves);

/* The same for the leaves of a listed group. */
int levels_common_of(const struct levels *levels, int listed);

/* The child of the real group ancestor that has the real group lower. */
int levels_branch(const struct levels *levels, int ancestor, int lower);

/* Where the levels of a topology file contradict the source. A file may leave out a level, or add
 * one that no cable shows. But a listed switch must not have a part of a real one together with
 * leaves from outside it. */

/* Whether the source can tell: both have plain switches, and none of its cables is missing. */
bool levels_are_comparable(const struct leaf_pairing *pairing);

/* Detach the children that make a listed switch break that rule. */
void levels_detach_misplaced(struct levels *levels);

/* Whether a listed group is the lowest to join fabrics that no cable joins. */
bool levels_joins_fabrics(const struct levels *levels, int listed);

/* Append the listed roots that have a part of a fabric of which none has the whole. */
void levels_find_unjoined_roots(const struct levels *levels, struct ints *roots);

/* New parents for the listed groups that are detached or new. */

/* Put each beside its nearest relatives in the real network, under a new group where the file has
 * none that fits. Roots that the file leaves unjoined stay so, as that may be on purpose, and what
 * lies between them gets no parent either. */
void levels_attach(struct levels *levels);

#endif
