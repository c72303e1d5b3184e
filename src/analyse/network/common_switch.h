/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The lowest switches above all of some nodes. This asks the graph, since a spanning tree may
 * lack the parent that two leaves have in common. */
#ifndef LML_ANALYSE_NETWORK_COMMON_SWITCH_H
#define LML_ANALYSE_NETWORK_COMMON_SWITCH_H

#include "model/network.h"

struct common_switch_search;

/* One serves any number of questions. Borrows network. */
struct common_switch_search *common_switch_search_create(const struct network *network);
void common_switch_search_destroy(struct common_switch_search *search);

/* Replace *lowest by the switches of the lowest level that have all these distinct nodes under
 * them, in rising order. There may be none. */
void common_switch_find(struct common_switch_search *search, const struct ints *nodes,
                        struct ints *lowest);

#endif
