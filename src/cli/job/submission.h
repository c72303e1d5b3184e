/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job as its owner would submit it: the options of a script, of the environment and of the
 * command line. A later source overrides an earlier source. Nothing is ever run. */
#ifndef LML_CLI_JOB_SUBMISSION_H
#define LML_CLI_JOB_SUBMISSION_H

#include "cli/args.h"
#include "cli/job/sbatch_options.h"
#include "read/slurm/batch_script.h"
#include "util/notes.h"

struct given_option {
    const struct option *option; /* NULL for an unknown option, as of a SPANK plugin */
    const char *value;           /* may be NULL; of an unknown option, its whole word */
    bool is_of_sbatch;           /* false if only salloc or srun has the option */
    const char *variable;        /* the variable that has set the option; or NULL */
    const char *unknown_name;    /* of an unknown option, without dashes */
    const char *place;           /* "job.sh:3", or the variable; NULL on the command line */
};

/* In the order in which they count: the last wins. */
struct given_options VEC_OF(struct given_option);

/* The options of each component of the command line. */
struct command_line VEC_OF(struct given_options);

struct submitted_component {
    struct given_options given;
    struct sbatch_values values; /* borrows from given */
};

/* A zeroed submission is empty. */
struct submission {
    enum submit_tool tool;
    struct VEC_OF(struct submitted_component) components;
    const char *program; /* the script, or what salloc or srun would run; may be NULL */
    struct batch_script script;
    struct command_line line;
    struct notes remarks; /* what the user may not expect of how the job was read */
    struct strtab texts;  /* private */
};

/* Whether this option of our own command line is sbatch's; and whether any option there is. */
bool submission_takes(const struct token *token);
bool submission_has_loose_options(const struct args *args);

/* Whether the operands are a whole command of sbatch, salloc or srun. */
bool submission_is_command(const struct args *args);

/* Fill the zeroed submission from sbatch's options among ours, and from the operands: a script, or
 * a whole command. Standard input is read for an sbatch without a script, if may_read_stdin.
 * Release the submission either way. Returns -1 and fills err for what the tool itself would
 * refuse. */
int submission_read(struct submission *submission, const struct args *args, bool may_read_stdin,
                    struct error *err);
void submission_release(struct submission *submission);

/* The last step of submission_read(): fill the components from the script, the environment and the
 * command line. */
int submission_read_components(struct submission *submission, struct error *err);

/* Whether an option has one of these names, which are separated by blanks. */
bool given_option_is(const struct given_option *given, const char *names);
bool given_options_have(const struct given_options *given, const char *names);

/* The last option with one of these names, which is the one that counts; or NULL. */
const struct given_option *given_options_find(const struct given_options *given, const char *names);

/* --- words.c */

/* Words of a command line or of a script. */
struct words {
    enum submit_tool tool;
    struct names v;
    const char *script;       /* the script's name; NULL for a command line */
    const struct ints *lines; /* in the script, of each word */
};

/* Add the options before the first operand. Returns the index of that operand, or the number of
 * words; or -1 with err filled. New strings go into texts. */
int words_add_options(struct given_options *given, const struct words *words, struct strtab *texts,
                      struct error *err);

/* --- variables.c */

/* Add the options that the tool takes from the environment. New strings go into texts. */
void variables_add_options(struct given_options *given, enum submit_tool tool,
                           struct strtab *texts);

/* Unset the variables from which sbatch would take options. */
void variables_unset_for_sbatch(void);

#endif
