/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "topology --update": bring a hand-written topology.conf into line with the source. */
#ifndef LML_CLI_TOPOLOGY_UPDATE_H
#define LML_CLI_TOPOLOGY_UPDATE_H

#include "cli/run.h"

struct update_options {
    const char *path;
    bool dry_run, as_json, with_comments, allow_partial;
};

/* Returns what a command does. */
int topology_update_file(struct run *run, const struct update_options *options, struct error *err);

#endif
