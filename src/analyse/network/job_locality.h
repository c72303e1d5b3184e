/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How widely a job's nodes are scattered over the switches. */
#ifndef LML_ANALYSE_NETWORK_JOB_LOCALITY_H
#define LML_ANALYSE_NETWORK_JOB_LOCALITY_H

#include "model/filter.h"
#include "model/network.h"
#include "model/snapshot.h"

struct job_locality {
    int job; /* -1 for a set of hosts, or of several jobs */
    int nodes;
    int leaves;         /* that its nodes span; see span.h */
    int fewest;         /* leaves of its fabric that have as many nodes of its partition */
    const char *common; /* the lowest switches above all its nodes, or their blocks; or NULL */
};

/* A zeroed one is empty. */
struct job_localities {
    struct VEC_OF(struct job_locality) list;
    struct strtab names; /* private */
};

/* Add one locality, for all the nodes of the selection together. */
void job_localities_add(struct job_localities *localities, const struct snapshot *snap,
                        const struct selection *selection);

/* Add one for each chosen job that runs. The most scattered come first. */
void job_localities_add_running(struct job_localities *localities, const struct snapshot *snap,
                                const struct selection *selection);

void job_localities_release(struct job_localities *localities);

/* Just the leaves that a job's nodes span, at a cost that depends on the job alone. */
int job_locality_leaf_count(const struct snapshot *snap, const struct job *job);

/* How many running jobs span 0, 1, 2, ... leaves. The caller frees the vector. */
struct ints job_locality_count_by_leaves(const struct snapshot *snap);

/* How many leaves a set of nodes spans: the fewest that cover it. Where each host is on one leaf,
 * those are simply its leaves. */

/* Nodes on no switch count for nothing. Where leaves overlap in so many ways that the search would
 * take long, this is the fewest that it found. */
int span_count_leaves(const struct network *network, const struct ints *nodes);

/* How few leaves could hold a number of nodes, were those free. */

struct leaf_sizes;

/* Borrows snap. */
struct leaf_sizes *leaf_sizes_create(const struct snapshot *snap);
void leaf_sizes_destroy(struct leaf_sizes *sizes);

/* The fewest leaves that have as many nodes of a partition as are given; 0 if even all have too
 * few. With a NULL partition every node counts. If the given nodes are in one fabric, only its
 * leaves count. Asking the same again is cheap. */
int leaf_sizes_fewest(struct leaf_sizes *sizes, const struct ints *nodes, const char *partition);

#endif
