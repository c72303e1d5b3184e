/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The spare cells of nodes: the CPUs and GPUs that no job holds. */
#ifndef LML_ANALYSE_LAYOUT_SPARE_H
#define LML_ANALYSE_LAYOUT_SPARE_H

#include "analyse/layout/scheme.h"
#include "analyse/usage/usage.h"

struct spare {
    /* The first of free, stranded, unknown and unavailable that applies to a cell of the node.
     * PART_USED if jobs hold every cell. */
    enum amount_part part;
    bool has_other_parts;                /* such as cores for the system, beside free ones */
    bool may_have_cpus, may_have_memory; /* left for jobs, if only stranded */

    /* How much of the node is in that part. */
    int64_t cpus, gpus, memory_mib;

    /* The nodes that are described together, as a list of indices that ends in NONE. Until
     * spares_join() is called, each node is alone. */
    int first, next;
};

struct spares {
    struct spare *of_node;
    struct amounts cpus, gpus; /* of the whole cluster */
};

/* The caller releases the result. */
struct spares spares_find(const struct snapshot *snap);
void spares_release(struct spares *spares);

/* In box and in each box below it, join the nodes that are up and have the same part. */
void spares_join(struct spares *spares, const struct snapshot *snap, const struct scheme_item *box);

/* Why the cells are not free, such as "no CPU is left". NULL for free cells, and for a node that
 * has no spare cell or is not up. */
const char *spare_cause(const struct spare *spare, const struct node *node);

#endif
