/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether and when a waiting job starts, in one line for a list of jobs. */
#ifndef LML_ANALYSE_FIT_ONE_LINE_H
#define LML_ANALYSE_FIT_ONE_LINE_H

#include "analyse/fit/start.h"
#include "util/strbuf.h"

/* Append the verdict, the time if it can be told, and the first thing in the job's way:
 * "later, about 2026-03-10 18:00: The array may run 6 tasks at a time, and runs 6. ...". The line
 * starts with verdict_name(), and is "unknown: " and the cause if the job cannot be judged.
 * The job waits in the forecaster's snapshot. */
void one_line_format(struct strbuf *out, const struct forecaster *forecaster,
                     const struct job *job);

/* The same, and keep all of the answer in the zeroed request and start, which the caller releases.
 * Returns false if the job cannot be judged. */
bool one_line_judge(struct strbuf *out, const struct forecaster *forecaster, const struct job *job,
                    struct job_request *request, struct start *start);

#endif
