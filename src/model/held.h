/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much of a resource some jobs hold on a node together. */
#ifndef LML_MODEL_HELD_H
#define LML_MODEL_HELD_H

#include "model/node.h"

/* A zeroed one is ready. */
struct held_counter {
    const struct node *node;
    struct resource pattern;
    int64_t counted;       /* what is held without known ids, which overlaps with nothing */
    struct idranges units; /* the rest */
};

/* Start anew, for the resources that match pattern. */
void held_begin(struct held_counter *counter, const struct node *node,
                const struct resource *pattern);

/* Add what one job holds. */
void held_add(struct held_counter *counter, const struct resources *held);

/* What several jobs hold counts once, and a GPU counts if any share of it is held. This may
 * exceed what the node has, where jobs without ids share it. */
int64_t held_total(struct held_counter *counter);

/* All three steps, for all of the node's jobs. */
int64_t held_on_node(struct held_counter *counter, const struct node *node,
                     const struct resource *pattern);

void held_release(struct held_counter *counter);

#endif
