/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job counts for in Slurm's trackable resources. Limits and priorities go by that. */
#ifndef LML_ANALYSE_POLICY_TRES_USE_H
#define LML_ANALYSE_POLICY_TRES_USE_H

#include "analyse/placement/placer.h"
#include "util/bounds.h"

struct tres_use {
    const struct snapshot *snap;
    const struct partition *partition; /* for the weights of billing; may be NULL */
    int64_t node_count;
    const struct resources *total;
    struct allocations allocations; /* if there are any, they have the GRES in place of total */
    const char *licenses;
};

struct tres_use tres_use_of_running(const struct snapshot *snap, const struct job *job);

/* What the placer's job would get on nodes like those of the placement. Where that depends on
 * which nodes Slurm picks, the placer's assumption decides. The result borrows from pool. */
struct tres_use tres_use_of_placed(struct pool *pool, struct placer *placer,
                                   const struct placement *placement);

/* What Slurm counts for a job before it has picked any nodes. */
struct tres_use tres_use_of_request(struct pool *pool, const struct snapshot *snap,
                                    const struct resolved_request *resolved);

/* name is as in struct tres. */
int64_t tres_use_count(const struct tres_use *use, const char *name);

/* How much the nodes have together. NONE for a TRES that nodes do not have, such as billing. */
int64_t tres_count_on_nodes(const struct snapshot *snap, const struct ints *nodes,
                            const char *name);

struct tres_weight {
    char name[MAX_NAME_BYTES + 1]; /* as in struct tres */
    double weight;                 /* of one; for memory, of a MiB */
};

/* Read the next item of a list such as "CPU=1.0,Mem=0.25G,GRES/gpu=8", and step over it. Returns
 * false at the end. The list may be NULL. */
bool tres_weight_next(const char **list, struct tres_weight *item);

#endif
