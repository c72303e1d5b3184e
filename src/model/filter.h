/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one way in which commands choose nodes and jobs. */
#ifndef LML_MODEL_FILTER_H
#define LML_MODEL_FILTER_H

#include "model/snapshot.h"

/* What a user asks for. Each member is a list with commas, or NULL, and any item of a list will do.
 * The members intersect, and a zeroed filter chooses everything. */
struct filter {
    const char *job;      /* the jobs with these ids, by job_answers_to(), and their nodes */
    bool job_is_exact;    /* only the record with that id, not the array with the same id */
    const char *users;    /* the users' jobs, and the nodes of those jobs */
    const char *accounts; /* likewise, without the accounts below the listed accounts */

    const char *partitions;   /* the partitions' nodes and jobs */
    const char *states;       /* of nodes, by the names of state_name_find() */
    const char *switches;     /* the nodes under these switches; a host list */
    const char *hosts;        /* a host list */
    bool hosts_may_be_absent; /* a host that is no node is noted in absent, and is no error */
};

/* What a filter has chosen. A zeroed selection is empty. */
struct selection {
    struct ints nodes; /* in natural order */
    bool *has_node;    /* for each node of the snapshot */

    /* For each job, whether the job passes the filter. If the filter has hosts, states or switches,
     * the job must also be on a chosen node. */
    bool *has_job;
    struct ints jobs;     /* the same jobs as a list; empty unless filter_names_jobs() */
    struct strtab absent; /* hosts that were asked for and are no nodes */
};

bool filter_is_empty(const struct filter *filter);

/* Whether the filter chooses nodes by the jobs on them. */
bool filter_names_jobs(const struct filter *filter);

/* Fill the zeroed selection, which needs selection_release() even after a failure. Returns -1 and
 * fills err if the filter names something that does not exist, or a job that has no nodes. Users
 * and accounts are not checked, and the members together may choose no node. */
int filter_apply(const struct filter *filter, const struct snapshot *snap,
                 struct selection *selection, struct error *err);

/* Append the jobs that answer to id, whether they have nodes or not. Returns -1 and fills err if
 * there is no such job. */
int filter_find_jobs(const struct snapshot *snap, const char *id, struct ints *jobs,
                     struct error *err);

void selection_release(struct selection *selection);

#endif
