/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The waiting jobs, counted by partition and reason. */
#ifndef LML_ANALYSE_USAGE_WAITING_H
#define LML_ANALYSE_USAGE_WAITING_H

#include "model/snapshot.h"

struct waiting_count {
    /* As the jobs have it, so "a,b" for jobs that wait in both. NULL if unknown, and if PrivateData
     * hides the partitions. */
    const char *partition;
    const char *reason; /* by wait_reason_code() */
    int64_t jobs;       /* each task of an array counts */
    int64_t oldest_s;   /* since the first was submitted; NONE if that is unknown for any */
};

/* By partition, and then by reason. */
struct waiting_counts VEC_OF(struct waiting_count);

/* The result borrows from snap. The caller frees the vector. */
struct waiting_counts waiting_count(const struct snapshot *snap);

#endif
