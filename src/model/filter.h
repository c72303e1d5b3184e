/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one way in which commands choose nodes and jobs. */
#ifndef LML_MODEL_FILTER_H
#define LML_MODEL_FILTER_H

#include "model/snapshot.h"

/* What a user asks for. Each member is a list with commas, or NULL; any of its items will do. The
 * members intersect, and a zeroed filter chooses all. */
struct filter {
    const char *job;   /* the jobs that answer to these ids, and their nodes */
    bool job_is_exact; /* only the record with that id, though its array may have it too */
    const char *users; /* their jobs, and the nodes of those */

    const char *partitions;   /* their nodes, and their jobs */
    const char *states;       /* of nodes, as node_is_in_state() takes them */
    const char *switches;     /* the nodes under them; a host list */
    const char *hosts;        /* a host list */
    bool hosts_may_be_absent; /* those that are no nodes are noted, and no error */
};

/* What a filter has chosen. A zeroed one is empty. */
struct selection {
    struct ints nodes; /* in natural order */
    bool *has_node;    /* for each node of the snapshot */

    /* For each job: it passes the filter and, if that chooses among nodes, is on a chosen one. */
    bool *has_job;
    struct ints jobs;     /* those jobs; but none, unless jobs or users were asked for */
    struct strtab absent; /* hosts that were asked for and are no nodes */
};

bool filter_is_empty(const struct filter *filter);

/* Fill the zeroed selection; release it either way. Returns -1 and fills err if something is named
 * that does not exist, or a job that has no nodes. Users are not checked, and the members together
 * may choose no node. */
int filter_apply(const struct filter *filter, const struct snapshot *snap,
                 struct selection *selection, struct error *err);

/* Append the jobs that answer to id, whether they have nodes or not. Returns -1 and fills err if
 * there are none. */
int filter_find_jobs(const struct snapshot *snap, const char *id, struct ints *jobs,
                     struct error *err);

void selection_release(struct selection *selection);

#endif
