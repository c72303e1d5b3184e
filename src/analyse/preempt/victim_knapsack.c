/* SPDX-License-Identifier: GPL-2.0-or-later */
/* This is the multiple-choice knapsack problem, solved by dynamic programming. */
#include "analyse/preempt/victim_knapsack.h"

#include <stdlib.h>

#include "util/xalloc.h"

enum {
    MAX_CELLS = 8 << 20,
    UNREACHABLE = INT_MAX / 2 /* as a count of victims; more can be added without overflow */
};

struct knapsack {
    int needed;

    /* For each gain, the price of at least so much from the subproblems added so far. */
    struct victim_price *best;

    /* A row for each subproblem, with a cell for each gain: which of its answers gave
     * that price, counted from 1; or 0 if none of them lowered it. */
    int *choices;
    size_t row_len;
};

static int *row_of(const struct knapsack *knapsack, int subproblem)
{
    return knapsack->choices + (size_t)subproblem * knapsack->row_len;
}

/* From the largest gain down, so that a price is built only on those without this subproblem. */
static void add_subproblem(struct knapsack *knapsack, const struct partial_answers *answers,
                           int *choices)
{
    struct victim_price *best = knapsack->best;

    for (int gain = knapsack->needed; gain > 0; gain--) {
        for (int i = 0; i < answers->n; i++) {
            const struct partial_answer *answer = &answers->v[i];
            int from_others = MAX(gain - answer->gain, 0);
            struct victim_price price = {
                .count = best[from_others].count + answer->price.count,
                .cost = best[from_others].cost + answer->price.cost,
            };

            if (victim_price_is_lower(price, best[gain])) {
                best[gain] = price;
                choices[gain] = i + 1;
            }
        }
    }
}

/* Follow the choices back from the last subproblem. */
static void take_best(const struct knapsack *knapsack, const struct victim_subproblems *subproblems,
                      struct victim_set *set)
{
    int gain = knapsack->needed;

    for (int s = subproblems->n - 1; s >= 0 && gain > 0; s--) {
        int choice = row_of(knapsack, s)[gain];
        const struct partial_answer *answer;

        if (choice == 0)
            continue;
        answer = &subproblems->v[s].v[choice - 1];
        victim_set_take(set, &answer->victims);
        gain -= answer->gain;
    }
}

static int64_t count_answers(const struct victim_subproblems *subproblems)
{
    int64_t count = 0;

    for (int s = 0; s < subproblems->n; s++)
        count += subproblems->v[s].n;
    return count;
}

bool victim_knapsack_fill(struct victim_set *set, const struct victim_subproblems *subproblems)
{
    int needed = set->problem->needed;
    struct knapsack knapsack = {
        .needed = needed,
        .row_len = (size_t)needed + 1,
    };
    size_t cells = (size_t)subproblems->n * knapsack.row_len;
    int64_t steps = count_answers(subproblems) * needed;

    if (steps > set->steps_left || cells > MAX_CELLS)
        return false;
    set->steps_left -= steps;

    knapsack.best = xcalloc(knapsack.row_len, sizeof *knapsack.best);
    knapsack.choices = xcalloc(cells, sizeof *knapsack.choices);
    for (int gain = 1; gain <= needed; gain++)
        knapsack.best[gain].count = UNREACHABLE;
    for (int s = 0; s < subproblems->n; s++)
        add_subproblem(&knapsack, &subproblems->v[s], row_of(&knapsack, s));
    take_best(&knapsack, subproblems, set);
    free(knapsack.best);
    free(knapsack.choices);
    return true;
}
