/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A quick choice of victims, which need not be the best. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_GREEDY_H
#define LML_ANALYSE_PREEMPT_VICTIM_GREEDY_H

#include "analyse/preempt/victim_set.h"

/* Fill the empty set until it gains enough. Past the budget, the choice may be poorer. */
void victim_greedy_fill(struct victim_set *set);

#endif
