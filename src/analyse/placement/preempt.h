/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where it is cheapest to make room for a job. */
#ifndef LML_ANALYSE_PLACEMENT_PREEMPT_H
#define LML_ANALYSE_PLACEMENT_PREEMPT_H

#include "analyse/placement/node_choice.h"

enum {
    PREEMPT_DEFAULT_BUDGET = 40000000, /* steps, for all switches together */
    PREEMPT_NO_SWITCH = -1 /* stands for the nodes on no switch: all of them, without a topology */
};

/* The best found under one switch, in one partition. */
struct preempt_option {
    int sw; /* or PREEMPT_NO_SWITCH */
    int level;
    const char *partition;
    struct node_choice choice;
};

/* A zeroed one is empty. */
struct proposal {
    int64_t node_count;                           /* in each option */
    struct strtab partitions;                     /* those that were tried */
    struct VEC_OF(struct preempt_option) options; /* best first; none if nothing fits */
    struct notes caveats;
};

/* Fill the zeroed proposal for a request that job_request_check() accepts. Once the search has
 * taken budget steps, the options that remain are valid but not proven. */
void preempt_propose(struct proposal *proposal, const struct snapshot *snap,
                     const struct job_request *request, int64_t budget);
void proposal_release(struct proposal *proposal);

#endif
