/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A tentative choice of victims, which keeps count of the nodes that it frees. */
#ifndef LML_ANALYSE_PLACEMENT_VICTIM_SET_H
#define LML_ANALYSE_PLACEMENT_VICTIM_SET_H

#include <limits.h>
#include <stdint.h>

#include "analyse/placement/victim_problem.h"

enum {
    VICTIM_SET_NO_GROUP = INT_MAX
};

/* Callers read the members, and change only steps_left. */
struct victim_set {
    const struct victim_problem *problem;
    struct ints *groups_of; /* for each victim, the groups that it is on, in rising order */

    struct ints taken; /* in the order of their taking */
    bool *is_taken;    /* for each victim */
    int *remaining;    /* for each group, how many of its victims are not taken */
    int nodes_freed;

    /* The budget of the search. To take or return a victim costs a step for each of its groups. */
    int64_t steps_left;
};

/* An empty set. It borrows problem. */
struct victim_set victim_set_create(const struct victim_problem *problem);
void victim_set_release(struct victim_set *set);

/* Take those of the victims that are not yet taken. Returns the lowest group that this frees, or
 * VICTIM_SET_NO_GROUP. */
int victim_set_take(struct victim_set *set, const struct ints *victims);

/* Return all victims but the first count. */
void victim_set_truncate(struct victim_set *set, int count);

/* Empty a set that frees enough nodes into *victims, less any that it can do without. */
void victim_set_extract(struct victim_set *set, struct ints *victims);

static inline bool victim_set_frees_enough(const struct victim_set *set)
{
    return set->nodes_freed >= set->problem->nodes_needed;
}

#endif
