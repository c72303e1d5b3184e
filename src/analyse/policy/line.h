/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The order in which the scheduler takes waiting jobs, and why a job stands where it does. */
#ifndef LML_ANALYSE_POLICY_LINE_H
#define LML_ANALYSE_POLICY_LINE_H

#include "model/snapshot.h"

/* A job in one of its partitions. */
struct turn {
    const struct job *job;
    const struct qos *qos; /* NULL unless Slurm preempts by QOS */
    int64_t tier;          /* NONE if unknown */
};

struct turn turn_of(const struct snapshot *snap, const struct job *job, const char *partition);

/* By what counts before the priority, as in Slurm's sort_job_queue2(). Below 0 if a goes first. */
int turn_compare_ranks(const struct turn *a, const struct turn *b);

/* Sort waiting jobs, each by its best partition. The jobs that are not eligible come last. */
void line_sort(struct ints *jobs, const struct snapshot *snap);

/* Whether PrivateData may have kept other users' waiting jobs out of the snapshot. */
bool line_may_have_hidden_jobs(const struct snapshot *snap);

/* Among the eligible jobs of a partition. A zeroed place is that of a job that is not in line. */
struct place_in_line {
    const char *partition;
    int position, length; /* from 1 */

    /* The nearest compared_count jobs ahead were compared with the job, and leading_count of them
     * lead mostly by one factor: NULL if there is none, or the input does not tell. */
    int compared_count, leading_count;
    const char *factor;        /* "fair share" */
    const struct job *example; /* the nearest job that leads by the factor */
    int64_t lead;              /* of the example in that factor, in points of priority; or NONE */
};

/* The result borrows from snap and partition. */
struct place_in_line line_find_place(const struct snapshot *snap, const struct job *job,
                                     const char *partition);

#endif
