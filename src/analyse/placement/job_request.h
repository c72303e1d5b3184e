/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job that is to make room for itself needs. */
#ifndef LML_ANALYSE_PLACEMENT_JOB_REQUEST_H
#define LML_ANALYSE_PLACEMENT_JOB_REQUEST_H

#include "model/snapshot.h"

struct job_request {
    int64_t node_count;
    const char *partitions; /* with commas */
    const char *qos;
    int64_t priority;      /* NONE for above all others */
    int64_t cpus, gpus;    /* that each node must have; 0 for any */
    const char *excluded;  /* a host list, or NULL */
    const struct job *job; /* NULL if it is hypothetical */
};

/* The demand of a pending job. partition, unless NULL, replaces the job's.
 * Returns -1 and fills err if there is no such job. */
int job_request_of_job(struct job_request *request, const struct snapshot *snap, const char *id,
                       const char *partition, struct error *err);

/* Returns -1 and fills err if a partition or the QOS is unknown. */
int job_request_check(const struct job_request *request, const struct snapshot *snap,
                      struct error *err);

/* For each node, whether the demand could use it in this partition, were its jobs gone.
 * The caller frees the array. */
bool *job_request_usable_nodes(const struct job_request *request, const struct snapshot *snap,
                               const char *partition);

/* Add a sentence to caveats for each thing that makes an answer to the demand incomplete. */
void job_request_caveats(const struct job_request *request, const struct snapshot *snap,
                         struct notes *caveats);

/* Add each of the demand's partitions to names. */
void job_request_partitions(const struct job_request *request, struct strtab *names);

#endif
