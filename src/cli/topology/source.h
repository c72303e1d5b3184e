/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches that "topology" writes, or compares a file with. */
#ifndef LML_CLI_TOPOLOGY_SOURCE_H
#define LML_CLI_TOPOLOGY_SOURCE_H

#include "cli/run.h"

struct topology_source {
    const struct snapshot *file; /* to be compared, so that hosts get its spelling; or NULL */
    bool is_for_update; /* then the controller is asked for the nodes, unless -w names them */
    bool allow_partial; /* take a scan or a dump that lacks a part of the fabric */
};

/* Load the run's snapshot. Returns -1 and fills err on failure, and if it has no switches. */
int topology_source_load(struct run *run, const struct topology_source *wanted, struct error *err);

/* Fill the zeroed selection with the hosts of snap that -w names, or with all. Release it either
 * way. Returns -1 and fills err on failure. */
int topology_source_select(const struct run *run, const struct snapshot *snap,
                           struct selection *selection, struct error *err);

#endif
