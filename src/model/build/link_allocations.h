/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the host lists that jobs came with to an allocation for each job and node. Private to the
 * model. */
#ifndef LML_MODEL_BUILD_LINK_ALLOCATIONS_H
#define LML_MODEL_BUILD_LINK_ALLOCATIONS_H

#include <stdbool.h>

#include "model/store.h"

/* The records must be sorted, and groups has an entry for each job. With grow_nodes, the nodes'
 * sizes are unknown, and they grow to hold their jobs. */
void link_allocations(struct store *store, const struct allocation_groups *groups, bool grow_nodes);

#endif
