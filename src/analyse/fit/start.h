/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a job starts, and when; what stands in its way, and what would start now. */
#ifndef LML_ANALYSE_FIT_START_H
#define LML_ANALYSE_FIT_START_H

#include "analyse/fit/evidence.h"
#include "analyse/fit/smaller.h"

struct outlooks VEC_OF(struct outlook);

/* A zeroed struct is empty. */
struct start {
    /* For the partition where the job fares best. The options are those of all partitions. If the
     * job never starts, the blockers and the reasons are those of all partitions. */
    struct forecast forecast;
    const char *partition;
    const char *user, *account, *qos; /* there, with the defaults; each may be NULL */

    struct smaller_requests smaller;
    bool is_smaller_certain;  /* nothing that is unknown could keep those requests from starting */
    struct strtab partitions; /* the partitions that were tried */

    /* In each partition, the soonest first. Empty for a single partition, and where Slurm's own
     * word on the job overrules ours. */
    struct outlooks outlooks;
    struct strtab obstacles; /* private */
};

/* Fill the zeroed start for a request that job_request_complete() accepts. start borrows from the
 * forecaster and from the request. */
void start_find(struct start *start, const struct forecaster *forecaster,
                const struct job_request *request, const struct submit_test *test);
void start_release(struct start *start);

/* Takes over the forecast. The start keeps only the best forecast that it is given. */
void start_keep_if_best(struct start *start, struct forecast forecast, const struct policy *policy);

#endif
