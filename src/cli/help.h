/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What --help and --version print. Errors show on the stream. */
#ifndef LML_CLI_HELP_H
#define LML_CLI_HELP_H

#include <stdio.h>

#include "cli/command.h"

/* The help of the command with no name lists the other commands. */
void help_print(FILE *stream, const struct command *command, const struct command *const *commands);

void help_print_version(FILE *stream);

#endif
