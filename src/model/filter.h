/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The jobs and nodes that a user has asked about. A zeroed selection is empty. */
#ifndef LML_MODEL_FILTER_H
#define LML_MODEL_FILTER_H

#include "model/snapshot.h"

struct selection {
    struct ints nodes; /* in natural order */
    struct ints jobs;  /* none, if hosts were asked for */
};

/* These return -1 and fill err if something is unknown, or if there are no nodes. */

/* Fill in the jobs alone. "7_3" and "7+1" are one; "7" is also all of array or
 * heterogeneous job 7. */
int selection_find_jobs(struct selection *selection, const struct snapshot *snap, const char *id,
                        struct error *err);

/* The same, and then their nodes. */
int selection_of_job(struct selection *selection, const struct snapshot *snap, const char *id,
                     struct error *err);

int selection_of_hosts(struct selection *selection, const struct snapshot *snap, const char *hosts,
                       struct error *err);

/* The job that this process runs in, going by Slurm's environment variables; outside of any,
 * all nodes. */
int selection_of_own_job(struct selection *selection, const struct snapshot *snap,
                         struct error *err);

void selection_of_all(struct selection *selection, const struct snapshot *snap);

/* Append the nodes that a running or suspended job is on. */
void selection_add_job_nodes(struct ints *nodes, const struct snapshot *snap, int job);

void selection_release(struct selection *selection);

#endif
