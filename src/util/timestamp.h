/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Civil time: what a wall clock shows, as seconds since it showed 1970-01-01 00:00:00.
 *
 * scontrol prints local time without a zone, and PTP shows dates as they come. Keeping time
 * this way makes saved input mean the same on every machine. */
#ifndef LML_UTIL_TIMESTAMP_H
#define LML_UTIL_TIMESTAMP_H

#include <stdint.h>
#include <time.h>

#include "util/strbuf.h"

#define TIMESTAMP_MAX INT64_C(253402300799) /* the end of the year 9999 */

/* The local time at an instant; -1 for Slurm's "never" (0) and what is out of range. */
int64_t timestamp_from_epoch(time_t instant);

/* Read "YYYY-MM-DD HH:MM:SS", with a blank or a T; -1 if text is NULL or anything else. */
int64_t timestamp_parse(const char *text);

void timestamp_format(struct strbuf *out, int64_t civil);

/* Read Slurm's "[DAYS-]HH:MM:SS" as seconds; -1 if text is NULL or anything else. */
int64_t duration_parse(const char *text);

#endif
