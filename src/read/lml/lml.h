/* SPDX-License-Identifier: GPL-2.0-or-later */
/* LML as input: our own snapshots, and the raw LML of PTP's Perl adapters. */
#ifndef LML_READ_LML_LML_H
#define LML_READ_LML_LML_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "read/text/input.h"

/* Whether a line, less its indentation, shows that its file is XML. */
bool lml_recognizes(const char *line);

/* Add the objects. What a snapshot derives from them is not read.
 * Returns -1 and fills err, with file and line, on bad input. */
int lml_read(struct builder *builder, struct input *in, struct error *err);

/* The same, but of a snapshot in a later format, read the keys that ours has. */
int lml_read_any_version(struct builder *builder, struct input *in, struct error *err);

#endif
