/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The job that "fit" and "preempt" place: -j, or the options of sbatch. */
#ifndef LML_CLI_REQUEST_OPTIONS_H
#define LML_CLI_REQUEST_OPTIONS_H

#include "analyse/placement/job_request.h"
#include "cli/run.h"

extern const struct option_group request_group;

/* For a command's check_option: refuse our -q and -t where they are used as sbatch's. */
int request_check_option(const struct token *token, struct error *err);

/* The request, with what it borrows. A zeroed one is empty. */
struct asked_job {
    struct job_request request;
    struct pool pool;
    bool has_only_nodes; /* the command line names no tasks, CPUs, memory, GPUs or way of sharing */
};

/* Load the run's snapshot, and fill the zeroed asked; release it either way. Returns -1 and fills
 * err if the options or the snapshot are bad. */
int asked_job_load(struct asked_job *asked, struct run *run, struct error *err);
void asked_job_release(struct asked_job *asked);

#endif
