/* SPDX-License-Identifier: GPL-2.0-or-later */
/* For LD_PRELOAD. SIGNAL_AT_FSYNC=NUMBER raises that signal once a file is written whole, and with
 * LIKE_NFS set, no file can be made without a name. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

int fsync(int fd)
{
    const char *number = getenv("SIGNAL_AT_FSYNC");

    if (number)
        raise((int)strtol(number, NULL, 10));
    return fdatasync(fd);
}

int open(const char *file, int oflag, ...)
{
    va_list args;
    mode_t mode;

    if ((oflag & O_TMPFILE) == O_TMPFILE && getenv("LIKE_NFS")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_start(args, oflag);
    mode = va_arg(args, mode_t);
    va_end(args);
    return openat(AT_FDCWD, file, oflag, mode);
}
