/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The job that "fit" and "preempt" place: -j, sbatch's options, a script or a whole command. */
#ifndef LML_CLI_JOB_ASKED_JOB_H
#define LML_CLI_JOB_ASKED_JOB_H

#include "analyse/fit/evidence.h"
#include "cli/job/submission.h"
#include "cli/run.h"

struct asker_options {
    const char *users; /* with commas; or NULL */
};

extern const struct option_group asker_group; /* -u */

/* For a command's check_option: refuse our -q and -t where they are used as sbatch's. */
int asked_job_check_option(const struct token *token, struct error *err);

/* A zeroed struct is empty. */
struct asked_job {
    struct job_request request;
    struct submit_test test;

    /* What the request borrows from. */
    struct submission submission;
    struct pool pool;
};

/* How much a question needs. Each value includes the value before. */
enum asked_depth {
    ASK_FOR_ROOM,
    ASK_WITH_LIMITS,
    ASK_SBATCH_TOO /* if the caller describes a job of their own, on the live cluster */
};

/* Load the run's snapshot, and fill the zeroed asked; release asked either way. Returns -1 and
 * fills err if the options or the snapshot are bad. */
int asked_job_load(struct asked_job *asked, struct run *run, enum asked_depth depth,
                   struct error *err);
void asked_job_release(struct asked_job *asked);

#endif
