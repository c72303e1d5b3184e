/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tree along which Slurm forwards a message. A sender cuts its list of hosts into branches.
 * The first host of each gets the message, and is in turn the sender for the rest of it. */
#ifndef LML_ANALYSE_ROUTE_ROUTE_FORWARD_H
#define LML_ANALYSE_ROUTE_ROUTE_FORWARD_H

#include "analyse/route/route_rules.h"

/* nodes are in Slurm's order, and a node's rank is its position there. For each rank, set
 * parents[rank] to the rank that it gets the message from, or to -1 for the first sender. */
void route_forward(const struct snapshot *snap, const struct route_rules *rules,
                   const struct ints *nodes, int *parents);

#endif
