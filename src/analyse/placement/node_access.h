/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which nodes a job may have at some time, whether or not the nodes have room. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_ACCESS_H
#define LML_ANALYSE_PLACEMENT_NODE_ACCESS_H

#include "analyse/placement/node_fit.h"
#include "analyse/placement/resolved_request.h"
#include "model/snapshot.h"

struct node_reservation {
    int reservation; /* an index in the snapshot */
    bool is_partial; /* the reservation has only some of the node's cores */
};

/* The reservations of one node, in rising order. */
struct node_reservations VEC_OF(struct node_reservation);

/* An array with the reservations of each node. Finding them once serves all partitions and times.
 */
struct node_reservations *node_reservations_find(const struct snapshot *snap);
void node_reservations_free(struct node_reservations *of_node, const struct snapshot *snap);

/* For each reservation, whether the reservation has any of these nodes. The caller frees the
 * array. */
bool *node_reservations_on(const struct node_reservations *of_node, const struct snapshot *snap,
                           const struct ints *nodes);

/* The flags that a reservation puts on a node. */
#define RESERVED_FLAGS (NODE_FLAG_RESERVED | NODE_FLAG_MAINTENANCE)

/* In place of a number of seconds from now: a time when every node is in service, and no
 * reservation is in the way. */
#define WHEN_IDLE INT64_MAX

/* For each of the nodes, set its element of causes to CAUSE_STATE, CAUSE_RESERVATION or CAUSE_NONE.
 * At any time but now, completing jobs count as cleaned up. */
void node_access_find(enum cause *causes, const struct ints *nodes, const struct snapshot *snap,
                      const struct node_reservations *reservations_of,
                      const struct resolved_request *resolved, int64_t delay_s,
                      struct assumption *assumption);

/* Whether a job of limit_s that starts after delay_s would run into the reservation. */
bool reservation_is_in_the_way(const struct reservation *reservation, const struct snapshot *snap,
                               int64_t delay_s, int64_t limit_s);

#endif
