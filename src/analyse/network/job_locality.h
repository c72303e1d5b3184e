/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How widely a job's nodes are scattered over the switches. */
#ifndef LML_ANALYSE_NETWORK_JOB_LOCALITY_H
#define LML_ANALYSE_NETWORK_JOB_LOCALITY_H

#include "model/filter.h"

struct job_locality {
    int job; /* -1 for a set of hosts, or of several jobs */
    int nodes;
    int leaves;         /* that its nodes span; see span.h */
    int fewest;         /* leaves of its fabric that have as many nodes of its partition */
    const char *common; /* the lowest switches above all its nodes, or their blocks; or NULL */
};

/* A zeroed one is empty. */
struct job_localities {
    struct VEC_OF(struct job_locality) list;
    struct strtab names; /* private */
};

/* Add one locality, for all the nodes of the selection together. */
void job_localities_add(struct job_localities *localities, const struct snapshot *snap,
                        const struct selection *selection);

/* Add one for each chosen job that runs. The most scattered come first. */
void job_localities_add_running(struct job_localities *localities, const struct snapshot *snap,
                                const struct selection *selection);

void job_localities_release(struct job_localities *localities);

/* Just the leaves that a job's nodes span, at a cost that depends on the job alone. */
int job_locality_leaf_count(const struct snapshot *snap, const struct job *job);

/* How many running jobs span 0, 1, 2, ... leaves. The caller frees the vector. */
struct ints job_locality_count_by_leaves(const struct snapshot *snap);

#endif
