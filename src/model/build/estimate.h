/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What jobs hold on each node, where the input gives only their totals. Private to the model. */
#ifndef LML_MODEL_BUILD_ESTIMATE_H
#define LML_MODEL_BUILD_ESTIMATE_H

#include <stdbool.h>

#include "model/store.h"

/* Give a count of CPUs, GPUs or memory to each allocation that lacks one. With grow_nodes, nodes
 * grow to hold their jobs. */
void estimate_allocations(struct store *store, enum resource_kind kind, bool grow_nodes);

#endif
