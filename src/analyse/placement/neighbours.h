/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the other jobs on a node, or in its block, keep a job from the node or from its CPUs. */
#ifndef LML_ANALYSE_PLACEMENT_NEIGHBOURS_H
#define LML_ANALYSE_PLACEMENT_NEIGHBOURS_H

#include "analyse/placement/node_avail.h"

/* CAUSE_SHARING, CAUSE_OVERSUBSCRIPTION or CAUSE_BLOCK, if the job may not join the other jobs
 * whatever room is left; else CAUSE_NONE. */
enum cause neighbours_bar_job(struct avail_finder *finder, const struct resolved_request *resolved,
                              const struct node *node);

/* --- node_cpus.c */

/* Fill in what avail has of CPUs, for a node whose use is known. avail's GRES must be filled in. */
void node_cpus_find(struct node_avail *avail, struct avail_finder *finder,
                    const struct resolved_request *resolved, const struct node *node);

/* Whether a partition whose jobs share CPUs is sure to have a row without any job. members are its
 * nodes. */
bool node_cpus_leave_empty_row(struct avail_finder *finder, const struct resolved_request *resolved,
                               const struct ints *members);

#endif
