/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "util/hugepages.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    CHUNK_BYTES = 65536,
    LOG_BYTES = 16384,
    LONGEST_POLL_MS = 60000 /* a far deadline would not fit in poll()'s int */
};

/* The indices of what pipe2() fills. */
enum {
    READ_END,
    WRITE_END
};

/* For a child's standard output and standard error. An end that is not open is -1. */
struct pipes {
    int out[2], log[2];
};

static int64_t now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t subprocess_deadline(double seconds)
{
    return now_ms() + (int64_t)(seconds * 1000);
}

/* A library's exit() must not run the parent's exit handlers or flush its streams. */
static void leave_at_once(void)
{
    _exit(EXIT_FAILURE);
}

static void redirect(int standard_fd, int to_fd)
{
    if (dup2(to_fd, standard_fd) < 0)
        _exit(EXIT_FAILURE);
}

static _Noreturn void run_in_child(int (*work)(const void *), const void *arg,
                                   const struct pipes *pipes)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* do not outlive the parent */
    atexit(leave_at_once);
    redirect(STDIN_FILENO, open("/dev/null", O_RDONLY));
    redirect(STDOUT_FILENO, pipes->out[WRITE_END]);
    redirect(STDERR_FILENO, pipes->log[WRITE_END]);
    _exit(work(arg));
}

/* Append what poll() found in a pipe. At the pipe's end, set its fd to -1, which poll() passes
 * over. */
static void read_pipe(struct pollfd *polled, struct strbuf *into)
{
    ssize_t got;

    if (!polled->revents)
        return;
    got = read(polled->fd, strbuf_reserve(into, CHUNK_BYTES), CHUNK_BYTES);
    if (got > 0)
        strbuf_truncate(into, into->len + (size_t)got);
    else if (got == 0 || errno != EINTR)
        polled->fd = -1;
}

/* Read both pipes until they end or the deadline passes. */
static void collect_output(struct subprocess *process, int out_fd, int log_fd, int64_t deadline)
{
    struct pollfd pipes[] = { { .fd = out_fd, .events = POLLIN },
                              { .fd = log_fd, .events = POLLIN } };
    struct pollfd *out = &pipes[0];
    struct pollfd *log = &pipes[1];

    while (out->fd >= 0 || log->fd >= 0) {
        int64_t wait_ms = deadline - now_ms();

        if (wait_ms <= 0) {
            process->timed_out = true;
            return;
        }
        if (wait_ms > LONGEST_POLL_MS)
            wait_ms = LONGEST_POLL_MS;
        if (poll(pipes, ARRAY_LEN(pipes), (int)wait_ms) <= 0)
            continue;
        read_pipe(out, &process->out);
        read_pipe(log, &process->log);
        if (process->log.len > LOG_BYTES)
            strbuf_truncate(&process->log, LOG_BYTES);
    }
}

static void wait_for_exit(struct subprocess *process, pid_t pid)
{
    int status = 0;

    if (process->timed_out)
        kill(pid, SIGKILL);
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status) && !process->timed_out)
        process->signal = WTERMSIG(status);
    process->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* The end that the child gets lies above its standard descriptors, even if ours are closed. */
static int open_pipe(int ends[2])
{
    int low_end;

    if (pipe2(ends, O_CLOEXEC) < 0)
        return -1;
    low_end = ends[WRITE_END];
    ends[WRITE_END] = fcntl(low_end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(low_end);
    return ends[WRITE_END] < 0 ? -1 : 0;
}

static int open_pipes(struct pipes *pipes)
{
    *pipes = (struct pipes){ .out = { -1, -1 }, .log = { -1, -1 } };
    if (open_pipe(pipes->out) < 0)
        return -1;
    return open_pipe(pipes->log);
}

/* Wait for the child to end, and close the pipes. Returns -1 if pid is -1: no child was started. */
static int finish(struct subprocess *process, pid_t pid, const struct pipes *pipes,
                  int64_t deadline)
{
    close(pipes->out[WRITE_END]);
    close(pipes->log[WRITE_END]);
    if (pid > 0) {
        hugepages_suspend_heap(true);
        collect_output(process, pipes->out[READ_END], pipes->log[READ_END], deadline);
        hugepages_suspend_heap(false);
        wait_for_exit(process, pid);
    }
    close(pipes->out[READ_END]);
    close(pipes->log[READ_END]);
    return pid < 0 ? -1 : 0;
}

int subprocess_call(struct subprocess *process, int (*work)(const void *arg), const void *arg,
                    int64_t deadline, struct error *err)
{
    struct pipes pipes;
    pid_t pid = open_pipes(&pipes) < 0 ? -1 : fork();

    if (pid == 0)
        run_in_child(work, arg, &pipes);
    if (pid < 0)
        error_format(err, "cannot start a process: %s", strerror(errno));
    return finish(process, pid, &pipes, deadline);
}

/* exec() and its kin change no argument, but are declared as if they might. */
static char *const *without_const(const char *const *argv)
{
    union {
        const char *const *with_const;
        char *const *without_const;
    } args = { .with_const = argv };

    return args.without_const;
}

/* Signals that the calling thread blocks or ignores would stay so in the child. */
static void reset_signals(posix_spawnattr_t *attributes)
{
    sigset_t none, all;

    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
}

/* Returns the child, or -1 with errno set. */
static pid_t spawn(const char *const *argv, int input_fd, const struct pipes *pipes)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    pid_t pid;
    int code;

    posix_spawn_file_actions_init(&actions);
    if (input_fd < 0)
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    else
        posix_spawn_file_actions_adddup2(&actions, input_fd, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, pipes->out[WRITE_END], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, pipes->log[WRITE_END], STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    reset_signals(&attributes);
    code = posix_spawnp(&pid, argv[0], &actions, &attributes, without_const(argv), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = code;
    return code == 0 ? pid : -1;
}

int subprocess_spawn(struct subprocess *process, const char *const *argv, int input_fd,
                     int64_t deadline, struct error *err)
{
    struct pipes pipes;
    pid_t pid = open_pipes(&pipes) < 0 ? -1 : spawn(argv, input_fd, &pipes);

    if (pid < 0)
        error_format(err, "cannot run %s: %s", argv[0], strerror(errno));
    return finish(process, pid, &pipes, deadline);
}

int subprocess_exec(const char *const *argv)
{
    execvp(argv[0], without_const(argv));
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", argv[0], strerror(errno));
    return SUBPROCESS_NOT_RUN;
}

void subprocess_describe(const struct subprocess *process, struct error *why)
{
    const char *log = text_skip_blanks(strbuf_str(&process->log));

    if (process->timed_out)
        error_format(why, "no answer in time");
    else if (process->signal)
        error_format(why, "%s", strsignal(process->signal));
    else if (*log)
        error_format(why, "%.*s", (int)strcspn(log, "\n"), log);
    else
        error_format(why, "exit status %d", process->exit_code);
}

void subprocess_release(struct subprocess *process)
{
    strbuf_release(&process->out);
    strbuf_release(&process->log);
    *process = (struct subprocess){ 0 };
}
