/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How widely the nodes of a job are scattered over the switches, and how few leaves would do. */
#ifndef LML_ANALYSE_NETWORK_JOB_LOCALITY_H
#define LML_ANALYSE_NETWORK_JOB_LOCALITY_H

#include "model/filter.h"

struct job_locality {
    int job; /* -1 for a set of hosts, or for several jobs together */
    int nodes;
    int leaves;         /* that the nodes span; see span_count_leaves() */
    int fewest;         /* leaves that could hold as many nodes; see leaf_sizes_fewest() */
    const char *common; /* the lowest switches, or the blocks, that have all the nodes; or NULL */
};

/* A zeroed list is empty. */
struct job_localities {
    struct VEC_OF(struct job_locality) list;
    struct strtab names; /* private */
};

/* Add one locality, for all the nodes of the selection together. */
void job_localities_add(struct job_localities *localities, const struct snapshot *snap,
                        const struct selection *selection);

/* Add a locality for each selected job that is running. The most scattered jobs come first. */
void job_localities_add_running(struct job_localities *localities, const struct snapshot *snap,
                                const struct selection *selection);

void job_localities_release(struct job_localities *localities);

/* Only the number of leaves that a job spans, at a cost that does not grow with the cluster. */
int job_locality_leaf_count(const struct snapshot *snap, const struct job *job);

/* How many running jobs span 0, 1, 2, ... leaves. The caller frees the vector. */
struct ints job_locality_count_by_leaves(const struct snapshot *snap);

/* How many leaves the nodes span: the fewest leaves that cover them all, where a node may be on
 * several leaves. Nodes on no switch are ignored. If leaves overlap in so many ways that the search
 * would take long, the result is the smallest cover that was found. */
int span_count_leaves(const struct network *network, const struct ints *nodes);

/* How many nodes of each partition the leaves have. */
struct leaf_sizes;

/* Borrows snap. */
struct leaf_sizes *leaf_sizes_create(const struct snapshot *snap);
void leaf_sizes_destroy(struct leaf_sizes *sizes);

/* The fewest leaves that together have nodes->n nodes of the partition, busy or not; 0 if all
 * leaves together have too few. With a NULL partition every node counts. If the given nodes are in
 * one fabric, only the leaves of that fabric count. A repeated call is cheap. */
int leaf_sizes_fewest(struct leaf_sizes *sizes, const struct ints *nodes, const char *partition);

#endif
