/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Squaring what jobs hold with what nodes say is in use. Private to the model. */
#ifndef LML_MODEL_RECONCILE_H
#define LML_MODEL_RECONCILE_H

#include <stdbool.h>

#include "model/store.h"

/* For one kind of resource, estimate the counts that allocations lack, and put what no job
 * explains down to hidden ones. With grow_nodes, nodes grow to hold their jobs. */
void reconcile(struct store *store, enum resource_kind kind, bool grow_nodes);

#endif
