/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Giving types to GPUs and other GRES that a source tells of without. Private to the model. */
#ifndef LML_MODEL_BUILD_GRES_TYPES_H
#define LML_MODEL_BUILD_GRES_TYPES_H

#include "model/store.h"

/* Give each that has none the node's type, where the node has only one of that name. */
void gres_types_name_plain(struct pool *pool, const struct resources **list,
                           const struct node *node);

/* The same for all allocations. On a node with several types of GPU, a job's get one of which the
 * node reports enough in use, if there is one. */
void gres_types_name_allocations(struct store *store);

/* For nodes that only jobs tell of, once those have grown to hold the jobs' GPUs: give the nodes
 * the types of GPU and the other GRES that their jobs hold. */
void gres_types_infer_nodes(struct store *store);

#endif
