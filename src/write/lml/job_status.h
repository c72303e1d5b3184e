/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a job stands, in the three values that PTP has for that. */
#ifndef LML_WRITE_LML_JOB_STATUS_H
#define LML_WRITE_LML_JOB_STATUS_H

#include "model/snapshot.h"

/* In the order in which they decide the status of a whole array. */
enum job_status {
    STATUS_COMPLETED,
    STATUS_SUBMITTED,
    STATUS_RUNNING
};

/* An array or a heterogeneous job as a whole. PTP knows it by the bare id that sbatch printed,
 * and declares it finished unless some job has that for its step. */
struct job_family {
    const char *id, *owner;
    enum job_status status;
};

struct job_families VEC_OF(struct job_family);

enum job_status job_status_of(const struct job *job);

/* "SUBMITTED", "RUNNING" or "COMPLETED". */
const char *job_status_name(enum job_status status);

/* In natural order. The caller frees the vector. */
struct job_families job_families_find(const struct snapshot *snap);

/* The id of the first job that was submitted after the snapshot, as far as that tells. */
int64_t job_status_first_newer_id(const struct snapshot *snap);

#endif
