/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is used and what is free on a node, in a form that can be summed over any set of nodes. */
#ifndef LML_ANALYSE_USAGE_USAGE_H
#define LML_ANALYSE_USAGE_USAGE_H

#include "model/snapshot.h"

/* How one resource is divided. Each CPU, GPU or MiB is in the first of the five parts that
 * applies. */
struct amounts {
    int64_t total;
    int64_t used;        /* held by a job; what several jobs share counts once */
    int64_t unavailable; /* on a node that takes no jobs, or set aside for the system */
    int64_t unknown;     /* the input does not say whether used or free */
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
void amounts_add(struct amounts *sum, const struct amounts *part);

struct gpu_usage {
    const char *type; /* NULL for GPUs without a type */
    struct amounts amounts;
    int64_t most_free; /* the most GPUs of the type that are free on one node */
};

/* The type, or "untyped". */
const char *gpu_usage_type_name(const struct gpu_usage *gpus);

/* A zeroed usage stands for no nodes. */
struct usage {
    struct amounts amounts[RESOURCE_KIND_COUNT]; /* 0 for other GRES, which cannot be added up */
    struct VEC_OF(struct gpu_usage) gpu_types;   /* in natural order */
    int nodes, idle, down, drained;              /* drained includes draining */
};

/* Only the amounts of usage_of_node(), without GPU types and counts of nodes. */
void usage_amounts_of_node(const struct snapshot *snap, const struct node *node,
                           struct amounts amounts[RESOURCE_KIND_COUNT]);

/* What has run out on the node, and so strands the rest: KIND_BIT() of CPUs, memory or both. */
unsigned usage_exhausted_kinds(const struct snapshot *snap, const struct node *node);

/* The caller releases the result. */
struct usage usage_of_node(const struct snapshot *snap, const struct node *node);

/* Add the resources of an allocation to the of_job amounts. */
void usage_add_allocation(struct usage *usage, const struct allocation *allocation);

void usage_add(struct usage *sum, const struct usage *part);
void usage_release(struct usage *usage);

#endif
