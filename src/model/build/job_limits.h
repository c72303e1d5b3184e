/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits on what all jobs hold together, checked as each is added. Ranges let a few bytes
 * name many CPUs on many nodes, and each of those is counted and drawn. */
#ifndef LML_MODEL_BUILD_JOB_LIMITS_H
#define LML_MODEL_BUILD_JOB_LIMITS_H

#include "model/job.h"
#include "util/error.h"

/* Of all jobs so far. It starts zeroed. */
struct job_totals {
    int64_t further_nodes;  /* beyond the first of each job */
    int64_t ids;            /* of CPUs and GPUs, on every node */
    int64_t further_ranges; /* of such ids, beyond the first of each set */
};

/* Count a job whose lists are valid and pooled, and whose nodelist has so many hosts listed.
 * Returns -1 and fills err past a limit. */
int job_limits_add(struct job_totals *totals, const struct job *job, int64_t listed,
                   const struct allocation_groups *groups, struct error *err);

#endif
