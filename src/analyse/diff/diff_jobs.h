/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What changed of a job. */
#ifndef LML_ANALYSE_DIFF_DIFF_JOBS_H
#define LML_ANALYSE_DIFF_DIFF_JOBS_H

#include "analyse/diff/differ.h"

/* For one that both snapshots have. */
void diff_jobs(struct differ *differ, const struct job *old, const struct job *new);

/* Say that a job has entered its phase. is_new says that the old snapshot lacks it. */
void diff_jobs_report_phase(struct differ *differ, const struct job *job, bool is_new);

#endif
