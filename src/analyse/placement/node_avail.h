/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a node has available for one job, from some time on the timeline. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_AVAIL_H
#define LML_ANALYSE_PLACEMENT_NODE_AVAIL_H

#include "analyse/placement/effort.h"
#include "analyse/placement/resolved_request.h"
#include "analyse/placement/timeline.h"
#include "model/held.h"

struct node_avail {
    int64_t cpus;
    int64_t partition_cpus; /* the CPUs in use that count against MaxCPUsPerNode */
    int64_t mib;
    int64_t gres[MAX_GRES_NEEDS]; /* in the order of the resolved request */

    bool has_running_job, has_memory_in_use, has_gres_in_use;
    bool is_barred;    /* by --exclusive=user or =mcs, of this job or of a job on the node */
    bool has_lost_job; /* some job on the node has freed resources */
};

/* The state of the cluster in which to look. */
struct avail_finder {
    const struct snapshot *snap;
    const struct timeline *timeline;
    int64_t time_s; /* the jobs that end by then are gone; at WHEN_IDLE, hidden jobs too */
    struct assumption *assumption;
    struct effort *effort;
    struct held_counter counter; /* private; starts zeroed */
};

struct node_avail node_avail_find(struct avail_finder *finder,
                                  const struct resolved_request *resolved, const struct node *node);
void avail_finder_release(struct avail_finder *finder);

/* How much of a resource the node has for jobs: all but what is set aside for the system. */
int64_t node_avail_when_empty(const struct node *node, const struct resource *pattern);

/* How many of the node's GRES match the pattern, whether in use or not. */
int64_t node_avail_gres_total(struct avail_finder *finder, const struct node *node,
                              const struct resource *pattern);

#endif
