/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which nodes a job may have at some time, whether there is room on them or not. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_ACCESS_H
#define LML_ANALYSE_PLACEMENT_NODE_ACCESS_H

#include "analyse/placement/cause.h"
#include "analyse/placement/needs.h"
#include "analyse/placement/node_reservations.h"

/* The flags that a reservation puts on a node. */
#define RESERVED_FLAGS (NODE_FLAG_RESERVED | NODE_FLAG_MAINTENANCE)

/* In place of a number of seconds from now: a time when every node is in service, and no
 * reservation is in the way. */
#define WHEN_IDLE INT64_MAX

/* Set the cause of each of the nodes, in their order, to CAUSE_STATE, CAUSE_RESERVATION or
 * CAUSE_NONE. At any time but now, completing jobs count as cleaned up. */
void node_access_find(enum cause *causes, const struct ints *nodes, const struct snapshot *snap,
                      const struct node_reservations *reservations_of, const struct needs *needs,
                      int64_t delay_s, struct outlook *outlook);

/* Whether a job of limit_s that starts after delay_s would run into the reservation. */
bool reservation_is_in_the_way(const struct reservation *reservation, const struct snapshot *snap,
                               int64_t delay_s, int64_t limit_s);

#endif
