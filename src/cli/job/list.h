/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "fit" for several waiting jobs: the caller's, those of -u or -j, or the whole queue. */
#ifndef LML_CLI_JOB_LIST_H
#define LML_CLI_JOB_LIST_H

#include "cli/run.h"

/* Whether the command line names no single job, and describes none. */
bool list_is_asked_for(const struct run *run);

/* As a command's run(). */
int list_run(struct run *run, bool is_whole_queue, struct error *err);

#endif
