/* SPDX-License-Identifier: GPL-2.0-or-later */
/* When the jobs on some nodes will all have ended, going by their time limits. */
#ifndef LML_ANALYSE_USAGE_JOB_ENDS_H
#define LML_ANALYSE_USAGE_JOB_ENDS_H

#include "model/filter.h"

struct job_ends {
    struct moment last;   /* the latest known end; unknown if no job has a known end */
    int endless_count;    /* jobs that are suspended or have no limit */
    bool has_hidden_jobs; /* CPUs are in use by jobs that the input does not show */
};

/* For the selected jobs that hold nodes. */
struct job_ends job_ends_find(const struct snapshot *snap, const struct selection *selection);

/* Whether every job on the nodes will have ended by ends->last. */
bool job_ends_are_all_known(const struct job_ends *ends);

#endif
