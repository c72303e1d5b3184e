/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Asking "sbatch --test-only" about the job of the command line. Only sbatch passes the job through
 * the site's submit filter. Nothing is submitted, but the test takes a job id. */
#ifndef LML_CLI_JOB_SUBMIT_TEST_H
#define LML_CLI_JOB_SUBMIT_TEST_H

#include "analyse/fit/evidence.h"
#include "cli/job/submission.h"

/* If Slurm accepts the job and names a partition, *partition gets the name, for the caller to
 * free. */
struct submit_test submit_test_run(const struct submission *submission, double timeout_s,
                                   char **partition);

#endif
