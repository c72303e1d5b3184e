/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job, or one component of a heterogeneous job, in one partition: how much of the job each node
 * can take. */
#ifndef LML_ANALYSE_PLACEMENT_COMPONENT_H
#define LML_ANALYSE_PLACEMENT_COMPONENT_H

#include "analyse/placement/constraint.h"
#include "analyse/placement/job_request.h"
#include "analyse/placement/node_access.h"
#include "analyse/placement/node_fit.h"

/* Callers may read the members up to "private". */
struct component {
    struct resolved_request resolved;
    struct constraint constraint;
    struct ints members;  /* the nodes of the partition, in rising order */
    struct ints required; /* the nodes of --nodelist, likewise */
    const struct job *job;
    struct avail_finder *finder;
    bool has_restricted_cores; /* some member has */

    /* private */
    char *partition;
    const char *partition_list;
    struct largest_node largest;
    bool has_empty_row;
    int *member_number;        /* for each node, its position in members, from 1; or 0 */
    enum cause *access;        /* for each member, by node_access_find() */
    struct node_memo *memos;   /* for each member, what has been worked out */
    struct node_avail *avails; /* for each member; valid if the memo says so */
};

/* For the request's component of this index, while the first component is tried in partition. The
 * component borrows request and finder. Call component_set_time() next. */
void component_init(struct component *component, const struct job_request *request, int index,
                    const char *partition, struct avail_finder *finder);
void component_release(struct component *component);

/* Look delay_s ahead, as node_access_find() does. */
void component_set_time(struct component *component, int64_t delay_s);

/* Read the job's amounts anew. The job's kinds of GRES and features must be as before. If its time
 * limit has changed, call component_set_time() next. */
void component_resize(struct component *component);

/* Call this when a job on the node has freed more, or less, than before. */
void component_forget_avail(struct component *component, int node);

struct node_fit component_node_fit(struct component *component, int node);

/* A quick test: true only if the node can take no part, whatever runs on the node. */
bool component_is_kept_from(const struct component *component, int node);

/* As component_node_fit(), worked out anew from the timeline as it is, with the jobs gone that end
 * by time_s, and without the plans. This remembers nothing, and so allows a brief change of the
 * timeline. */
struct node_fit component_try_node(struct component *component, int node, int64_t time_s);

/* Whether the partition has cloud nodes that Slurm does not show. */
bool component_has_hidden_nodes(const struct component *component);

/* Whether the node is in the partition. */
bool component_has_member(const struct component *component, int node);

/* Whether the node is in the partition and in --nodelist. */
bool component_requires(const struct component *component, int node);

/* For a node of the partition. */
const struct feature_match *component_features_of(const struct component *component, int node);

/* Whether some job has freed resources on a node that component_node_fit() has accepted. */
bool component_node_has_lost_job(const struct component *component, int node);

/* False if --nodelist has more nodes than the job may have, and so only lists candidates. */
bool component_needs_all_required(const struct component *component);

#endif
