/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where it is cheapest to make room for a job. */
#ifndef LML_ANALYSE_PREEMPT_PREEMPT_H
#define LML_ANALYSE_PREEMPT_PREEMPT_H

#include "analyse/preempt/victim_choice.h"

enum {
    PREEMPT_DEFAULT_BUDGET = 40000000 /* steps, for all switches together */
};

/* The best choice found in one scope, in one partition. */
struct preempt_option {
    const struct scope *scope;
    const char *partition;
    struct victim_choice choice;
};

/* A zeroed proposal is empty. */
struct proposal {
    int64_t node_count;       /* in each option; NONE if the options may differ in that */
    struct strtab partitions; /* the partitions that were tried */

    struct VEC_OF(struct preempt_option) options; /* best first; none if nothing fits */
    bool never_starts; /* in each partition, the job's access, limits or dependency rule it out */
    struct notes caveats;
    struct scopes *scopes; /* private */
};

/* Fill the zeroed proposal for a request that job_request_complete() accepts. Once the search has
 * taken budget steps, the options that remain are valid but not proven. */
void preempt_propose(struct proposal *proposal, const struct snapshot *snap,
                     const struct job_request *request, int64_t budget);
void proposal_release(struct proposal *proposal);

/* The QOS of a job that names none: its user's default, or else Slurm's. NULL if the snapshot lacks
 * that QOS. */
const char *preempt_default_qos(const struct snapshot *snap, const struct job_request *request);

#endif
