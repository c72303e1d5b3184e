/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/victim_problem.h"

#include <stdlib.h>

struct victim_price victim_problem_price(const struct victim_problem *problem,
                                         const struct ints *victims)
{
    struct victim_price price = { .count = victims->n };

    for (int i = 0; i < victims->n; i++)
        price.cost += problem->costs.v[victims->v[i]];
    return price;
}

void victim_problem_release(struct victim_problem *problem)
{
    for (int i = 0; i < problem->groups.n; i++)
        free(problem->groups.v[i].victims.v);
    free(problem->groups.v);
    free(problem->costs.v);
}
