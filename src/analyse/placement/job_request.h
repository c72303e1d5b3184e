/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job asks for: a pending one, or one that the command line describes. */
#ifndef LML_ANALYSE_PLACEMENT_JOB_REQUEST_H
#define LML_ANALYSE_PLACEMENT_JOB_REQUEST_H

#include "model/snapshot.h"

/* It borrows its texts and its job. */
struct job_request {
    int64_t node_count;                    /* whole nodes; at least 1 */
    int64_t per_node[RESOURCE_KIND_COUNT]; /* how many of each kind a node must have */
    const char *partitions;                /* with commas */
    const char *qos;
    int64_t priority;      /* NONE for above all others */
    const char *excluded;  /* a host list, or NULL */
    const struct job *job; /* NULL if it is hypothetical */
};

/* The request of the first pending job that answers to id. partition, unless NULL, replaces the
 * job's. Returns -1 and fills err if there is no such job, or its excluded nodes are malformed. */
int job_request_of_job(struct job_request *request, const struct snapshot *snap, const char *id,
                       const char *partition, struct error *err);

/* Returns -1 and fills err if no partition is named, or a partition or the QOS is unknown. */
int job_request_check(const struct job_request *request, const struct snapshot *snap,
                      struct error *err);

/* Add each of the request's partitions to names. */
void job_request_partitions(const struct job_request *request, struct strtab *names);

/* For each node, whether the request could use it in this partition, were its jobs gone.
 * The caller frees the array. */
bool *job_request_usable_nodes(const struct job_request *request, const struct snapshot *snap,
                               const char *partition);

#endif
