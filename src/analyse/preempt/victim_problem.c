/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/victim_problem.h"

#include <stdlib.h>

struct victim_price victim_problem_price(const struct victim_problem *problem,
                                         const struct ints *victims)
{
    struct victim_price price = { .count = victims->n };

    for (int i = 0; i < victims->n; i++)
        price.cost += problem->costs.v[victims->v[i]];
    return price;
}

int victim_problem_site_end(const struct victim_problem *problem, int way)
{
    int first = problem->ways.v[way].first_of_site;

    while (way < problem->ways.n && problem->ways.v[way].first_of_site == first)
        way++;
    return way;
}

void victim_problem_release(struct victim_problem *problem)
{
    ways_release(&problem->ways);
    free(problem->costs.v);
}

void ways_release(struct ways *ways)
{
    for (int i = 0; i < ways->n; i++)
        free(ways->v[i].victims.v);
    free(ways->v);
}
