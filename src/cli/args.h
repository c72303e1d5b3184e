/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A parsed command line: the command's name, its operands, and a struct for each option group. */
#ifndef LML_CLI_ARGS_H
#define LML_CLI_ARGS_H

#include "cli/command.h"

/* An option or an operand. Text is borrowed from the words. */
struct token {
    const struct option *option; /* NULL for an operand */
    const struct option_group *group;
    bool is_own;              /* the option is one of the command's */
    const char *value;        /* the operand, or the option's value, or NULL */
    const char *more_letters; /* what follows a flag in its word: "q" for the -l of "-lq" */
};

/* Text is borrowed from the words. */
struct args {
    const char *command_name; /* "" for none; NULL if an error came before the name */
    bool starts_with_help;    /* as in "lml_slurm help tree" */
    struct names operands;
    struct VEC_OF(struct token) given; /* the options, in their order */

    /* private */
    const struct command *const *commands;
    struct option_list all_options;
    struct VEC_OF(struct group_values) values;
};

/* Fill the zeroed args from words, which end in NULL; release args either way. Options may stand
 * anywhere. Returns -1 and fills err for an option that no command has, for a bad value, or for a
 * second value of an option that takes only one. */
int args_parse(struct args *args, const struct command *const *commands, char *const *words,
               struct error *err);

/* Returns -1 and fills err if the command does not take these options, or so many operands. */
int args_check(const struct args *args, const struct command *command, struct error *err);

/* The struct of a group that some command lists, on loan. After an error, the struct holds the
 * values that came before the error. */
const void *args_values(const struct args *args, const struct option_group *group);

/* Whether some command with inner_commands has an option of this name. */
bool args_is_outer_option(const struct args *args, const char *name);

void args_release(struct args *args);

#endif
