/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's KEY=VALUE text: any mix of scontrol's listings and the lines of a topology.conf. */
#ifndef LML_READ_SCONTROL_RECORDS_H
#define LML_READ_SCONTROL_RECORDS_H

#include <stdbool.h>

#include "model/builder.h"
#include "read/text/input.h"

/* Whether a line, less its indentation, shows that its file is such text. */
bool records_recognizes(const char *line);

/* Add all records. Returns -1 and fills err, with file and line, on bad input. */
int records_read(struct builder *builder, struct input *in, struct error *err);

#endif
