/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the lists that switches came with to the graph. Private to the model. */
#ifndef LML_MODEL_BUILD_LINK_NETWORK_H
#define LML_MODEL_BUILD_LINK_NETWORK_H

#include "model/store.h"
#include "util/error.h"

/* Link the sorted switches, physical ones too, to one another and to the nodes, and give their
 * lists one spelling. Returns -1 and fills err for an undefined child, a cycle, or too many
 * levels. */
int link_network(struct store *store, struct error *err);

#endif
