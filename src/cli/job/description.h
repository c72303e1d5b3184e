/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The job that Slurm would make of a submission. */
#ifndef LML_CLI_JOB_DESCRIPTION_H
#define LML_CLI_JOB_DESCRIPTION_H

#include "analyse/placement/job_request.h"
#include "cli/job/submission.h"

/* Fill the zeroed request, which borrows from pool and from the submission. Returns -1 and fills
 * err for options that exclude each other, and for bad GRES. */
int description_begin(struct job_request *request, const struct submission *submission,
                      struct pool *pool, struct error *err);

/* Add what depends on the cluster, once the job has its owner and job_request_complete() has
 * accepted the request. Returns -1 and fills err if that cluster's sbatch would refuse the job. */
int description_finish(struct job_request *request, struct submission *submission,
                       const struct snapshot *snap, struct pool *pool, struct error *err);

/* A job with just the partition, account, QOS and time limit of the values. */
struct job description_terms(const struct sbatch_values *values, struct pool *pool);

#endif
