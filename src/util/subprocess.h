/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Work done in a child process, under a deadline.
 *
 * libslurm and libibnetdisc print, exit, hang and crash as they see fit. In a child, all of
 * that becomes a result for the caller to report. */
#ifndef LML_UTIL_SUBPROCESS_H
#define LML_UTIL_SUBPROCESS_H

#include <stdbool.h>
#include <stdint.h>

#include "util/error.h"
#include "util/strbuf.h"

struct subprocess {
    struct strbuf out; /* its standard output */
    struct strbuf log; /* the start of its standard error */
    bool timed_out;
    int signal;    /* that ended it, or 0 */
    int exit_code; /* -1 after a signal; 0 also if a SIGCHLD handler reaped it first */
};

/* The deadline that lies so many seconds ahead. */
int64_t subprocess_deadline(double seconds);

/* Run work(arg) in a child that reads /dev/null and exits with its result, and fill the zeroed
 * *child. Returns -1 and fills err only if no child could be started. */
int subprocess_call(struct subprocess *child, int (*work)(const void *arg), const void *arg,
                    int64_t deadline, struct error *err);

/* For work to end in: run a program, found on PATH, with no shell. Returns only on failure. */
int subprocess_exec(const char *const *argv);

/* Describe a failed child in a few words: its first complaint, or how it ended. */
void subprocess_describe(const struct subprocess *child, struct error *why);

void subprocess_release(struct subprocess *child);

#endif
