/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What jobs hold on nodes. */
#ifndef LML_MODEL_ALLOCATION_H
#define LML_MODEL_ALLOCATION_H

#include "model/resource.h"
#include "util/vec.h"

/* What one job holds on one node. CPUs and GPUs are always listed, if only with a count of 0. The
 * ids of CPUs are Slurm's, which may be more than their count: see node_ids_per_unit(). */
struct allocation {
    int job, node; /* indices in the snapshot */
    const struct resources *resources;
};

struct allocations ARRAY_OF(struct allocation);

/* An allocation as a reader finds it: the same resources on each host of a list. A later group
 * adds its kinds to those of an earlier one. Of a kind that none lists, the builder estimates the
 * count. */
struct allocation_group {
    const char *hosts; /* NULL for all of the job's */
    const struct resources *resources;
    const struct idset *cores; /* of a single host, in place of CPU ids: see cores_id(); or NULL */
};

struct allocation_groups VEC_OF(struct allocation_group);

#endif
