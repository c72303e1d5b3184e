/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much of a job one node can take. This follows Slurm's select/cons_tres. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_FIT_H
#define LML_ANALYSE_PLACEMENT_NODE_FIT_H

#include "analyse/placement/node_avail.h"

/* Why a job cannot have a node, or cannot run although it could have some. A node is counted under
 * the first cause that applies. */
enum cause {
    CAUSE_NONE,

    /* of one node */
    CAUSE_PARTITION,
    CAUSE_EXCLUDED,
    CAUSE_STATE,
    CAUSE_RESERVATION,
    CAUSE_FEATURE,
    CAUSE_GPU_TYPE,
    CAUSE_GPUS,
    CAUSE_GRES,
    CAUSE_SHARING,
    CAUSE_CPUS,
    CAUSE_MEMORY,
    CAUSE_PLANNED,

    /* of the job as a whole */
    CAUSE_LIMIT,
    CAUSE_LICENSES,
    CAUSE_NODES,
    CAUSE_SWITCHES,
    CAUSE_COUNT
};

/* Neither amount is above what the whole job needs. */
struct node_fit {
    enum cause cause; /* CAUSE_NONE if the node can take a part of the job */
    int tasks, gpus;
};

struct node_fit node_fit_of(const struct resolved_request *resolved, const struct node *node,
                            const struct node_avail *avail);

/* The fewest of a GRES, and of CPUs, that a node must give. */
int64_t node_fit_least_gres(const struct resolved_request *resolved, const struct gres_need *need);
int64_t node_fit_least_cpus(const struct resolved_request *resolved);

#endif
