/* SPDX-License-Identifier: GPL-2.0-or-later */
/* GPUs in Slurm's descriptions of generic and trackable resources. */
#ifndef LML_READ_SLURM_GRES_H
#define LML_READ_SLURM_GRES_H

#include <stdint.h>

#include "util/strbuf.h"

/* Count the GPUs in any spelling: "gpu:a100:4(S:0-1),mps:200", "gpu(CNT:2)", "gres:gpu:2",
 * "cpu=8,gres/gpu=2". text may be NULL. */
int64_t gres_count(const char *text);

/* Replace out by the GPUS of model/alloc.h that "gpu:a100:2(IDX:0-1)" and the like mean. */
void gres_hold(struct strbuf *out, const char *text);

/* A job's GPUs from what is known of its request; any of the texts may be NULL. */
int64_t gres_count_job(const char *tres, const char *per_job, const char *per_node, int64_t nodes);

#endif
