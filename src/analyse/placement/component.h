/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job, or one component of a heterogeneous job, in one partition: what each node offers it. */
#ifndef LML_ANALYSE_PLACEMENT_COMPONENT_H
#define LML_ANALYSE_PLACEMENT_COMPONENT_H

#include "analyse/placement/constraint.h"
#include "analyse/placement/node_reservations.h"
#include "analyse/placement/offer.h"

/* Callers may read the members up to "private". */
struct component {
    struct needs needs;
    struct constraint constraint;
    struct ints members;  /* the nodes of the partition, in rising order */
    struct ints required; /* the nodes of --nodelist, likewise */

    /* private */
    const struct job *job;
    struct room_finder *finder;
    char *partition;
    struct largest_node largest;
    int *member_number;      /* for each node, its place among the members from 1; or 0 */
    enum cause *access;      /* for each member, by node_access_find() */
    struct node_memo *memos; /* for each member, what has been worked out */
    struct room *rooms;      /* for each member, valid where its memo says so */
};

/* It takes over partition, and borrows job and finder. Call component_set_time() next. */
void component_init(struct component *component, const struct job *job, char *partition,
                    struct room_finder *finder);
void component_release(struct component *component);

/* As node_access_find() takes the other two. */
void component_set_time(struct component *component,
                        const struct node_reservations *reservations_of, int64_t delay_s);

/* Read the job's amounts anew. Its kinds of GRES, its features and its times must be as before. */
void component_resize(struct component *component);

/* Tell it that the fate of a job on the node has changed. */
void component_forget_room(struct component *component, int node);

struct offer component_offer(struct component *component, int node);

/* The same as if the jobs had these fates. */
struct offer component_offer_if(struct component *component, int node, const enum fate *fates);

/* Whether the node is in the partition. */
bool component_has_member(const struct component *component, int node);

/* Whether it is in the partition and in --nodelist. */
bool component_requires(const struct component *component, int node);

/* For a node of the partition. */
const struct feature_match *component_features_of(const struct component *component, int node);

/* Whether a job is suspended or gone on a node that component_offer() has accepted. */
bool component_node_has_lost_job(const struct component *component, int node);

/* A --nodelist that is longer than the job may be only says which nodes to choose from. */
bool component_needs_all_required(const struct component *component);

#endif
