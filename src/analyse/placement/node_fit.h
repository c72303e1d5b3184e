/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much of a job one node can take. This follows Slurm's select/cons_tres. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_FIT_H
#define LML_ANALYSE_PLACEMENT_NODE_FIT_H

#include "analyse/placement/node_avail.h"

/* Neither amount is above what the whole job needs. */
struct node_fit {
    enum cause cause; /* CAUSE_NONE if the node can take a part of the job */
    int tasks, gpus;
    bool is_short_of_memory; /* the CPUs would take more tasks */
};

struct node_fit node_fit_of(const struct resolved_request *resolved, const struct node *node,
                            const struct node_avail *avail);

/* The fewest of a GRES, and of CPUs, that a node must give. */
int64_t node_fit_least_gres(const struct resolved_request *resolved, const struct gres_need *need);
int64_t node_fit_least_cpus(const struct resolved_request *resolved);

#endif
