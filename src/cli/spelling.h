/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Errors for unknown words, with a guess at what was meant. Of two guesses that are equally good,
 * the first in its list wins. Both functions fill err and return -1. */
#ifndef LML_CLI_SPELLING_H
#define LML_CLI_SPELLING_H

#include "cli/command.h"

int spelling_refuse_command(const char *word, const struct command *const *commands,
                            struct error *err);

/* word has its dashes, and perhaps "=VALUE". */
int spelling_refuse_option(const char *word, const struct option_list *options, struct error *err);

#endif
