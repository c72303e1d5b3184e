/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Network distance: the switches on the shortest path between two nodes. Each level of
 * aggregated blocks counts as a level of switches. */
#ifndef LML_ANALYSE_NETWORK_HOPS_H
#define LML_ANALYSE_NETWORK_HOPS_H

#include "model/snapshot.h"

struct hops;

/* Borrows snap. */
struct hops *hops_create(const struct snapshot *snap);
void hops_destroy(struct hops *hops); /* accepts NULL */

/* 0 from a node to itself, 1 on the same leaf, -1 if there is no path. Asking with the same
 * from, or one on the same leaf, again is cheap. */
int hops_between(struct hops *hops, int from, int to);

#endif
