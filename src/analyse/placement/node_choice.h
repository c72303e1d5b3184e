/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which of some nodes to give to a request, and which jobs to preempt for that. */
#ifndef LML_ANALYSE_PLACEMENT_NODE_CHOICE_H
#define LML_ANALYSE_PLACEMENT_NODE_CHOICE_H

#include "analyse/placement/job_request.h"

/* A zeroed one is empty. */
struct node_choice {
    struct ints nodes;
    struct ints victims; /* jobs; a heterogeneous one is its first component */
    double lost_cpu_s;   /* the work that they have done so far */
    bool proven;         /* there is no better choice */
};

/* Knows what stands in the way of one request on each node of one partition. */
struct node_chooser;

/* The result borrows snap. */
struct node_chooser *node_chooser_create(const struct snapshot *snap,
                                         const struct job_request *request, const char *partition);
void node_chooser_destroy(struct node_chooser *chooser); /* accepts NULL */

/* Fill the zeroed choice from nodes, which are in rising order, and take the steps of the search
 * off *budget. Returns false, and does neither, if too few of them are idle or can be freed. */
bool node_chooser_choose(struct node_chooser *chooser, const struct ints *nodes, int64_t *budget,
                         struct node_choice *choice);

/* Copy other if it has fewer victims, or as many that lose less. proven stays as it is. */
void node_choice_improve(struct node_choice *choice, const struct node_choice *other);

void node_choice_release(struct node_choice *choice);

#endif
