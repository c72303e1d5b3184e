/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the cables that readers gave to those of a snapshot. Private to the model. */
#ifndef LML_MODEL_BUILD_LINK_CABLES_H
#define LML_MODEL_BUILD_LINK_CABLES_H

#include "model/store.h"
#include "util/error.h"

/* Add a copy, with its text in the pool. */
void link_cables_add(struct store *store, const struct cable *cable);

/* Link them to the sorted switches and nodes, put them in order, and merge repeats. Returns -1 and
 * fills err for a cable to an undefined switch. */
int link_cables(struct store *store, struct error *err);

#endif
