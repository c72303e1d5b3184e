/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The choice of victims as a problem in numbers alone: gain enough room with the fewest victims,
 * and of those the cheapest. Victims are numbered from 0.
 *
 * Room is gained at sites, each of which is one node or several that are alike. A site has one or
 * more ways. A way is open once all of its victims are gone, and the best open way of a site
 * counts. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_PROBLEM_H
#define LML_ANALYSE_PREEMPT_VICTIM_PROBLEM_H

#include <stdbool.h>

#include "util/vec.h"

struct way {
    struct ints victims; /* at least one, and none twice */
    int gain;
    int first_of_site; /* the ways of a site follow one another */
};

struct ways VEC_OF(struct way);

/* A zeroed one is empty. */
struct victim_problem {
    struct ways ways;
    struct VEC_OF(double) costs; /* of each victim */
    int needed;                  /* at least 1, and at most what all sites can gain */
};

/* What a choice of victims is judged by. */
struct victim_price {
    int count;
    double cost;
};

/* Victims that gain some or all of what is needed. */
struct partial_answer {
    struct ints victims;
    struct victim_price price;
    int gain; /* at most what is needed */
};

struct partial_answers VEC_OF(struct partial_answer);

struct victim_price victim_problem_price(const struct victim_problem *problem,
                                         const struct ints *victims);

/* The way after the last one of the site that has this way. */
int victim_problem_site_end(const struct victim_problem *problem, int way);

void victim_problem_release(struct victim_problem *problem);
void ways_release(struct ways *ways);

/* Fewer victims are better whatever they cost. */
static inline bool victim_price_is_lower(struct victim_price a, struct victim_price b)
{
    if (a.count != b.count)
        return a.count < b.count;
    return a.cost < b.cost;
}

#endif
