/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "topology --check": where a file disagrees with the switches of the source. */
#ifndef LML_CLI_TOPOLOGY_CHECK_H
#define LML_CLI_TOPOLOGY_CHECK_H

#include "analyse/topology/topology.h"
#include "cli/run.h"

struct check_options {
    const char *path;
    bool as_json, allow_partial;
};

/* Returns what a command does. */
int topology_check_file(struct run *run, const struct check_options *options, struct error *err);

/* Fill the zeroed findings on file, for the run's snapshot and selection, and add the warnings that
 * go with them. Returns -1 and fills err on failure. */
int topology_check_find(struct run *run, const struct snapshot *file, struct findings *findings,
                        struct error *err);

#endif
