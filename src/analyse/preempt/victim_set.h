/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A tentative choice of victims, which keeps count of what it gains. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_SET_H
#define LML_ANALYSE_PREEMPT_VICTIM_SET_H

#include <limits.h>
#include <stdint.h>

#include "analyse/preempt/victim_problem.h"

enum {
    VICTIM_SET_NO_WAY = INT_MAX
};

/* Callers read the members, and change only steps_left. */
struct victim_set {
    const struct victim_problem *problem;
    struct ints *ways_of; /* for each victim, the ways that it is part of, in rising order */

    struct ints taken; /* in the order of their taking */
    bool *is_taken;    /* for each victim */
    int *remaining;    /* for each way, how many of its victims are not taken */
    int *site_gain;    /* at the first way of each site, the gain of its best open way */
    int64_t gained;

    /* The budget of the search. To take or return a victim costs a step for each of its ways. */
    int64_t steps_left;
};

/* An empty set. It borrows problem. */
struct victim_set victim_set_create(const struct victim_problem *problem);
void victim_set_release(struct victim_set *set);

/* Take those of the victims that are not yet taken. Returns the lowest way that this opens, or
 * VICTIM_SET_NO_WAY. */
int victim_set_take(struct victim_set *set, const struct ints *victims);

/* Return all victims but the first count. */
void victim_set_truncate(struct victim_set *set, int count);

/* Empty a set that gains enough into *victims, less any that it can do without. */
void victim_set_extract(struct victim_set *set, struct ints *victims);

static inline bool victim_set_gains_enough(const struct victim_set *set)
{
    return set->gained >= set->problem->needed;
}

#endif
