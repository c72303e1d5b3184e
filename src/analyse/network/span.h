/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How many leaves a set of nodes spans: the fewest that cover it. Where each host is on one leaf,
 * those are simply its leaves. */
#ifndef LML_ANALYSE_NETWORK_SPAN_H
#define LML_ANALYSE_NETWORK_SPAN_H

#include "model/network.h"

/* Nodes on no switch count for nothing. Where leaves overlap in so many ways that the search would
 * take long, this is the fewest that it found. */
int span_count_leaves(const struct network *network, const struct ints *nodes);

#endif
