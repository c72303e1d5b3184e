/* SPDX-License-Identifier: GPL-2.0-or-later */
/* LML as input: our own snapshots, and the raw LML of PTP's Perl adapters. */
#ifndef LML_READ_LML_LML_H
#define LML_READ_LML_LML_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "read/text/input.h"

/* Whether a line, less its indentation, shows that its file is XML. */
bool lml_recognizes(const char *line);

/* Add the objects. A snapshot's tables and node display are derived from the objects, and are not
 * read. Returns -1 and fills err, with file and line, on bad input. */
int lml_read(struct builder *builder, struct input *in, struct error *err);

/* The same, but a snapshot in a later format is accepted too; keys that are new in it are
 * ignored. */
int lml_read_any_version(struct builder *builder, struct input *in, struct error *err);

#endif
