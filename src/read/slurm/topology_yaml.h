/* SPDX-License-Identifier: GPL-2.0-or-later */
/* topology.yaml, and what "scontrol show topoconf" prints. */
#ifndef LML_READ_SLURM_TOPOLOGY_YAML_H
#define LML_READ_SLURM_TOPOLOGY_YAML_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "read/text/input.h"

/* Whether a line, less its indentation, shows that its file is one. */
bool topology_yaml_recognizes(const char *line);

/* Add the switches of the topology with this name, or of the default one if name is NULL.
 * Returns -1 and fills err, with file and line, on bad input. */
int topology_yaml_read(struct builder *builder, struct input *in, const char *name,
                       struct error *err);

#endif
