/* SPDX-License-Identifier: GPL-2.0-or-later */
/* GPUs and other GRES in Slurm's descriptions of generic and trackable resources. Any text may be
 * NULL. */
#ifndef LML_READ_SLURM_GRES_H
#define LML_READ_SLURM_GRES_H

#include <stdbool.h>

#include "model/resource.h"
#include "util/error.h"

/* One entry of a list of generic resources, in any release's spelling:
 * "gpu:a100:4(S:0-1),mps:200", "gpu:(null):3(IDX:0-2)", "gpu(CNT:2)", "shard:3(3/4,0/4)",
 * "gres:gpu:2", "cpu=8,gres/gpu:a100=2". */
struct gres_entry {
    struct resource resource; /* without ids; the count is 1 if the entry states none */
    bool states_count;
    bool has_prefix;     /* "gres/" or "gres:", which sets GRES apart in a list of TRES */
    const char *ids;     /* the text behind "(IDX:"; NULL if no index follows */
    const char *sockets; /* the text behind "(S:" */
    const char *shares;  /* the text behind "(" in "(3/4,0/4)", which has a part for each GPU */
};

/* Read the entry at *text, and step over it. Returns false at the end, and for NULL. */
bool gres_entry_next(const char **text, struct gres_entry *entry, struct pool *pool);

/* The counts in a node's Gres, or in a job's TresPerNode, TresPerTask and the like. */
const struct resources *gres_parse(struct pool *pool, const char *text);

/* The sockets of the GPUs in a node's Gres, as in struct node. */
const char *gres_parse_sockets(struct pool *pool, const char *text);

/* The GRES in a list of TRES, where "gres/gpu=4" is the sum over all types. */
const struct resources *gres_parse_tres(struct pool *pool, const char *text);

/* A node's GresUsed. A GPU counts as used if any of its shards or MPS shares is in use.
 * *gpus_are_known says whether the text told which GPUs those are. */
const struct resources *gres_parse_used(struct pool *pool, const char *text, bool *gpus_are_known);

/* Put into *held what a job has on one node, such as "gpu:a100:2(IDX:0-1)". *held then always lists
 * GPUs, if only with a count of 0. Returns -1 and fills err if the indices are malformed. */
int gres_read_held(struct pool *pool, const struct resources **held, const char *text,
                   struct error *err);

/* What follows "NAME=" in a list of TRES; NULL if the list has no such entry. */
const char *tres_value(const char *text, const char *name);

#endif
