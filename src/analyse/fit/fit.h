/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a job fits, where, and if not, why not and what would. */
#ifndef LML_ANALYSE_FIT_FIT_H
#define LML_ANALYSE_FIT_FIT_H

#include "analyse/fit/fit_options.h"
#include "analyse/fit/fit_smaller.h"
#include "analyse/fit/funnel.h"

/* From the worst to the best. */
enum verdict {
    FITS_NEVER,
    FITS_LATER, /* it would on the idle cluster */
    FITS_UNKNOWN,
    FITS_NOW
};

/* A zeroed one is empty. */
struct fit {
    enum verdict verdict;
    struct notes holds;         /* what else keeps the job from starting */
    struct fit_options options; /* with an unknown verdict, these rest on the caveats */
    struct funnels funnels;     /* if it has no options */
    struct smaller_requests smaller;
    int64_t latest_start_s; /* from now, if running jobs end at their limits; NONE if not then */
    struct notes caveats;
    struct strtab partitions; /* those that were tried */
    struct scopes *scopes;    /* private */
};

/* Fill the zeroed fit for a request that job_request_complete() accepts. It borrows snap. */
void fit_find(struct fit *fit, const struct snapshot *snap, const struct job_request *request);
void fit_release(struct fit *fit);

/* "never", "later", "unknown" or "now". */
const char *fit_verdict_name(enum verdict verdict);

#endif
