/* SPDX-License-Identifier: GPL-2.0-or-later */
/* measure COMMAND...: end standard error with a line of the command's exit status, its CPU seconds,
 * and the peak KiB of its largest process. A small parent is needed, as a child starts with its
 * parent's peak. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct rusage usage;
    int status;
    pid_t pid = argc > 1 ? fork() : -1;

    if (pid == 0) {
        execvp(argv[1], argv + 1);
        _exit(127);
    }
    if (pid < 0 || wait4(pid, &status, 0, &usage) < 0)
        return 1;
    fprintf(stderr, "\n%d %.6f %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : 128,
            (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
            usage.ru_maxrss);
    return 0;
}
