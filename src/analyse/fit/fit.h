/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a job fits, and where; if not, why not, when, and what would fit. */
#ifndef LML_ANALYSE_FIT_FIT_H
#define LML_ANALYSE_FIT_FIT_H

#include "analyse/fit/smaller.h"
#include "analyse/fit/why_not.h"
#include "analyse/placement/placer.h"

/* A place where the job fits now: one of the lowest switches that can take the job. */
struct fit_option {
    const struct scope *scope; /* NULL if the components lie on unconnected fabrics */
    const char *partition;
    struct placement placement;
    int leaf_count;         /* as Slurm counts them */
    int powered_down_count; /* among the job's nodes */
    int usable_count;       /* the nodes of the scope that could take a part */
};

struct fit_options VEC_OF(struct fit_option);

/* From the worst to the best. */
enum verdict {
    FITS_NEVER,
    FITS_LATER, /* the job would fit on the idle cluster */
    FITS_UNKNOWN,
    FITS_NOW
};

/* A zeroed fit is empty. */
struct fit {
    enum verdict verdict;
    struct notes blockers;      /* what else keeps the job from starting */
    struct fit_options options; /* with an unknown verdict, the options rest on the caveats */
    struct why_nots why_nots;   /* if there are no options */
    struct smaller_requests smaller;
    int64_t latest_start_s; /* from now, if running jobs end at their limits; or NONE */
    struct notes caveats;
    struct strtab partitions; /* the partitions that were tried */
    struct scopes *scopes;    /* private */
};

/* Fill the zeroed fit for a request that job_request_complete() accepts. The fit borrows snap. */
void fit_find(struct fit *fit, const struct snapshot *snap, const struct job_request *request);
void fit_release(struct fit *fit);

/* "never", "later", "unknown" or "now". */
const char *fit_verdict_name(enum verdict verdict);

/* In how many seconds the job fits at the latest, if running jobs end at their limits, no other job
 * starts, and nodes that are out of service stay so. NONE if there is no such time before before_s,
 * which may be WHEN_IDLE. The placer is left at the present. */
int64_t fit_latest_start(struct placer *placer, int64_t before_s);

#endif
