/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "topology" without --check or --update: the switches of the source as a file in some format. */
#ifndef LML_CLI_TOPOLOGY_EXPORT_H
#define LML_CLI_TOPOLOGY_EXPORT_H

#include "cli/run.h"

struct topology_format;

/* The one that a value of --format names. Returns NULL and fills err if there is none. */
const struct topology_format *topology_format_find(const char *name, struct error *err);

/* The run's snapshot must be loaded. Returns what a command does. */
int topology_export(struct run *run, const struct topology_format *format, bool with_comments,
                    struct error *err);

#endif
