/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A point in time, as far as its source tells it. libslurm gives instants, and scontrol prints
 * local time without a zone. */
#ifndef LML_UTIL_MOMENT_H
#define LML_UTIL_MOMENT_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* Either member is -1 if it is unknown. */
struct moment {
    int64_t local; /* a timestamp (timestamp.h), to show */
    int64_t epoch; /* the instant, to compare and to subtract */
};

#define MOMENT_UNKNOWN ((struct moment){ -1, -1 })

/* In the zone of TZ. Unknown for Slurm's "never" (0), and for what is out of range. */
struct moment moment_here(time_t instant);

/* Like moment_here(), but in UTC: saved input must not depend on the host that reads it. */
struct moment moment_in_utc(int64_t instant);

/* Read a timestamp, or seconds since the epoch. Unknown if text is NULL or anything else. */
struct moment moment_parse(const char *text);

static inline bool moment_is_known(struct moment moment)
{
    return moment.local >= 0;
}

/* The seconds from one known moment to another: by their instants, if both have one. */
int64_t moment_minus(struct moment later, struct moment earlier);

/* Unknown equals only unknown. */
bool moment_equal(struct moment a, struct moment b);

/* So many seconds later, on a clock that is not put forward or back. Unknown stays unknown. */
struct moment moment_plus(struct moment moment, int64_t seconds);

/* The later of two moments; if only one is known, that one. */
struct moment moment_latest(struct moment a, struct moment b);

#endif
