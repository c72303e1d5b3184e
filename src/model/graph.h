/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches as a graph: several parents, several leaves to a host, several roots. */
#ifndef LML_MODEL_GRAPH_H
#define LML_MODEL_GRAPH_H

#include "model/snapshot.h"

/* For snapshot_finish(): turn the lists of switches and chips into indices and give the levels.
 * Returns -1 and fills err for an undefined child, a cycle, or too many levels. */
int graph_link(struct snapshot *snap, struct error *err);

void graph_release(struct netswitches *switches);

/* The indices of the switches, lowest level first and in natural order within one. */
struct ints graph_by_level(const struct netswitches *switches);

/* The graph that packets travel: the chips of a fabric if there are any, else the switches. */
const struct netswitches *graph_cabling(const struct snapshot *snap);

/* For each of node_count nodes, the switches it is cabled to. Free with ints_free_each(). */
struct ints *graph_uplinks(const struct netswitches *switches, int node_count);

/* Replace *below by the switches under top at any depth. seen is a mark for each switch, all
 * false before and after. */
void graph_switches_under(const struct netswitches *switches, int top, bool *seen,
                          struct ints *below);

/* Likewise for the nodes under top, in rising order. */
void graph_nodes_under(const struct netswitches *switches, int top, bool *seen, struct ints *nodes);

#endif
