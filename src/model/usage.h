/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reconciling what jobs hold with what nodes say is in use. */
#ifndef LML_MODEL_USAGE_H
#define LML_MODEL_USAGE_H

#include <stdbool.h>

#include "model/snapshot.h"

/* For alloc_link(): estimate the counts that shares leave open, put what no job explains down
 * to hidden ones, and derive each node's condition. With size_nodes, nodes grow to hold their
 * jobs. */
void usage_settle(struct snapshot *snap, bool size_nodes);

/* How many of its node's CPUs a share holds. */
int usage_cpus(const struct snapshot *snap, const struct share *share);

/* How many of Slurm's CPU ids make one CPU of this node. That is 1, unless it has threads but
 * is configured with a CPU for each core: Slurm numbers the threads even then. */
int usage_ids_per_cpu(const struct node *node);

#endif
