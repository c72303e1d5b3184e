/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cheapest victims that make enough room by one measure, wherever in a scope that room lies. No
 * choice costs less, and for most jobs these victims are the choice. But the bound takes no heed of
 * the most nodes or leaves that a job may have, of --nodelist, or of the other measures. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_BOUND_H
#define LML_ANALYSE_PREEMPT_VICTIM_BOUND_H

#include "analyse/preempt/victims.h"

/* Keeps the options of each node between searches. */
struct victim_bounder;

/* The result borrows placer and victims. */
struct victim_bounder *victim_bounder_create(struct placer *placer, const struct victims *victims,
                                             enum measure measure, int64_t budget);
void victim_bounder_destroy(struct victim_bounder *bounder); /* accepts NULL */

struct victim_bound {
    struct ints victims;
    bool is_lowest; /* if not, the search was cut short, and the victims are no bound */
};

/* Fill the zeroed bound, and take the steps of the search off *budget. Returns false if no victims
 * make enough room on these nodes. The placer must have no victim taken. */
bool victim_bound_find(struct victim_bounder *bounder, const struct ints *nodes, int64_t *budget,
                       struct victim_bound *bound);

/* The options to make room on one node: each set of victims that no cheaper set can replace. */
struct node_options {
    int capacity; /* how much of the job the node takes with no victim, by the measure */
    struct victim_options options; /* each option's gain comes on top of the capacity */
    bool is_complete; /* if not, a cheaper option may be missing, but not the largest gain */
};

/* What is needed to find a node's options. */
struct option_finder {
    struct placer *placer; /* with no victim taken */
    const struct victims *victims;
    int64_t steps_per_node;
};

/* Release the options of the result with victim_options_release(). */
struct node_options node_options_find(struct option_finder *finder, int node, enum measure measure);

#endif
