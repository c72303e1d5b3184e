/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which nodes a job may have at some time, whether there is room on them or not. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_ACCESS_H
#define LML_ANALYSE_PLACEMENT_NODE_ACCESS_H

#include "analyse/placement/cause.h"
#include "analyse/placement/constraint.h"
#include "analyse/placement/needs.h"

/* The flags that a reservation puts on a node. */
#define RESERVED_FLAGS (NODE_FLAG_RESERVED | NODE_FLAG_MAINTENANCE)

/* In place of a number of seconds from now: a time when every node is in service, and no
 * reservation is in the way. */
#define WHEN_IDLE INT64_MAX

/* Set each node's cause to one from CAUSE_PARTITION to CAUSE_FEATURE, or to CAUSE_NONE. members
 * are the nodes of the partition. At any time but now, completing jobs count as cleaned up. */
void node_access_find(enum cause *causes, const struct snapshot *snap, const struct needs *needs,
                      const bool *members, const struct constraint *constraint, int64_t delay_s,
                      struct outlook *outlook);

/* Whether a job of limit_s that starts after delay_s would run into the reservation. */
bool reservation_is_in_the_way(const struct reservation *reservation, const struct snapshot *snap,
                               int64_t delay_s, int64_t limit_s);

#endif
