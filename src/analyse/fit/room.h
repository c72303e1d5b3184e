/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether there is room for a job, and where; if not, why not, when, and what would fit. Holds,
 * limits and the queue do not count here. */
#ifndef LML_ANALYSE_FIT_ROOM_H
#define LML_ANALYSE_FIT_ROOM_H

#include "analyse/fit/options.h"
#include "analyse/fit/smaller.h"
#include "analyse/fit/verdict.h"
#include "analyse/fit/why_not.h"

/* A zeroed struct is empty. */
struct room {
    enum verdict verdict;       /* later, if the job would fit on the idle cluster */
    struct notes holds;         /* Slurm's reason, and the number of jobs ahead */
    struct fit_options options; /* only with the verdict now */
    struct why_nots why_nots;   /* if there are no options */
    struct smaller_requests smaller;
    int64_t latest_start_s; /* from now, if running jobs end at their limits; or NONE */
    struct notes caveats;
    struct strtab partitions; /* the partitions that were tried */
    struct scopes *scopes;    /* private */
};

/* Fill the zeroed room for a request that job_request_complete() accepts. room borrows snap. */
void room_find(struct room *room, const struct snapshot *snap, const struct job_request *request,
               bool with_smaller);
void room_release(struct room *room);

#endif
