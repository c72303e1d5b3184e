/* SPDX-License-Identifier: GPL-2.0-or-later */
/* LML as input: our own snapshots, and the raw LML of PTP's Perl adapters. */
#ifndef LML_READ_LML_LML_H
#define LML_READ_LML_LML_H

#include <stdbool.h>

#include "model/snapshot.h"
#include "read/text/input.h"

/* Add the objects to snap; tables and the node display are only checked for being whole.
 * Returns -1 and fills err, with file and line, on bad input. */
int lml_read(struct snapshot *snap, struct input *in, struct error *err);

#endif
