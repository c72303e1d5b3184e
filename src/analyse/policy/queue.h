/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The waiting jobs, and which nodes the scheduler keeps for those that are ahead of a job.
 *
 * The main scheduler takes jobs in order. The first that lacks nodes closes its partition, and
 * withdraws those nodes from all later jobs. Backfill then plans whole nodes for the jobs in the
 * same order, and starts a job if that delays no plan. We take the plans as Slurm publishes them,
 * and do not schedule the queue again. */
#ifndef LML_ANALYSE_POLICY_QUEUE_H
#define LML_ANALYSE_POLICY_QUEUE_H

#include "analyse/policy/priority.h"

struct queue;

/* The queue borrows the timeline. */
struct queue *queue_create(struct timeline *timeline);
void queue_destroy(struct queue *queue); /* accepts NULL */

/* Replace the plans on the timeline by those that are ahead of the placer's job, and set the placer
 * to the present. */
void queue_put_ahead(struct queue *queue, struct placer *placer, struct priority_range priority);

/* Those of enum bearing that follow from the other jobs in line. */
unsigned queue_bearings(const struct queue *queue, const struct job_request *request);

/* Whether the waiting job is so new that backfill may not have looked at it. */
bool job_is_new_to_backfill(const struct snapshot *snap, const struct job *job);

/* --- Jobs ahead whose nodes we do not know. Call these after queue_put_ahead(). */

/* The most nodes that jobs ahead may take, beyond the plans on the timeline. */
struct claims {
    int64_t of_any_nodes;       /* by jobs without a plan */
    int64_t of_planned_nodes;   /* by plans that Slurm has made, and does not show */
    const bool *may_be_planned; /* for each node: such a plan may have the node */
    struct ints jobs;           /* with the claims; the caller frees the vector */
};

/* The claims that begin before a job of this time limit would end. */
struct claims queue_find_claims(const struct queue *queue, int64_t limit_s);

/* Append the time at which each claim begins. */
void queue_add_claim_starts(const struct queue *queue, struct ints *starts_s);

/* --- claims.c */

/* For a job that fits now on node_count nodes: whether the claims could leave too few nodes. The
 * placer's assumption decides. If so, a blocker is added to findings, which may be NULL. */
bool queue_may_take_room(const struct queue *queue, struct placer *placer, int64_t node_count,
                         struct findings *findings);

/* On how many of these nodes the job has room, once the claims are taken away. The placer's
 * assumption decides. */
int64_t queue_count_nodes_left(const struct queue *queue, struct placer *placer,
                               const struct ints *nodes);

/* Add a plan to every node that a claim may take, so that no such node is offered to the job. */
void queue_bar_doubtful_nodes(const struct queue *queue, struct placer *placer);

#endif
