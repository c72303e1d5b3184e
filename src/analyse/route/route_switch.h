/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How Slurm sorts a list of hosts into branches by their switches (RouteTree). */
#ifndef LML_ANALYSE_ROUTE_ROUTE_SWITCH_H
#define LML_ANALYSE_ROUTE_ROUTE_SWITCH_H

#include "model/network.h"

struct route_switch;

/* The result borrows network. A lone leaf is one that no switch joins to the list's other hosts. */
struct route_switch *route_switch_create(const struct network *network, bool lone_leaf_forwards);
void route_switch_destroy(struct route_switch *router); /* accepts NULL */

/* Whether the count nodes are all on the same leaf and on no other. Slurm cuts those by width. */
bool route_switch_is_one_leaf(const struct route_switch *router, const int *nodes, int count);

/* For each of the count nodes, the number of its branch. The caller frees the array. */
int *route_switch_branches(struct route_switch *router, const int *nodes, int count);

#endif
