/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One run of a command, and the steps that commands share. */
#ifndef LML_CLI_RUN_H
#define LML_CLI_RUN_H

#include "analyse/layout/display.h"
#include "cli/args.h"
#include "cli/shared_options.h"
#include "util/outfile.h"

/* The run owns whatever a command puts into its members. */
struct run {
    const struct args *args;
    const struct shared_options *shared;
    struct source source; /* as the options say; anonymous with --anonymize */
    struct filter filter; /* likewise */
    bool quiet;           /* no notes and no progress */

    struct snapshot *snap;
    struct display *display;
    struct selection selection;
    struct aliases aliases;
    char *user_aliases; /* the aliases of the filter's users */
    char *accounts;     /* the filter's, as the snapshot spells them */
    struct outfile *out;
    enum outfile_flags out_flags; /* a command can add flags before it opens its output */
    const char *may_replace;      /* the option whose file the output may replace; or NULL */
    struct notes notes;           /* for standard error, once the command has succeeded */

    /* Sets of the kinds of private data: */
    unsigned may_show; /* what the report would have; a command can narrow this before loading */
    unsigned withheld; /* what was left out, since everybody can read the file of -o */
    unsigned shown;    /* what is in the report, although the cluster keeps it private */

    bool shows_groups;        /* as the command says */
    bool is_privacy_presumed; /* only the mode of an input file says that the state is private */
};

void run_init(struct run *run, const struct args *args);
void run_release(struct run *run);

#define run_note(run, ...) notes_add(&(run)->notes, __VA_ARGS__)

/* Add a warning as notes_add_names() words it. */
void run_warn_of_names(struct run *run, const struct names *names, const char *noun,
                       const char *what);

/* Warn if the job's partition uses another topology than the one shown. job is an index into
 * snap. */
void run_check_job_topology(struct run *run, int job);

/* Whether an option narrows the choice of nodes. */
bool run_has_filter(const struct run *run);

/* Before loading: ask the controller for no more than this part, and what the filter needs. */
void run_load_only(struct run *run, enum state_part part);

/* Before loading: without a filter, also ask for the job that we run in. */
void run_load_own_job(struct run *run);

/* Call these before and after reading a source. They tell a user at a terminal that the fabric is
 * being scanned. */
void run_show_progress(const struct run *run, const struct source *source);
void run_clear_progress(const struct run *run, const struct source *source);

/* The functions below return -1 or NULL and fill err on failure. */

/* Load a snapshot for the caller to destroy, and add its warnings to the notes. If everybody can
 * read the file of -o, private data is left out of the snapshot. Otherwise run_guard_output() is
 * applied. */
struct snapshot *run_read(struct run *run, const struct source *source, struct error *err);

/* Fill the run's snap and display, from the run's own source or from another. */
int run_load(struct run *run, struct error *err);
int run_load_from(struct run *run, const struct source *source, struct error *err);

/* Fill the run's selection as the filter says; without a filter, choose all nodes. A filter that
 * matches no node gets a note. */
int run_select(struct run *run, struct error *err);

/* As run_select(), but without the note. */
int run_apply_filter(struct run *run, struct error *err);

/* run_load(), and then run_select(). */
int run_load_and_select(struct run *run, struct error *err);

/* As run_select(), but without a filter choose the nodes of the job that we run in, if there is
 * one. A filter that matches no node is a failure. */
int run_select_or_own_job(struct run *run, struct error *err);

/* Open the file of -o, or the file at path; NULL is standard output. A file that the command line
 * also names as an input is refused, except for may_replace. Nothing that can fail should come
 * after this. */
FILE *run_output(struct run *run, struct error *err);
FILE *run_output_to(struct run *run, const char *path, struct error *err);

/* Once the command has succeeded: finish the output, and then print the notes. */
int run_commit(struct run *run, struct error *err);

/* Fill err for two options that were both given, named as "-j and -w". Returns -1. */
int run_refuse_both(const char *names, struct error *err);

/* Privacy: */

/* As load_snapshot(), and with the guard of run_read(). */
struct snapshot *run_load_for_output(struct run *run, const struct source *source,
                                     struct error *err);

/* Keep the output from other users, if a report on this snapshot would show them private data. */
void run_guard_output(struct run *run, const struct snapshot *snap);

/* Once the output is open: add a note if private data is left out of it, or is exposed in it. */
void run_note_privacy(struct run *run);

/* If private data was left out of the state, add that to the text of a failure. */
void run_explain_failure(const struct run *run, struct error *err);

#endif
