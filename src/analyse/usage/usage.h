/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is used and what is free on a node, in a form that can be summed over any set of nodes. */
#ifndef LML_ANALYSE_USAGE_USAGE_H
#define LML_ANALYSE_USAGE_USAGE_H

#include "model/snapshot.h"

/* Of one resource. Each unit of the total is in the first of the five parts that applies. */
struct amounts {
    int64_t total;
    int64_t used;        /* held by a job; what several hold counts once */
    int64_t unavailable; /* on a node that takes no jobs, or set aside for the system */
    int64_t unknown;     /* the input does not say whether it is in use */
    int64_t stranded;    /* the node has no CPU left, or too little memory */
    int64_t free;        /* a job could get it now */

    int64_t of_job; /* held by the jobs given to usage_add_allocation() */
};

/* The five parts, in the order in which reports list them. */
enum amount_part {
    PART_USED,
    PART_FREE,
    PART_STRANDED,
    PART_UNAVAILABLE,
    PART_UNKNOWN,
    AMOUNT_PART_COUNT
};

const char *amount_part_name(enum amount_part part);
int64_t amounts_part(const struct amounts *amounts, enum amount_part part);

struct gpu_usage {
    const char *type; /* NULL for those that have none */
    struct amounts amounts;
    int64_t most_free; /* on one node */
};

/* Its type, or "untyped". */
const char *gpu_usage_type_name(const struct gpu_usage *gpus);

/* A zeroed one is that of no nodes. */
struct usage {
    struct amounts amounts[RESOURCE_KIND_COUNT]; /* 0 for other GRES, which cannot be added up */
    struct VEC_OF(struct gpu_usage) gpu_types;   /* in natural order */
    int nodes, idle, down, drained;              /* drained includes draining */
};

/* Only the amounts, and without the types of GPU. */
void usage_amounts_of_node(const struct snapshot *snap, const struct node *node,
                           struct amounts amounts[RESOURCE_KIND_COUNT]);

/* Release the result. */
struct usage usage_of_node(const struct snapshot *snap, const struct node *node);

/* Count what a job holds as of_job. */
void usage_add_allocation(struct usage *usage, const struct allocation *allocation);

void usage_add(struct usage *sum, const struct usage *part);
void usage_release(struct usage *usage);

#endif
