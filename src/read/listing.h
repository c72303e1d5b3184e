/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's KEY=VALUE text: any mix of scontrol's listings and the lines of a topology.conf. */
#ifndef LML_READ_LISTING_H
#define LML_READ_LISTING_H

#include <stdbool.h>

#include "model/snapshot.h"
#include "read/input.h"

/* Whether a line, less its indentation, shows that its file is such text. */
bool listing_recognizes(const char *line);

/* Add all records to snap. Returns -1 and fills err, with file and line, on bad input. */
int listing_read(struct snapshot *snap, struct input *in, struct error *err);

#endif
