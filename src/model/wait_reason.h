/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's codes for why a job waits: their kinds, and the same in plain words. */
#ifndef LML_MODEL_WAIT_REASON_H
#define LML_MODEL_WAIT_REASON_H

#include <stdbool.h>

/* What can keep a job from starting, in the order in which Slurm looks. */
enum wait_cause {
    WAIT_REFUSED, /* at submission */
    WAIT_HOLD,    /* also a begin time, and the throttle of an array */
    WAIT_DEPENDENCY,
    WAIT_ACCESS,
    WAIT_LIMIT,
    WAIT_QUEUE,
    WAIT_RESERVATION,
    WAIT_RESOURCES,
    WAIT_CAUSE_COUNT
};

struct wait_reason {
    const char *pattern; /* for fnmatch() */
    enum wait_cause cause;
    const char *words; /* a sentence */
    bool is_final;     /* no waiting helps */
};

/* NULL for NULL, and for a code that we do not know. */
const struct wait_reason *wait_reason_find(const char *code);

/* The sentence of wait_reason_find(), or NULL. */
const char *wait_reason_in_words(const char *code);

/* A job's reason as one of Slurm's codes, without the hosts or names that Slurm may add:
 * "ReqNodeNotAvail". "None" for NULL, and "other" for what we do not know. The result may borrow
 * from reason. */
const char *wait_reason_code(const char *reason);

/* Whether a job's reason is one of Slurm's own reasons that we know, and so holds nobody's name. */
bool wait_reason_is_impersonal(const char *reason);

/* "refused", "hold", and so on. */
const char *wait_cause_name(enum wait_cause cause);

#endif
