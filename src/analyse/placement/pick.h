/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing a job's nodes among candidates, each of which can take a part of the job. */
#ifndef LML_ANALYSE_PLACEMENT_PICK_H
#define LML_ANALYSE_PLACEMENT_PICK_H

#include "analyse/placement/component.h"
#include "analyse/placement/effort.h"
#include "analyse/placement/resolved_request.h"
#include "analyse/placement/scopes.h"

enum pick_result {
    PICK_IMPOSSIBLE,
    PICK_UNDECIDED, /* nothing was found, but not every combination was tried */
    PICK_FOUND
};

struct candidate {
    int node;
    int tasks, gpus;
    int rank; /* among equals, the lowest is taken first */
    bool is_required;

    /* For leaf_pick(): */
    int leaf;                   /* the same number for nodes on the same leaves */
    const struct ints *uplinks; /* those leaves; NULL under topology/block */
};

struct candidates VEC_OF(struct candidate);

/* Replace *picked, unless it is NULL, by few nodes that add up to the job's size and include every
 * required candidate. This reorders the candidates. */
enum pick_result node_pick(const struct job_size *size, struct candidate *candidates, int count,
                           struct effort *effort, struct ints *picked);

/* Put the most useful candidates first. */
void node_pick_sort(struct candidate *candidates, int count, struct effort *effort);

enum {
    ANY_LEAF_COUNT = INT32_MAX
};

/* As node_pick(), on few leaves and on at most max_leaves. As in Slurm, a node counts for every
 * leaf that it is on. Under topology/block, the parts of a group of blocks take the place of
 * leaves. */
enum pick_result leaf_pick(const struct job_size *size, struct candidate *candidates, int count,
                           int max_leaves, struct effort *effort, struct ints *picked);

/* As leaf_pick(), for candidates of which none is required. The last leaf is the fullest that
 * completes the job, so that roomier leaves are left for a further job. */
enum pick_result leaf_pick_tightly(const struct job_size *size, struct candidate *candidates,
                                   int count, int max_leaves, struct effort *effort,
                                   struct ints *picked);

struct segment_terms {
    const struct blocks *blocks;
    int64_t size, count;
    int64_t tasks; /* of all segments together; as in struct job_size */
    bool is_spread;
};

/* As node_pick(), for candidates that are all in blocks. No candidate counts as required. *picked
 * gets the nodes of one segment after another, even if too few segments fit. This overwrites the
 * candidates. */
enum pick_result segment_pick(const struct segment_terms *terms, struct candidate *candidates,
                              int count, struct effort *effort, struct ints *picked);

#define NODE_IS_TAKEN (-1)

struct pick_terms {
    const struct scopes *scopes;
    const struct scope *scope; /* NULL to take no heed of the network */
    const struct ints *nodes;  /* all or some of the scope's nodes */
    struct effort *effort;

    /* Unless NULL, for each node: NODE_IS_TAKEN, or how many components could use the node. */
    const int *demand;

    /* Prefer nodes on few leaves that are not powered down. Otherwise nodes are taken in their
     * order. */
    bool wants_best;
};

/* Choose the nodes of one component within a scope, by the component's features and by the
 * topology. picked may be NULL. */
enum pick_result component_pick(struct component *component, const struct pick_terms *terms,
                                struct ints *picked);

/* So many of a job's segments fit in the same blocks. */
struct segments_in {
    struct ints blocks; /* indices of switches */
    int count;
};

struct segments VEC_OF(struct segments_in);

/* For a component with segments: how many of them fit on these nodes, and where, in the order of
 * the nodes. Release the zeroed found with segments_release(). */
int64_t component_count_segments(struct component *component, const struct scopes *scopes,
                                 const struct ints *nodes, struct segments *found);
void segments_release(struct segments *segments);

#endif
