/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches of topology.conf, and of "scontrol show topology", whose lines resemble it. */
#ifndef LML_READ_SLURM_TOPOLOGY_CONF_H
#define LML_READ_SLURM_TOPOLOGY_CONF_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "read/text/input.h"

/* Whether a line, less its indentation, starts with what only a topology has. */
bool topology_conf_starts_entry(const char *line);

/* Whether it starts with another key of an entry, such as Nodes, which jobs have too. */
bool topology_conf_starts_attribute(const char *line);

/* Read the entry that starts with line, the current one of in, at this depth of Includes.
 * Returns -1 and fills err, with file and line, on bad input. */
int topology_conf_read_entry(struct builder *builder, struct input *in, char *line, int depth,
                             struct error *err);

/* The same for an entry that is no Include, and whose lines have been read. origin is FILE:LINE. */
int topology_conf_read_lines(struct builder *builder, const char *lines, const char *origin,
                             struct error *err);

#endif
