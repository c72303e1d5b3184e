/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/run_times.h"

#include <stdlib.h>

/* A listing takes seconds to print, and no zone moves its clocks by less than half an hour. */
enum {
    TOLERANCE_S = 15 * 60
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

void run_times_correct(struct store *store)
{
    if (store->cluster.time.epoch >= 0) /* it is not the listing's own clock, or needs no help */
        return;
    for (int i = 0; i < store_count(store, KIND_JOB); i++)
        correct(store_job(store, i), store->cluster.time);
}
