/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What rules a job out in a partition, whatever the partition's nodes are doing. */
#ifndef LML_ANALYSE_PLACEMENT_LIMITS_H
#define LML_ANALYSE_PLACEMENT_LIMITS_H

#include "analyse/placement/resolved_request.h"

/* Returns -1 and fills why with a sentence if the request breaks a limit of the partition, or
 * contradicts itself. */
int limits_check(const struct resolved_request *resolved, const struct snapshot *snap,
                 struct error *why);

/* Whether the partition starts jobs at present. */
bool limits_partition_is_up(const struct partition *partition);

#endif
