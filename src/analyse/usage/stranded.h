/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The nodes with stranded GPUs: what has run out on each, and which jobs took it. */
#ifndef LML_ANALYSE_USAGE_STRANDED_H
#define LML_ANALYSE_USAGE_STRANDED_H

#include "analyse/usage/usage.h"

/* A job, or all hidden jobs together. */
struct holder {
    const struct job *job;        /* NULL for the hidden jobs */
    const struct resources *held; /* on this node */
    int64_t taken;                /* of what has run out: CPUs, or else MiB */
};

struct stranded_node {
    const struct node *node;
    unsigned exhausted;                   /* by usage_exhausted_kinds() */
    struct VEC_OF(struct holder) holders; /* of what has run out; the one with the most first */
};

/* For a node with stranded GPUs. The result borrows from snap. The caller frees the vector of
 * holders. */
struct stranded_node stranded_node_explain(const struct snapshot *snap, const struct node *node);

#endif
