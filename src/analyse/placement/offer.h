/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much of a job one node can take. This follows Slurm's cons_tres selector. */
#ifndef LML_ANALYSE_PLACEMENT_OFFER_H
#define LML_ANALYSE_PLACEMENT_OFFER_H

#include "analyse/placement/cause.h"
#include "analyse/placement/room.h"

/* Neither amount is above what the job's extent needs. */
struct offer {
    enum cause cause; /* CAUSE_NONE if the node can take its part */
    int tasks, gpus;
};

struct offer offer_of(const struct needs *needs, const struct node *node, const struct room *room);

/* The fewest of a GRES, and of CPUs, that a node must give. */
int64_t offer_least_gres(const struct needs *needs, const struct gres_need *need);
int64_t offer_least_cpus(const struct needs *needs);

#endif
