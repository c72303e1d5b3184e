/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "util/text.h"

enum {
    CHUNK_BYTES = 65536,
    LOG_BYTES = 16384
};

int64_t subprocess_deadline(double seconds)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000 + (int64_t)(seconds * 1000);
}

/* A library's exit() must not run the parent's exit handlers or flush its streams. */
static void leave_at_once(void)
{
    _exit(1);
}

static _Noreturn void be_child(int (*work)(const void *), const void *arg, int out, int log)
{
    /* The pipes are among 0 to 2 if the caller had closed those, so move them aside first. */
    int high_out = fcntl(out, F_DUPFD_CLOEXEC, 3), high_log = fcntl(log, F_DUPFD_CLOEXEC, 3);

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    atexit(leave_at_once);
    if (dup2(open("/dev/null", O_RDONLY), 0) < 0 || dup2(high_out, 1) < 0 || dup2(high_log, 2) < 0)
        _exit(1);
    _exit(work(arg));
}

/* Read what is there. Returns false at the end. */
static bool drain(int fd, struct strbuf *buf)
{
    ssize_t got = read(fd, strbuf_reserve(buf, CHUNK_BYTES), CHUNK_BYTES);

    if (got > 0)
        strbuf_truncate(buf, buf->len + (size_t)got);
    return got > 0 || (got < 0 && errno == EINTR);
}

static void collect(struct subprocess *child, int out, int log, int64_t deadline)
{
    struct pollfd fds[] = { { out, POLLIN, 0 }, { log, POLLIN, 0 } };

    while (fds[0].fd >= 0 || fds[1].fd >= 0) {
        int64_t left_ms = deadline - subprocess_deadline(0);

        if (left_ms <= 0) {
            child->timed_out = true;
            return;
        }
        if (poll(fds, 2, left_ms > 60000 ? 60000 : (int)left_ms) <= 0)
            continue;
        if (fds[0].revents && !drain(out, &child->out))
            fds[0].fd = -1;
        if (fds[1].revents && !drain(log, &child->log))
            fds[1].fd = -1;
        if (child->log.len > LOG_BYTES)
            strbuf_truncate(&child->log, LOG_BYTES);
    }
}

static void reap(struct subprocess *child, pid_t pid)
{
    int status = 0;

    if (child->timed_out)
        kill(pid, SIGKILL);
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    child->signal = WIFSIGNALED(status) && !child->timed_out ? WTERMSIG(status) : 0;
    child->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int subprocess_call(struct subprocess *child, int (*work)(const void *arg), const void *arg,
                    int64_t deadline, struct error *err)
{
    int out[2] = { -1, -1 }, log[2] = { -1, -1 };
    pid_t pid = -1;

    if (pipe2(out, O_CLOEXEC) == 0 && pipe2(log, O_CLOEXEC) == 0)
        pid = fork();
    if (pid == 0)
        be_child(work, arg, out[1], log[1]);
    if (pid < 0)
        error_format(err, "cannot start a process: %s", strerror(errno));
    close(out[1]);
    close(log[1]);
    if (pid > 0) {
        collect(child, out[0], log[0], deadline);
        reap(child, pid);
    }
    close(out[0]);
    close(log[0]);
    return pid < 0 ? -1 : 0;
}

int subprocess_exec(const char *const *argv)
{
    union {
        const char *const *ours;
        char *const *as_posix_has_it;
    } args = { argv };

    execvp(argv[0], args.as_posix_has_it);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", argv[0], strerror(errno));
    return 127;
}

void subprocess_describe(const struct subprocess *child, struct error *why)
{
    const char *log = text_skip_blanks(strbuf_str(&child->log));

    if (child->timed_out)
        error_format(why, "no answer in time");
    else if (child->signal)
        error_format(why, "%s", strsignal(child->signal));
    else if (*log)
        error_format(why, "%.*s", (int)strcspn(log, "\n"), log);
    else
        error_format(why, "exit status %d", child->exit_code);
}

void subprocess_release(struct subprocess *child)
{
    strbuf_release(&child->out);
    strbuf_release(&child->log);
    *child = (struct subprocess){ 0 };
}
