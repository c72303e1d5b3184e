/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much of a resource some jobs hold on a node together. */
#ifndef LML_MODEL_HELD_H
#define LML_MODEL_HELD_H

#include "model/node.h"

/* A zeroed counter is ready. */
struct held_counter {
    const struct node *node;
    struct resource pattern;
    int64_t counted;       /* what is held without known ids, which overlaps with nothing */
    struct idranges units; /* the CPUs or GPUs that are held by id; see node_ids_per_unit() */
};

/* Start anew, for the resources that match pattern. */
void held_begin(struct held_counter *counter, const struct node *node,
                const struct resource *pattern);

/* Add what one job holds. */
void held_add(struct held_counter *counter, const struct resources *held);

/* A CPU or GPU that several jobs hold counts once, and a GPU counts if any share of that GPU is
 * held. Where jobs without ids share a node, the total may exceed what the node has. */
int64_t held_total(struct held_counter *counter);

/* held_begin(), held_add() for each of the node's jobs, and held_total(). */
int64_t held_on_node(struct held_counter *counter, const struct node *node,
                     const struct resource *pattern);

/* How much of what matches pattern some of the node's jobs hold. */
typedef int64_t held_count_fn(const struct node *node, const struct resource *pattern, void *arg);

/* Add to *list what count() gives for each of the node's resources. Each type is asked for first;
 * what remains of the count over all types is added without a type. For example, 3 GPUs of which 2
 * are known to be a100 make "gpu:1,gpu:a100:2". */
void held_add_by_type(struct pool *pool, const struct resources **list, const struct node *node,
                      held_count_fn *count, void *arg);

void held_release(struct held_counter *counter);

#endif
