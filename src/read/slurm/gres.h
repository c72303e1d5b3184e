/* SPDX-License-Identifier: GPL-2.0-or-later */
/* GPUs in Slurm's descriptions of generic and trackable resources. Any text may be NULL. */
#ifndef LML_READ_SLURM_GRES_H
#define LML_READ_SLURM_GRES_H

#include <stdint.h>

#include "model/resource.h"
#include "util/error.h"

/* Count the GPUs in any spelling: "gpu:a100:4(S:0-1),mps:200", "gpu(CNT:2)", "gres:gpu:2",
 * "cpu=8,gres/gpu=2". */
int64_t gres_count(const char *text);

/* Put into *held what a job has on one node: "gpu:a100:2(IDX:0-1)" and the like. Returns -1 and
 * fills err if the indices are malformed. */
int gres_read_held(struct pool *pool, const struct resources **held, const char *text,
                   struct error *err);

/* A job's GPUs on all its nodes, from the first of these that tells of any. */
int64_t gres_count_job(const char *tres, const char *per_job, const char *per_node, int64_t nodes);

#endif
