/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one way in which commands choose nodes and jobs. */
#ifndef LML_MODEL_FILTER_H
#define LML_MODEL_FILTER_H

#include <stdbool.h>

#include "model/snapshot.h"
#include "util/error.h"

/* What a user asks for. A zeroed filter chooses all nodes. */
struct filter {
    const char *job;   /* the nodes of the jobs that answer to this id */
    bool job_is_exact; /* only the record with that id, though its array may have it too */

    const char *hosts;        /* without a job: the nodes of this host list */
    bool hosts_may_be_absent; /* those that are no nodes are noted, and no error */
};

/* What a filter has chosen. A zeroed one is empty. */
struct selection {
    struct ints nodes;    /* in natural order */
    bool *has_node;       /* for each node of the snapshot */
    struct ints jobs;     /* none, unless a job was asked for */
    struct strtab absent; /* hosts that were asked for and are no nodes */
};

/* Fill the zeroed selection; release it either way. Returns -1 and fills err if the job or a
 * host is unknown, or if no node is chosen, unless hosts may be absent. */
int filter_apply(const struct filter *filter, const struct snapshot *snap,
                 struct selection *selection, struct error *err);

/* Append the jobs that answer to id, whether they have nodes or not. Returns -1 and fills err if
 * there are none. */
int filter_find_jobs(const struct snapshot *snap, const char *id, struct ints *jobs,
                     struct error *err);

void selection_release(struct selection *selection);

#endif
