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

enum {
    SUBPROCESS_NOT_RUN = 127 /* the exit code if a program cannot be run, as in a shell */
};

struct subprocess {
    struct strbuf out; /* the child's standard output */
    struct strbuf log; /* the start of the child's standard error */
    bool timed_out;
    int signal;    /* the signal that ended the child, or 0 */
    int exit_code; /* -1 after a signal; 0 also if a SIGCHLD handler reaped the child */
};

/* The deadline that lies so many seconds ahead, in milliseconds of the monotonic clock. */
int64_t subprocess_deadline(double seconds);

/* Run work(arg) in a child that reads /dev/null and exits with its result, and fill the zeroed
 * *process. Returns -1 and fills err only if no child could be started.
 * This forks, and so is only for a process that has one thread. */
int subprocess_call(struct subprocess *process, int (*work)(const void *arg), const void *arg,
                    int64_t deadline, struct error *err);

/* As subprocess_call(), but runs a program, found on PATH, and is safe among threads. The program
 * reads input_fd, or /dev/null if input_fd is -1. */
int subprocess_spawn(struct subprocess *process, const char *const *argv, int input_fd,
                     int64_t deadline, struct error *err);

/* For a work function to call: become a program, found on PATH, with no shell. Returns only on
 * failure, with the status to exit with. */
int subprocess_exec(const char *const *argv);

/* Say in a few words why the child failed: how it ended, or the first line of its standard
 * error. */
void subprocess_describe(const struct subprocess *process, struct error *why);

void subprocess_release(struct subprocess *process);

#endif
