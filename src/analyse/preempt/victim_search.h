/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The search for the best victims. This is the minimum k-union problem, which is NP-hard, so the
 * search has a budget. That is counted in steps, so the same input always gives the same answer. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_SEARCH_H
#define LML_ANALYSE_PREEMPT_VICTIM_SEARCH_H

#include <stdint.h>

#include "analyse/preempt/victim_problem.h"

/* Replace *victims by the best choice found, of which no member is superfluous, and take the steps
 * spent off *budget, down to 0. Returns whether that choice is proven to be the best there is. */
bool victim_search(const struct victim_problem *problem, int64_t *budget, struct ints *victims);

#endif
