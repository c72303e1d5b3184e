/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A greedy pass gives a first answer, and a bound. Then each subproblem is searched by itself, and
 * a knapsack combines the results. Where jobs have whole nodes, every subproblem is one job, and
 * the answer is exact at any size that the knapsack can hold. */
#include "analyse/preempt/victim_search.h"

#include <stdlib.h>

#include "analyse/preempt/victim_greedy.h"
#include "analyse/preempt/victim_knapsack.h"
#include "analyse/preempt/victim_subproblems.h"

/* Empty the set, and let its victims replace *best if their price is lower. */
static void keep_if_better(struct victim_set *set, struct ints *best)
{
    struct victim_price best_price = victim_problem_price(set->problem, best);
    struct ints found = { 0 };

    victim_set_extract(set, &found);
    if (victim_price_is_lower(victim_problem_price(set->problem, &found), best_price))
        ints_copy(best, &found);
    free(found.v);
}

/* Try to improve on *best. Returns whether every possibility was considered. */
static bool search_exactly(struct victim_set *set, struct ints *best)
{
    int64_t knapsack_steps = set->steps_left / 2; /* so that even an unfinished search is used */
    struct victim_subproblems subproblems = { 0 };
    bool searched, combined;

    set->steps_left -= knapsack_steps;
    searched = victim_subproblems_search(&subproblems, set, best->n);
    set->steps_left += knapsack_steps;
    combined = victim_knapsack_fill(set, &subproblems);
    if (victim_set_gains_enough(set))
        keep_if_better(set, best);
    victim_subproblems_release(&subproblems);
    return searched && combined;
}

bool victim_search(const struct victim_problem *problem, int64_t *budget, struct ints *victims)
{
    struct victim_set set = victim_set_create(problem);
    bool proven;

    set.steps_left = *budget;
    victim_greedy_fill(&set);
    victim_set_extract(&set, victims);

    set.steps_left = *budget;
    proven = search_exactly(&set, victims);
    *budget = MAX(set.steps_left, 0);
    victim_set_release(&set);
    return proven;
}
