/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A timestamp is local wall-clock time with no zone: the seconds since that clock showed
 * 1970-01-01 00:00:00, with 86,400 to every day.
 *
 * scontrol prints local time without a zone, and PTP shows dates as they come. Keeping time
 * this way makes saved input mean the same on every machine. */
#ifndef LML_UTIL_TIMESTAMP_H
#define LML_UTIL_TIMESTAMP_H

#include <stdint.h>
#include <time.h>

#include "util/strbuf.h"

#define TIMESTAMP_MAX INT64_C(253402300799) /* the end of the year 9999 */

enum {
    MINUTE_S = 60,
    HOUR_S = 60 * MINUTE_S,
    DAY_S = 24 * HOUR_S
};

/* The local time, by TZ, at an instant; -1 for Slurm's "never" (0) and what is out of range. */
int64_t timestamp_from_epoch(time_t instant);

/* Read "YYYY-MM-DD HH:MM:SS", with a blank or a T; -1 if text is NULL or anything else. */
int64_t timestamp_parse(const char *text);

/* Append a timestamp from 0 to TIMESTAMP_MAX as "YYYY-MM-DD HH:MM:SS". */
void timestamp_format(struct strbuf *out, int64_t timestamp);

/* Read Slurm's "[DAYS-]HH:MM:SS" as seconds; -1 if text is NULL or anything else. */
int64_t duration_parse(const char *text);

/* Append seconds, from 0 up, in that form. */
void duration_format(struct strbuf *out, int64_t seconds);

#endif
