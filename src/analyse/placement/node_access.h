/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which nodes a job may have at some time, whether or not the nodes have room. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_ACCESS_H
#define LML_ANALYSE_PLACEMENT_NODE_ACCESS_H

#include "analyse/placement/node_fit.h"
#include "analyse/placement/resolved_request.h"
#include "analyse/placement/timeline.h"

/* The flags that a reservation puts on a node. */
#define RESERVED_FLAGS (NODE_FLAG_RESERVED | NODE_FLAG_MAINTENANCE)

/* For each of the nodes, set its element of causes to CAUSE_STATE, CAUSE_RESERVATION,
 * CAUSE_UNMODELLED, CAUSE_PLANNED or CAUSE_NONE. At any time but now, completing jobs count as
 * cleaned up. */
void node_access_find(enum cause *causes, const struct ints *nodes, const struct timeline *timeline,
                      const struct resolved_request *resolved, int64_t delay_s,
                      struct assumption *assumption);

#endif
