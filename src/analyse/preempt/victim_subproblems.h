/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sites fall into subproblems that have no victim in common, so that each can be searched by
 * itself for the cheapest victims that gain 1, 2, and so on. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_SUBPROBLEMS_H
#define LML_ANALYSE_PREEMPT_VICTIM_SUBPROBLEMS_H

#include "analyse/preempt/victim_set.h"

/* For each subproblem that has any, its partial answers, each for another gain. */
struct victim_subproblems VEC_OF(struct partial_answers);

/* Fill the zeroed subproblems, leaving out what cannot be part of an answer with at most
 * max_victims. set must be empty, and is so afterwards. Returns false if the search was cut short,
 * and then the budget is below zero. */
bool victim_subproblems_search(struct victim_subproblems *subproblems, struct victim_set *set,
                               int max_victims);

void victim_subproblems_release(struct victim_subproblems *subproblems);

#endif
