/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the command line to the exit status. */
#ifndef LML_CLI_DISPATCH_H
#define LML_CLI_DISPATCH_H

#include "cli/command.h"

/* Run the command that words name, commit its output, and print its notes or its error. Both
 * lists end in NULL. Returns the exit status. */
int dispatch(const struct command *const *commands, char *const *words);

#endif
