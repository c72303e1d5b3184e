/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The members of a filter that name nodes: hosts, partitions, states and switches. */
#ifndef LML_MODEL_FILTER_NODES_H
#define LML_MODEL_FILTER_NODES_H

#include "model/filter.h"

/* Set has_node and absent of the selection. Fails as filter_apply() does. */
int filter_nodes_mark(const struct filter *filter, const struct snapshot *snap,
                      struct selection *selection, struct error *err);

/* Clear has_node for all but these nodes. */
void filter_nodes_keep(const struct snapshot *snap, bool *has_node, const struct ints *nodes);

#endif
