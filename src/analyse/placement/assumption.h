/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the input leaves something unknown, the engine runs twice: once assuming the worst for the
 * job, and once the best. A verdict holds only if both runs agree. */
#ifndef LML_ANALYSE_PLACEMENT_ASSUMPTION_H
#define LML_ANALYSE_PLACEMENT_ASSUMPTION_H

#include <stdbool.h>

/* caveats.c has a sentence for each but UNKNOWN_NETWORK, which unmodelled.c names. */
enum unknown {
    UNKNOWN_USE = 1 << 0,          /* whether something is in use */
    UNKNOWN_GPU_TYPES = 1 << 1,    /* of which type a GPU is */
    UNKNOWN_SHARES = 1 << 2,       /* on which GPUs the shards in use lie */
    UNKNOWN_MEMORY = 1 << 3,       /* whether Slurm allocates memory, and how much by default */
    UNKNOWN_SHARED_CPUS = 1 << 4,  /* whether CPUs in use can be oversubscribed */
    UNKNOWN_OWNER = 1 << 5,        /* whether a node is shared with just the right user or label */
    UNKNOWN_RESERVATION = 1 << 6,  /* how much of a node is reserved, when, or for whom */
    UNKNOWN_NODE_RANGE = 1 << 7,   /* whether the job asked for the most nodes that Slurm shows */
    UNKNOWN_REQUEST = 1 << 8,      /* what the job asked for at all */
    UNKNOWN_NETWORK = 1 << 9,      /* by which topology Slurm places the job */
    UNKNOWN_LICENSES = 1 << 10,    /* whether the job's licences are free */
    UNKNOWN_CPU_LIMIT = 1 << 11,   /* whose CPUs count against MaxCPUsPerNode */
    UNKNOWN_SEARCH = 1 << 12,      /* there were too many combinations of nodes to try */
    UNKNOWN_SOCKETS = 1 << 13,     /* on which sockets some CPUs in use are */
    UNKNOWN_GPU_SOCKETS = 1 << 14, /* on which socket each GPU is */
    UNKNOWN_SEGMENT = 1 << 15,     /* the --segment of a waiting job */
    UNKNOWN_OUTSIDE_BLOCKS = 1 << 16, /* whether the job will ever get nodes that are in no block */
    UNKNOWN_LIFTED_LIMIT = 1 << 17,   /* whether a limit of the partition binds the job */
    UNKNOWN_CLOUD_NODES = 1 << 18,    /* what the nodes are like that Slurm hides */
    UNKNOWN_SETTINGS = 1 << 19,       /* what a setting of a node or of a reservation does */
    UNKNOWN_EXCLUSIVITY = 1 << 20,    /* whether the job is exclusive, or just a partition */
    UNKNOWN_ALL_MEMORY = 1 << 21,     /* whether a waiting job has asked for --mem=0 */
    UNKNOWN_THREADS = 1 << 22,        /* how many CPUs of a node with threads the job can use */

    /* These bear only on whether the job starts, and not on room. */
    UNKNOWN_RANK = 1 << 23,        /* whether a job with a plan is ahead of this job */
    UNKNOWN_HIDDEN_PLAN = 1 << 24, /* what backfill has planned for jobs that are not shown */
    UNKNOWN_MORE_PLANS = 1 << 25,  /* the plans of a job that shows only one of several */
    UNKNOWN_NO_PLAN = 1 << 26,     /* which nodes a job ahead will take, as it has no plan yet */
    UNKNOWN_DEPTH = 1 << 27,       /* whether backfill gets as far as this job */
    UNKNOWN_TIME_MIN = 1 << 28,    /* how far --time-min lets the job shrink */
    UNKNOWN_VICTIMS = 1 << 29,     /* which jobs the job could preempt */
    UNKNOWN_TRES = 1 << 30         /* what the job counts against a limit, by the nodes it gets */
};

/* Sets of unknowns, for which to assume the best. */
#define ASSUME_WORST 0U
#define ASSUME_BEST (~0U)

struct assumption {
    unsigned best;     /* the unknowns for which the best is assumed */
    unsigned unknowns; /* the unknowns that have mattered so far */
};

/* Note that an unknown has mattered, and say whether to assume the best for the job. */
static inline bool assume_best(struct assumption *assumption, enum unknown unknown)
{
    assumption->unknowns |= unknown;
    return assumption->best & unknown;
}

#endif
