/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The syntax of Slurm's lists of generic resources, in every release's spelling:
 * "gpu:a100:4(S:0-1),mps:200", "gpu:(null):3(IDX:0-2)", "gpu(CNT:2)", "shard:3(3/4,0/4)",
 * "gres:gpu:2", "cpu=8,gres/gpu:a100=2". */
#ifndef LML_READ_SLURM_GRES_ENTRY_H
#define LML_READ_SLURM_GRES_ENTRY_H

#include <stdbool.h>

#include "model/resource.h"

struct gres_entry {
    struct resource resource; /* without ids; its count is 1 where the entry states none */
    bool states_count;
    bool has_prefix;    /* "gres/" or "gres:", which sets GRES apart in a list of TRES */
    const char *ids;    /* the text behind "(IDX:"; NULL if no index follows */
    const char *shares; /* the text behind "(" in "(3/4,0/4)", which has a part for each GPU */
};

/* Read the entry at *text, and step over it. Returns false at the end, and for NULL. */
bool gres_entry_next(const char **text, struct gres_entry *entry, struct pool *pool);

#endif
