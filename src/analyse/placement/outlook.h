/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an input leaves open is settled twice: once against the job, and once for it. An answer
 * holds only if both agree. */
#ifndef LML_ANALYSE_PLACEMENT_OUTLOOK_H
#define LML_ANALYSE_PLACEMENT_OUTLOOK_H

#include <stdbool.h>

/* caveats.c has a sentence for each. It tells of DOUBT_NETWORK among what is not modelled. */
enum doubt {
    DOUBT_USE = 1 << 0,         /* whether something is in use */
    DOUBT_GPU_TYPES = 1 << 1,   /* of which type a GPU is */
    DOUBT_SHARES = 1 << 2,      /* on which GPUs the shards in use lie */
    DOUBT_MEMORY = 1 << 3,      /* whether Slurm allocates memory, and how much by default */
    DOUBT_SHARED_CPUS = 1 << 4, /* whether CPUs in use can be oversubscribed */
    DOUBT_OWNER = 1 << 5,       /* whether a node is shared with just the right user or label */
    DOUBT_RESERVATION = 1 << 6, /* how much of a node is reserved, when, or for whom */
    DOUBT_NODE_RANGE = 1 << 7,  /* whether the job asked for the most nodes that Slurm shows */
    DOUBT_REQUEST = 1 << 8,     /* what the job asked for at all */
    DOUBT_NETWORK = 1 << 9,     /* by which topology Slurm places it */
    DOUBT_LICENSES = 1 << 10,   /* whether its licences are free */
    DOUBT_CPU_LIMIT = 1 << 11,  /* whose CPUs count against MaxCPUsPerNode */
    DOUBT_SEARCH = 1 << 12      /* there were too many ways to combine nodes to try them all */
};

struct outlook {
    bool is_hopeful;
    unsigned doubts; /* those that have come up */
};

/* Note a doubt, and say whether to settle it for the job. */
static inline bool outlook_hopes(struct outlook *outlook, enum doubt doubt)
{
    outlook->doubts |= doubt;
    return outlook->is_hopeful;
}

#endif
