/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A dump: the saved output of ibnetdiscover in any of its forms, or a file for ibsim. */
#ifndef LML_READ_FABRIC_DUMP_H
#define LML_READ_FABRIC_DUMP_H

#include <stdbool.h>

#include "read/fabric/fabric.h"
#include "read/text/input.h"

/* Whether a line, less its indentation, shows that its file is a dump. */
bool dump_recognizes(const char *line);

/* Add the dump's devices and cables to fabric. Returns -1 and fills err, with file and line, on bad
 * input. */
int dump_read(struct fabric *fabric, struct input *in, struct error *err);

#endif
