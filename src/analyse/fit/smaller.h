/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The nearest smaller requests that would fit now. */
#ifndef LML_ANALYSE_FIT_SMALLER_H
#define LML_ANALYSE_FIT_SMALLER_H

#include "analyse/placement/placer.h"
#include "analyse/placement/resolved_request.h"

struct smaller_request {
    const char *change; /* "less memory" */
    char *options;      /* all of the request, as sbatch takes it */
};

struct smaller_requests VEC_OF(struct smaller_request);

/* What a smaller request must pass, where room is not enough. */
struct smaller_terms {
    /* Fill in what Slurm would for the job in a partition, given by its index. */
    void (*complete)(void *context, int partition, struct job *job);

    /* Whether the placer's job starts now; false if anything that is not modelled could matter. The
     * placer may be left with other plans. */
    bool (*starts)(void *context, int partition, struct placer *placer);

    void *context;
    int64_t max_time_s; /* a fixed limit on the job's time, beside the partition's; or NONE */
};

/* Add a request for each single change that is enough, or else one request that is smaller in every
 * respect. A heterogeneous job gets none. With NULL for terms, a request need only have room. */
void smaller_requests_find(struct smaller_requests *found, struct scopes *scopes,
                           struct timeline *timeline, const struct job_request *request,
                           const struct names *partitions, const struct smaller_terms *terms);

void smaller_requests_release(struct smaller_requests *found);

/* A user can ask for less in several respects. Each change measures the job by a size, such as its
 * number of nodes, and a smaller size fits more easily. An option that can only be dropped has size
 * 2, and size 1 once dropped. */

/* The job as it was asked for. */
struct change_basis {
    const struct job *job;
    const struct snapshot *snap;
    struct resolved_request resolved;
    int64_t all_memory_mib;            /* of the largest node, if the job wants all; otherwise 0 */
    const struct smaller_terms *terms; /* may be NULL */
    struct pool pool;                  /* for changed lists of GRES and of nodes */
};

struct request_change {
    const char *name;
    int64_t (*size)(const struct change_basis *basis);       /* 0 if the change does not apply */
    int64_t (*least_size)(const struct change_basis *basis); /* NULL for 1 */
    void (*apply)(struct job *job, int64_t size, struct change_basis *basis);
    bool is_resizing; /* placer_resize() is enough; otherwise a new placer is needed */

    /* Unless NULL: the size to propose, given the largest that fits at this moment. */
    int64_t (*with_margin)(const struct change_basis *basis, int64_t size);
};

extern const struct request_change request_changes[]; /* up to a change with no name */
extern const struct request_change request_change_all;

/* This turns the job into one that is yet to be submitted. The basis borrows the job. */
void change_basis_init(struct change_basis *basis, struct job *job, const struct snapshot *snap,
                       const char *partition);
void change_basis_release(struct change_basis *basis);

/* The job of the basis at another size. The result borrows from the basis. */
struct job request_change_apply(const struct request_change *change, int64_t size,
                                struct change_basis *basis);

#endif
