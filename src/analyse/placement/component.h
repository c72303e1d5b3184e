/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job, or one component of a heterogeneous job, in one partition: what each node offers it. */
#ifndef LML_ANALYSE_PLACEMENT_COMPONENT_H
#define LML_ANALYSE_PLACEMENT_COMPONENT_H

#include "analyse/placement/constraint.h"
#include "analyse/placement/offer.h"

/* Callers may read the members up to "private". */
struct component {
    struct needs needs;
    struct constraint constraint;
    struct ints required; /* the nodes of --nodelist */
    bool *is_required;    /* for each node */

    /* private */
    const struct job *job;
    struct room_finder *finder;
    char *partition;
    bool *members; /* for each node, whether it is in the partition */
    struct largest_node largest;
    enum cause *access;      /* for each node, by node_access_find() */
    struct node_memo *memos; /* for each node, what has been worked out */
};

/* It takes over partition, and borrows job and finder. Call component_set_time() next. */
void component_init(struct component *component, const struct job *job, char *partition,
                    struct room_finder *finder);
void component_release(struct component *component);

/* As node_access_find() takes delay_s. */
void component_set_time(struct component *component, int64_t delay_s);

/* Read the job's amounts anew. Its kinds of GRES, its features and its times must be as before. */
void component_resize(struct component *component);

/* Tell it that the fate of a job on the node has changed. */
void component_forget_room(struct component *component, int node);

struct offer component_offer(struct component *component, int node);

/* The same as if the jobs had these fates. */
struct offer component_offer_if(struct component *component, int node, const enum fate *fates);

/* Whether a job is suspended or gone on a node that component_offer() has accepted. */
bool component_node_has_lost_job(const struct component *component, int node);

/* A --nodelist that is longer than the job may be only says which nodes to choose from. */
bool component_needs_all_required(const struct component *component);

#endif
