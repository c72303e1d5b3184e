/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where it is cheapest to make room for a job. */
#ifndef LML_ANALYSE_PLACEMENT_PREEMPT_H
#define LML_ANALYSE_PLACEMENT_PREEMPT_H

#include "analyse/placement/job_request.h"

enum {
    PREEMPT_DEFAULT_BUDGET = 40000000 /* steps, for all switches together */
};

/* The best found under one switch. */
struct preempt_option {
    int sw; /* -1 for the nodes on no switch, which are all nodes without a topology */
    int level;
    const char *partition;
    struct ints nodes;
    struct ints victims; /* jobs; a heterogeneous one is its first component */
    double lost_cpu_s;
    bool proven;
};

/* A zeroed one is empty. */
struct proposal {
    int64_t node_count;                           /* in each option */
    struct VEC_OF(struct preempt_option) options; /* best first */
    struct notes caveats;
    struct strtab partitions;
};

void preempt_propose(struct proposal *proposal, const struct snapshot *snap,
                     const struct job_request *request, int64_t budget);
void proposal_release(struct proposal *proposal);

#endif
