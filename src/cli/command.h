/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How commands are described. Each defines its own in its file, and main.c lists them. */
#ifndef LML_CLI_COMMAND_H
#define LML_CLI_COMMAND_H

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
    const char *name;    /* "" for what the program does when none is named */
    const char *usage;   /* what follows "[OPTIONS]"; NULL for nothing */
    const char *summary; /* a sentence without its full stop */
    const char *example; /* what follows "lml_slurm" */
    int min_operands, max_operands;
    const struct option_group *const *groups; /* from OPTION_GROUPS() */

    /* Unless NULL, called for each option as it is read. Returns -1 and fills err to refuse it. */
    int (*check_option)(const struct token *token, struct error *err);

    bool needs_topology;  /* without the cluster's switches, its answer would be wrong */
    unsigned never_shows; /* the kinds of private data that are in none of its reports */

    /* Returns EXIT_DONE, EXIT_DIFFERS, or -1 with err filled. */
    int (*run)(struct run *run, struct error *err);

    /* Unless NULL, called once an error has been printed, even one in the command line. */
    void (*after_failure)(const struct args *args);
};

#define OPTION_GROUPS(...) ((const struct option_group *const[]){ __VA_ARGS__, NULL })

struct listed_option {
    const struct option *option;
    const struct option_group *group;
};

/* By section, and within one as the commands list their groups. free(list.v) releases it. */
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

#endif
