/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The best combination of at most one partial answer from each subproblem. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_KNAPSACK_H
#define LML_ANALYSE_PREEMPT_VICTIM_KNAPSACK_H

#include "analyse/preempt/victim_subproblems.h"

/* Fill the empty set with the cheapest combination that gains enough, if there is one.
 * Returns false, and does nothing, if that would exceed the budget or take too much memory. */
bool victim_knapsack_fill(struct victim_set *set, const struct victim_subproblems *subproblems);

#endif
