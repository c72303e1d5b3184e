/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The syntax of the command line: words become options and operands. getopt_long() will not do, as
 * it accepts abbreviations, and one dash for all long options or for none. */
#ifndef LML_CLI_SCANNER_H
#define LML_CLI_SCANNER_H

#include "cli/command.h"

struct scanner {
    char *const *words;            /* those still to come, up to NULL */
    const struct option_list *own; /* the command's options, which are tried first */
    const struct option_list *all; /* those of every command */

    /* private; zero to start */
    const char *word;    /* the current one */
    const char *letters; /* what is left of it, if it is like "-lq" */
    bool only_operands;  /* "--" has been seen */
};

/* Text is borrowed from the words. */
struct token {
    const struct option *option; /* NULL for an operand */
    const struct option_group *group;
    bool is_own;              /* the option is one of the command's */
    const char *value;        /* the operand, or the option's value; NULL if it has none */
    const char *more_letters; /* what follows a flag in its word: "q" for the -l of "-lq" */
};

/* Returns 1, 0 at the end, or -1 with err filled. */
int scanner_next(struct scanner *scanner, struct token *token, struct error *err);

#endif
