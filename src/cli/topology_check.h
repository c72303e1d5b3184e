/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "topology --check": where a file disagrees with the switches of the source. */
#ifndef LML_CLI_TOPOLOGY_CHECK_H
#define LML_CLI_TOPOLOGY_CHECK_H

#include "cli/run.h"

/* The run's snapshot must be loaded. Returns what a command does. */
int topology_check_file(struct run *run, const char *path, bool as_json, struct error *err);

#endif
