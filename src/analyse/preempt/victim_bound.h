/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cheapest victims that make enough room by one measure, wherever in a scope that room lies.
 * No answer costs less, and for most jobs they are the answer. But they take no heed of the most
 * nodes or leaves that a job may have, of --nodelist, or of the other measures. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_BOUND_H
#define LML_ANALYSE_PREEMPT_VICTIM_BOUND_H

#include "analyse/preempt/node_ways.h"

/* Keeps the ways of each node. */
struct victim_bounder;

/* The result borrows placer and victims. */
struct victim_bounder *victim_bounder_create(struct placer *placer, const struct victims *victims,
                                             enum measure measure, int64_t budget);
void victim_bounder_destroy(struct victim_bounder *bounder); /* accepts NULL */

struct victim_bound {
    struct ints victims;
    bool is_lowest; /* if not, the search was cut short and it bounds nothing */
};

/* Fill the zeroed bound, and take the steps of the search off *budget. Returns false if no victims
 * make enough room on these nodes. The placer must have no victim taken. */
bool victim_bound_find(struct victim_bounder *bounder, const struct ints *nodes, int64_t *budget,
                       struct victim_bound *bound);

#endif
