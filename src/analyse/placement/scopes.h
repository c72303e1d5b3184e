/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A scope is a set of nodes that a job can lie in: the nodes under a switch, in a group of blocks,
 * or on no switch. */
#ifndef LML_ANALYSE_PLACEMENT_SCOPES_H
#define LML_ANALYSE_PLACEMENT_SCOPES_H

#include "analyse/network/blocks.h"
#include "model/snapshot.h"

struct scope {
    char *name;           /* NULL for the nodes on no switch */
    int level;            /* 0 for a leaf or a block */
    struct ints switches; /* one switch, or the blocks of a group */
    struct ints children; /* indices of earlier scopes */
    int block_width;      /* the blocks in a full group of this level; 0 for a switch */
    int same_as;          /* the first scope with the same children and hosts, often this one */
    bool is_top;          /* the scope is no other's child */
    struct ints nodes;    /* private */
};

struct scopes {
    const struct snapshot *snap;
    struct VEC_OF(struct scope) list; /* the lowest first */
    struct blocks *blocks;            /* NULL unless the topology has blocks */
    int *leaves_of;                   /* for each node, a number for its set of leaves */

    /* private */
    struct network_walk walk;
    struct ints lent;
};

/* The result borrows snap. */
struct scopes *scopes_create(const struct snapshot *snap);
void scopes_destroy(struct scopes *scopes); /* accepts NULL */

/* The nodes of a scope, in rising order. They are on loan until the next call. */
const struct ints *scopes_nodes(struct scopes *scopes, int scope);

/* Replace *found by the scopes that have any of these nodes, the lowest first. */
void scopes_find_with(const struct scopes *scopes, const struct ints *nodes, struct ints *found);

/* Natural order, with the scope of the nodes on no switch last. */
int scopes_compare_names(const struct scope *a, const struct scope *b);

#endif
