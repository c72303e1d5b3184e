/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing the nodes and jobs of a run from its snapshot. These fill its selection. They return -1
 * and fill err on failure. */
#ifndef LML_CLI_RUN_SELECT_H
#define LML_CLI_RUN_SELECT_H

#include "cli/run.h"

/* As the filter says; without one, all. If that is no node, there is a note. */
int run_select(struct run *run, struct error *err);

/* run_load(), and then run_select(). */
int run_load_and_select(struct run *run, struct error *err);

/* Without a filter, the nodes of the job that we run in, if any. To choose no node is a failure. */
int run_select_or_own_job(struct run *run, struct error *err);

#endif
