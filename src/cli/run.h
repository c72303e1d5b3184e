/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One run of a command, and the steps that commands share. */
#ifndef LML_CLI_RUN_H
#define LML_CLI_RUN_H

#include "analyse/layout/display.h"
#include "cli/args.h"
#include "cli/shared_options.h"
#include "util/outfile.h"

/* It owns whatever a command puts into it. */
struct run {
    const struct args *args;
    const struct shared_options *shared;
    struct source source; /* as the options say, anonymous if they ask for it */
    struct filter filter; /* likewise */
    bool quiet;           /* no notes and no progress */

    struct snapshot *snap;
    struct display *display;
    struct selection selection;
    struct aliases aliases;
    char *user_aliases; /* those of the filter's users */
    struct outfile *out;
    enum outfile_flags out_flags; /* for a command to add to before it opens its output */
    struct notes notes;           /* for standard error, once the command has succeeded */

    /* Kinds of private data: */
    unsigned may_show; /* that the report would have; a command can narrow them before it loads */
    unsigned withheld; /* that were left out, since everybody can read the file of -o */
    unsigned shown;    /* that are in the report, and that the cluster keeps private */
};

void run_init(struct run *run, const struct args *args);
void run_release(struct run *run);

#define run_note(run, ...) notes_add(&(run)->notes, __VA_ARGS__)

/* Add a warning as notes_add_names() words it. */
void run_warn_of_names(struct run *run, const struct names *names, const char *noun,
                       const char *what);

/* Warn if the partition of a job of the snapshot uses another topology than the one shown. */
void run_check_job_topology(struct run *run, int job);

/* Whether an option narrows the choice of nodes. */
bool run_has_filter(const struct run *run);

/* Around the reading of a source: tell a user at a terminal if that takes a scan of the fabric. */
void run_show_progress(const struct run *run, const struct source *source);
void run_clear_progress(const struct run *run, const struct source *source);

/* Keep the output from other users, if a report on this snapshot would show them private data. */
void run_guard_output(struct run *run, const struct snapshot *snap);

/* Add to the text of a failure that the state lacked private data, if it did. */
void run_explain_failure(const struct run *run, struct error *err);

/* The rest return -1 or NULL and fill err on failure. */

/* Load a snapshot for the caller to destroy, and add its warnings to the notes. The snapshot has no
 * private data if everybody can read the file of -o, and else the output is guarded. */
struct snapshot *run_read(struct run *run, const struct source *source, struct error *err);

/* Fill snap, and display with what is shown, from the run's source or from another. */
int run_load(struct run *run, struct error *err);
int run_load_from(struct run *run, const struct source *source, struct error *err);

/* Open the file of -o, or the one at path; NULL is standard output. Nothing that can fail should
 * come after this. */
FILE *run_output(struct run *run, struct error *err);
FILE *run_output_to(struct run *run, const char *path, struct error *err);

/* Once the command has succeeded: finish the output, and then print the notes. */
int run_commit(struct run *run, struct error *err);

/* Fill err for two options that were both given, named as "-j and -w". Returns -1. */
int run_refuse_both(const char *names, struct error *err);

#endif
