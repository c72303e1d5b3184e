/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The choice of victims as a problem in numbers alone: free enough nodes with the fewest victims,
 * and of those the cheapest. Victims are numbered from 0. */
#ifndef LML_ANALYSE_PLACEMENT_VICTIM_PROBLEM_H
#define LML_ANALYSE_PLACEMENT_VICTIM_PROBLEM_H

#include <stdbool.h>

#include "util/vec.h"

/* Nodes that are free once all of the same victims are gone. */
struct node_group {
    struct ints victims; /* at least one, and none twice */
    int node_count;
};

/* A zeroed one is empty. */
struct victim_problem {
    struct VEC_OF(struct node_group) groups;
    struct VEC_OF(double) costs; /* of each victim */
    int nodes_needed;            /* at least 1, and at most the nodes of all groups */
};

/* What a choice of victims is judged by. */
struct victim_price {
    int count;
    double cost;
};

/* Victims that free some or all of the nodes needed. */
struct partial_answer {
    struct ints victims;
    struct victim_price price;
    int node_count; /* at most those needed */
};

struct partial_answers VEC_OF(struct partial_answer);

struct victim_price victim_problem_price(const struct victim_problem *problem,
                                         const struct ints *victims);

void victim_problem_release(struct victim_problem *problem);

/* Fewer victims are better whatever they cost. */
static inline bool victim_price_is_lower(struct victim_price a, struct victim_price b)
{
    if (a.count != b.count)
        return a.count < b.count;
    return a.cost < b.cost;
}

#endif
