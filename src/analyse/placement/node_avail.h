/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a node has available for one job, from some time on the timeline. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_AVAIL_H
#define LML_ANALYSE_PLACEMENT_NODE_AVAIL_H

#include "analyse/placement/effort.h"
#include "analyse/placement/resolved_request.h"
#include "analyse/placement/timeline.h"
#include "model/held.h"

/* Why a job cannot have a node, or cannot run although it could have some. A node is counted under
 * the first cause that applies. */
enum cause {
    CAUSE_NONE,

    /* of one node */
    CAUSE_PARTITION,
    CAUSE_EXCLUDED,
    CAUSE_STATE,
    CAUSE_RESERVATION,
    CAUSE_UNMODELLED,
    CAUSE_FEATURE,
    CAUSE_TMP_DISK,
    CAUSE_BLOCK,
    CAUSE_GPU_TYPE,
    CAUSE_GPUS,
    CAUSE_GRES,
    CAUSE_SHARING,
    CAUSE_OVERSUBSCRIPTION,
    CAUSE_CPUS,
    CAUSE_MEMORY,
    CAUSE_PLANNED,

    /* of the job as a whole */
    CAUSE_LIMIT,
    CAUSE_LICENSES,
    CAUSE_NODES,
    CAUSE_SWITCHES,
    CAUSE_COUNT
};

struct node_avail {
    int64_t cpus;           /* on the sockets that the job may use */
    int64_t partition_cpus; /* the CPUs in use that count against MaxCPUsPerNode */
    int64_t mib;
    int64_t gres[MAX_GRES_NEEDS]; /* in the order of the resolved request */

    bool has_running_job, has_memory_in_use, has_gres_in_use;
    bool has_lost_job;  /* some job on the node has freed resources */
    enum cause barrier; /* by neighbours_bar_job() */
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
static inline int64_t node_avail_when_empty(const struct node *node, const struct resource *pattern)
{
    return resources_sum(node->configured, pattern) - resources_sum(node->system, pattern);
}

/* The same for one job. Where Slurm does not allocate memory, it ignores MemSpecLimit too. */
static inline int64_t node_avail_most_for(const struct resolved_request *resolved,
                                          const struct node *node, const struct resource *pattern)
{
    if (pattern->kind == RESOURCE_MEMORY && !resolved->is_memory_allocated)
        return node_total(node, RESOURCE_MEMORY);
    return node_avail_when_empty(node, pattern);
}

/* How many of the node's GRES match the pattern, whether in use or not. */
int64_t node_avail_gres_total(struct avail_finder *finder, const struct node *node,
                              const struct resource *pattern);

#endif
