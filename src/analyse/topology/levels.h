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
#include "analyse/topology/switch_groups.h"
#include "model/filter.h"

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

#endif
