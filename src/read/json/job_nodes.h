/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job holds on each of its nodes, from the job_resources of Slurm's JSON. */
#ifndef LML_READ_JSON_JOB_NODES_H
#define LML_READ_JSON_JOB_NODES_H

#include <jansson.h>

#include "model/allocation.h"
#include "model/pool.h"

/* Add the group for one element of "allocation", or of "allocated_nodes" as it was up to v0.0.40.
 * Returns -1 and fills err if it is malformed, or one too many. */
int job_nodes_add(struct allocation_groups *groups, json_t *node, struct pool *pool,
                  struct error *err);

/* Add the job's gres_detail, which has an entry for each of the groups, or none at all. */
int job_nodes_add_gres(struct allocation_groups *groups, json_t *gres_detail, struct pool *pool,
                       struct error *err);

#endif
