/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reservations of each node. Their host lists are expanded once for all partitions and times.
 */
#ifndef LML_ANALYSE_PLACEMENT_NODE_RESERVATIONS_H
#define LML_ANALYSE_PLACEMENT_NODE_RESERVATIONS_H

#include "model/snapshot.h"

struct node_reservation {
    int reservation; /* an index in the snapshot */
    bool is_partial; /* it has only some of the node's cores */
};

/* Those of one node, in rising order. */
struct node_reservations VEC_OF(struct node_reservation);

/* An array with the reservations of each node. */
struct node_reservations *node_reservations_find(const struct snapshot *snap);
void node_reservations_free(struct node_reservations *of_node, const struct snapshot *snap);

/* For each reservation, whether it has any of these nodes. The caller frees the array. */
bool *node_reservations_on(const struct node_reservations *of_node, const struct snapshot *snap,
                           const struct ints *nodes);

#endif
