/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/run_times.h"

#include <stdlib.h>

/* A listing takes seconds to print, and no zone moves its clocks by less than half an hour. */
enum {
    TOLERANCE_S = 15 * 60,
    PRINTING_S = 60,
    CLOCK_CHANGE_S = 60 * 60
};

static void correct(struct job *job, struct moment now)
{
    int64_t by_dates_s = job_run_time_s(job, now);

    if (job->listed_run_s == NONE || by_dates_s == NONE)
        return;
    if (llabs(by_dates_s - job->listed_run_s) <= TOLERANCE_S)
        return;
    job->run_time = job->state.phase == JOB_ENDED ? job->end_time : now;
    job->run_s = job->listed_run_s;
}

/* The listing's time is the latest start plus run time of its jobs. That is an hour ahead for a job
 * that has run since before the clocks were put back. The job that started last tells better. */
static void undo_clock_change(struct store *store)
{
    const struct job *newest = NULL;
    struct moment now;

    for (int i = 0; i < store_count(store, KIND_JOB); i++) {
        const struct job *job = store_job(store, i);

        if (job->state.phase != JOB_ACTIVE || job->listed_run_s == NONE ||
            moment_is_known(job->run_time) || !moment_is_known(job->start_time))
            continue;
        if (!newest || moment_minus(job->start_time, newest->start_time) > 0)
            newest = job;
    }
    if (!newest)
        return;
    now = moment_plus(newest->start_time, newest->listed_run_s);
    if (llabs(moment_minus(store->cluster.time, now) - CLOCK_CHANGE_S) <= PRINTING_S)
        store->cluster.time = now;
}

void run_times_correct(struct store *store)
{
    if (store->cluster.time.epoch >= 0) /* it is not the listing's own clock, or needs no help */
        return;
    undo_clock_change(store);
    for (int i = 0; i < store_count(store, KIND_JOB); i++)
        correct(store_job(store, i), store->cluster.time);
}
