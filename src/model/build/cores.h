/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cores by their socket and their place on it, which is how Slurm's JSON names them. Only the
 * node's shape makes CPUs of those, and the nodes may be read after the jobs. */
#ifndef LML_MODEL_BUILD_CORES_H
#define LML_MODEL_BUILD_CORES_H

#include "model/node.h"

/* One number for both; NONE if no node has such a core. */
int cores_id(int64_t socket, int64_t core);

/* Give *held the CPUs of these cores, numbered as scontrol does. It is left as it is if the node's
 * shape is unknown, or has no room for them. */
void cores_put_cpus(struct pool *pool, const struct resources **held, const struct idset *cores,
                    const struct node *node);

#endif
