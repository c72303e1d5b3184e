/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The choice of victims as a problem in numbers alone: gain enough room with the fewest victims,
 * and among equally few with the cheapest. Victims are numbered from 0.
 *
 * Room is gained on groups of nodes. A group is one node, or several nodes with the same victims. A
 * group has one or more options. An option is open once all of its victims are gone, and only the
 * best open option of a group counts. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_SEARCH_H
#define LML_ANALYSE_PREEMPT_VICTIM_SEARCH_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#include "util/vec.h"

struct victim_option {
    struct ints victims; /* at least one, and none twice */
    int gain;
    int first_of_group; /* the options of a group follow one another */
};

struct victim_options VEC_OF(struct victim_option);

/* A zeroed problem is empty. */
struct victim_problem {
    struct victim_options options;
    struct VEC_OF(double) costs; /* of each victim */
    int needed;                  /* at least 1, and at most what all groups can gain */
};

/* What a choice of victims is judged by. */
struct victim_price {
    int count;
    double cost;
};

struct victim_price victim_problem_price(const struct victim_problem *problem,
                                         const struct ints *victims);

/* The index just behind the last option of this option's group. */
int victim_problem_group_end(const struct victim_problem *problem, int option);

void victim_problem_release(struct victim_problem *problem);
void victim_options_release(struct victim_options *options);

/* Fewer victims are better whatever they cost. */
static inline bool victim_price_is_lower(struct victim_price a, struct victim_price b)
{
    if (a.count != b.count)
        return a.count < b.count;
    return a.cost < b.cost;
}

enum {
    VICTIM_SET_NO_OPTION = INT_MAX
};

/* A tentative choice of victims, which keeps count of the room gained. Callers read the members,
 * and change only steps_left. */
struct victim_set {
    const struct victim_problem *problem;
    struct ints *options_of; /* for each victim, its options in rising order */

    struct ints taken; /* in the order of their taking */
    bool *is_taken;    /* for each victim */
    int *remaining;    /* for each option, how many of its victims are not taken */
    int *group_gain;   /* at a group's first option, the gain of the best open option */
    int64_t gained;

    /* The budget of the search. Taking or returning a victim costs a step for each of the victim's
     * options. */
    int64_t steps_left;
};

/* An empty set, which borrows problem. */
struct victim_set victim_set_create(const struct victim_problem *problem);
void victim_set_release(struct victim_set *set);

/* Take the victims that are not yet taken. Returns the lowest option that opens, or
 * VICTIM_SET_NO_OPTION. */
int victim_set_take(struct victim_set *set, const struct ints *victims);

/* Return all victims but the first count. */
void victim_set_truncate(struct victim_set *set, int count);

/* Move the victims of a set that gains enough into *victims, leaving out any victim that is not
 * needed. */
void victim_set_extract(struct victim_set *set, struct ints *victims);

static inline bool victim_set_gains_enough(const struct victim_set *set)
{
    return set->gained >= set->problem->needed;
}

/* Fill the empty set quickly until it gains enough. The choice need not be the best, and past the
 * budget may be poorer. */
void victim_set_fill_greedily(struct victim_set *set);

/* Replace *victims by the best choice found, in which no victim is superfluous. Take the steps
 * spent off *budget, down to 0. Returns whether the choice is proven to be the best.
 *
 * This is the minimum k-union problem, which is NP-hard, so the search has a budget. The budget is
 * counted in steps, so the same input always gives the same choice. */
bool victim_search(const struct victim_problem *problem, int64_t *budget, struct ints *victims);

#endif
