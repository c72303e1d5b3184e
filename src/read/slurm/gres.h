/* SPDX-License-Identifier: GPL-2.0-or-later */
/* GPUs and other GRES in Slurm's descriptions of generic and trackable resources. Any text may be
 * NULL. */
#ifndef LML_READ_SLURM_GRES_H
#define LML_READ_SLURM_GRES_H

#include <stdint.h>

#include "model/resource.h"
#include "util/error.h"

/* The counts in a node's Gres, or in a job's TresPerNode and its kin. */
const struct resources *gres_parse(struct pool *pool, const char *text);

/* The GRES in a list of TRES, where "gres/gpu=4" is the sum over all types. */
const struct resources *gres_parse_tres(struct pool *pool, const char *text);

/* A node's GresUsed. GPUs of which shares are in use count as used. *gpus_are_known says whether
 * the text told which those are. */
const struct resources *gres_parse_used(struct pool *pool, const char *text, bool *gpus_are_known);

/* Put into *held what a job has on one node: "gpu:a100:2(IDX:0-1)" and the like. It then lists
 * GPUs, if only with a count of 0. Returns -1 and fills err if the indices are malformed. */
int gres_read_held(struct pool *pool, const struct resources **held, const char *text,
                   struct error *err);

/* What follows "NAME=" in a list of TRES; NULL if it has no such entry. */
const char *tres_value(const char *text, const char *name);

#endif
