/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judging many waiting jobs: from the front of the queue, and within a budget. The budget is in
 * steps, as effort.h counts them, so that the same state always gets as far. */
#ifndef LML_ANALYSE_FIT_FRONT_H
#define LML_ANALYSE_FIT_FRONT_H

#include "analyse/fit/forecast.h"

/* Callers may use the forecaster. */
struct front {
    struct forecaster forecaster; /* zeroed if no job waits */
    struct ints jobs;
    int taken_count, charged_count;
};

/* Line up the waiting jobs for which is_wanted is true: the first job of each partition, then the
 * second of each, and so on, each by priority. So one long queue does not crowd out the others.
 * The front borrows snap. */
struct front front_create(const struct snapshot *snap, const bool *is_wanted);
void front_release(struct front *front);

/* The next job to judge; NULL at the end, or once the budget is spent. */
const struct job *front_next(struct front *front, int64_t budget);

/* For a caller that chooses the job itself: charge for one more job, if the budget allows. */
bool front_charge(struct front *front, int64_t budget);

#endif
