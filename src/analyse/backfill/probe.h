/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Private to this folder: a made-up job, and the largest size at which the job starts now. The
 * placer and the queue judge each size, as they do for "fit". */
#ifndef LML_ANALYSE_BACKFILL_PROBE_H
#define LML_ANALYSE_BACKFILL_PROBE_H

#include "analyse/policy/queue.h"

enum probe_kind {
    PROBE_CPUS,
    PROBE_WHOLE_NODES,
    PROBE_GPUS, /* last, as a partition without GPUs has no such probe */
    PROBE_KIND_COUNT
};

/* What the probes of one partition share. */
struct probe_terms {
    struct scopes *scopes;
    struct timeline *timeline;
    struct queue *queue;
    struct job job; /* with a partition, and without a size or a time limit */
    unsigned assumed_best;
};

/* A node with room for the job, and the most CPUs or GPUs that the node can give. */
struct node_offer {
    int node;
    int amount;
};

/* Callers may read the members up to "private". */
struct probe {
    struct placer *placer;
    struct VEC_OF(struct node_offer) offers; /* for the present time limit */

    /* private */
    enum probe_kind kind;
    struct queue *queue;
    struct job_request request;
    struct pool pool;
    int64_t least_nodes, most_nodes; /* by the partition */
    int64_t node_count;              /* while the amount is sought */
};

/* The job starts at its smallest, with a time limit of a minute. This puts the plans of the jobs
 * ahead on the timeline, which are the same for each kind. */
struct probe *probe_create(const struct probe_terms *terms, enum probe_kind kind);
void probe_destroy(struct probe *probe); /* accepts NULL */

struct probe_size {
    int64_t nodes, amount; /* 0 if no job starts */
    int leaf;              /* the leaf or block with the most offers; -1 if no job starts there */
    int64_t leaf_nodes;
};

/* The most nodes that the job gets for so long, and the most CPUs or GPUs on so many nodes. No call
 * may have a shorter limit than the call before. The job is left at that size. */
struct probe_size probe_find_largest(struct probe *probe, int64_t limit_s);

#endif
