/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How commands are described, and their help. Each command is defined in the file of its name. */
#ifndef LML_CLI_COMMAND_H
#define LML_CLI_COMMAND_H

#include <stdio.h>

#include "cli/option.h"
#include "util/vec.h"

struct args;
struct run;
struct token;

enum {
    EXIT_DONE,
    EXIT_DIFFERS, /* or does not fit, or has problems */
    EXIT_TROUBLE
};

struct command {
    const char *name;    /* "" for what the program does when no command is named */
    const char *usage;   /* what follows "[OPTIONS]"; NULL for nothing */
    const char *summary; /* a sentence without its full stop */
    const char *example; /* what follows "lml_slurm" */
    int min_operands, max_operands;
    const struct option_group *const *groups; /* from OPTION_GROUPS() */

    /* Unless NULL, called for each option as it is read. Returns -1 and fills err to refuse the
     * option. */
    int (*check_option)(const struct token *token, struct error *err);

    /* Unless NULL, names of programs, separated by blanks. If such a name is the first operand, all
     * further words are operands too, as in "fit sbatch -N 2". */
    const char *inner_commands;

    bool needs_topology;    /* without the cluster's switches, the report would be wrong */
    bool does_without_jobs; /* and without the states of nodes, unless a filter goes by those */
    unsigned never_shows;   /* the kinds of private data that only a filter brings into a report */
    bool shows_groups;      /* the groups of --group-by bring their kind of data too */

    /* Returns EXIT_DONE, EXIT_DIFFERS, or -1 with err filled. */
    int (*run)(struct run *run, struct error *err);

    /* Unless NULL, called once an error has been printed, even an error in the command line. */
    void (*after_failure)(const struct args *args);
};

#define OPTION_GROUPS(...) ((const struct option_group *const[]){ __VA_ARGS__, NULL })

extern const struct command diff_command;
extern const struct command driver_command;
extern const struct command fit_command;
extern const struct command hook_command;
extern const struct command hops_command;
extern const struct command html_command;
extern const struct command links_command;
extern const struct command metrics_command;
extern const struct command preempt_command;
extern const struct command route_command;
extern const struct command state_command;
extern const struct command topology_command;
extern const struct command tree_command;

struct listed_option {
    const struct option *option;
    const struct option_group *group;
};

/* By section, and within a section in the order of the commands' groups. free(list.v) releases the
 * list. */
struct option_list VEC_OF(struct listed_option);

/* A list of commands ends in NULL. */

/* NULL if there is no such command, or name is NULL. */
const struct command *command_find(const struct command *const *commands, const char *name);

struct option_list command_options(const struct command *command);
struct option_list command_options_of_all(const struct command *const *commands);

/* "lml_slurm tree", for the caller to free. */
char *command_full_name(const struct command *command);

/* Fill err with "wrong number of arguments" and the usage. Returns -1. */
int command_refuse_operands(const struct command *command, struct error *err);

/* Print what --help prints. The help of the command with no name lists the other commands. Errors
 * show on the stream. */
void command_print_help(FILE *stream, const struct command *command,
                        const struct command *const *commands);

#endif
