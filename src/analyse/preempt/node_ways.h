/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ways to make room on one node: each set of victims that is worth its price. */
#ifndef LML_ANALYSE_PREEMPT_NODE_WAYS_H
#define LML_ANALYSE_PREEMPT_NODE_WAYS_H

#include "analyse/preempt/victims.h"

struct node_ways {
    int worth;        /* how much of the job it takes with no victim, by the measure */
    struct ways ways; /* their gain comes on top of that */
    bool is_complete; /* if not, a cheaper way may be missing, but the largest gain is there */
};

/* What is needed to find them. */
struct way_finder {
    struct placer *placer; /* with no victim taken */
    const struct victims *victims;
    enum fate *fates; /* scratch; starts as a copy of the placer's */
    int64_t steps_per_node;
};

/* Release the ways of the result with ways_release(). */
struct node_ways node_ways_find(struct way_finder *finder, int node, enum measure measure);

#endif
