/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Squaring what jobs hold with what nodes say is in use. Private to the model. */
#ifndef LML_MODEL_BUILD_RECONCILE_H
#define LML_MODEL_BUILD_RECONCILE_H

#include <stdbool.h>

#include "model/store.h"

/* Estimate what allocations lack, put what no job explains down to hidden ones, and find out of
 * which resources the use stays unknown. With grow_nodes, nodes grow to hold their jobs. */
void reconcile(struct store *store, bool grow_nodes);

#endif
