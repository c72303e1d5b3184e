/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands, and the steps that they share. */
#ifndef LML_CLI_COMMAND_H
#define LML_CLI_COMMAND_H

#include "analyse/layout/display.h"
#include "cli/args.h"
#include "model/anonymize.h"
#include "model/filter.h"
#include "util/outfile.h"

/* A command returns one of these, or -1 with err filled, which is exit status 2. */
enum {
    EXIT_DONE,
    EXIT_DIFFERS
};

/* One run of a command. main.c commits the output, prints the notes and releases it all. */
struct run {
    struct args args;
    struct snapshot *snap;
    struct display *display;
    struct selection selection;
    struct aliases aliases;
    struct outfile *out;
    struct notes notes; /* for standard error, once the command has succeeded */
};

int cmd_state(struct run *run, struct error *err);
int cmd_driver(struct run *run, struct error *err);
int cmd_hook(struct run *run, struct error *err);
int cmd_tree(struct run *run, struct error *err);
int cmd_hops(struct run *run, struct error *err);
int cmd_route(struct run *run, struct error *err);
int cmd_preempt(struct run *run, struct error *err);
int cmd_topology(struct run *run, struct error *err);
int cmd_diff(struct run *run, struct error *err);
int cmd_html(struct run *run, struct error *err);

/* These return -1 or NULL and fill err on failure. */

/* Load a snapshot for the caller to destroy: anonymous if asked, its warnings among the notes. */
struct snapshot *run_read(struct run *run, const struct source *source, struct error *err);

/* Fill snap and display from the source that the options name. */
int run_load(struct run *run, struct error *err);

/* Fill selection from -j or -w; without those, with the job that we run in if asked, else all. */
int run_select(struct run *run, bool default_to_own_job, struct error *err);

/* Open the output. Nothing that can fail should come after this. */
FILE *run_output(struct run *run, struct error *err);

/* Fail if both of two options were given. */
int run_exclude(bool first, bool second, const char *names, struct error *err);

#define run_note(run, ...) notes_add(&(run)->notes, __VA_ARGS__)

/* Warn if out would show others the jobs that PrivateData hides from them. */
void run_note_exposure(struct run *run, const struct outfile *out);

void run_release(struct run *run);

#endif
