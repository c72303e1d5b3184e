/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is used and what is free on a node, in a form that can be summed over any set of nodes. */
#ifndef LML_ANALYSE_NETWORK_USAGE_H
#define LML_ANALYSE_NETWORK_USAGE_H

#include "model/snapshot.h"

/* Of one kind of resource. */
struct amounts {
    int64_t total;
    int64_t used;   /* what several jobs hold counts once */
    int64_t free;   /* on nodes that take jobs */
    int64_t of_job; /* held by the jobs given to usage_add_allocation() */
};

/* A zeroed one is that of no nodes. */
struct usage {
    struct amounts amounts[RESOURCE_KIND_COUNT];
    int nodes, idle, down, drained; /* drained includes draining */
};

struct usage usage_of_node(const struct node *node);

/* Count what a job holds as of_job. */
void usage_add_allocation(struct usage *usage, const struct allocation *allocation);

void usage_add(struct usage *sum, const struct usage *part);

#endif
