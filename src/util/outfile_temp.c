/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The temporary file of an outfile. */
#include "util/outfile.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "util/text.h"
#include "util/xalloc.h"

#define NAME_PREFIX ".lml_slurm."
#define OWN_DESCRIPTORS "/proc/self/fd"

enum {
    NAME_DIGITS = 16,        /* hexadecimal, behind the prefix */
    ABANDONED_AFTER_S = 3600 /* without a write; no command takes nearly so long */
};

static const int fatal_signals[] = { SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                     SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU };

/* The file's hidden name, where a signal handler can find it. */
static char temp_path[PATH_MAX];
static volatile sig_atomic_t has_name;

void tempfile_discard(void)
{
    if (has_name)
        unlink(temp_path);
    has_name = 0;
}

static void on_fatal_signal(int number)
{
    tempfile_discard();
    raise(number); /* SA_RESETHAND has restored the default action */
}

static void discard_at_exit(void)
{
    static bool is_arranged;

    if (is_arranged)
        return;
    is_arranged = true;
    atexit(tempfile_discard);
    for (int i = 0; i < ARRAY_LEN(fatal_signals); i++) {
        struct sigaction ours = { .sa_handler = on_fatal_signal, .sa_flags = SA_RESETHAND };
        struct sigaction old;

        /* A signal that is ignored or handled already is not fatal. */
        if (sigaction(fatal_signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(fatal_signals[i], &ours, NULL);
    }
}

static bool is_our_name(const char *name)
{
    const char *digits = text_after(name, NAME_PREFIX);

    return digits && strspn(digits, "0123456789abcdef") == NAME_DIGITS && !digits[NAME_DIGITS];
}

/* Judge by the file's age and not by a lock, since a lock may not reach the other hosts of a
 * cluster. */
static bool is_abandoned(int folder_fd, const char *name)
{
    struct stat st;

    if (!is_our_name(name))
        return false;
    if (fstatat(folder_fd, name, &st, AT_SYMLINK_NOFOLLOW) < 0)
        return false;
    if (!S_ISREG(st.st_mode))
        return false;
    return difftime(time(NULL), st.st_mtime) > ABANDONED_AFTER_S;
}

static void remove_abandoned_files(const char *folder_path)
{
    DIR *folder = opendir(folder_path);

    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (is_abandoned(dirfd(folder), entry->d_name))
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
}

static int create_in(const char *folder, mode_t mode)
{
    uint64_t unique;
    int fd;

    if (getrandom(&unique, sizeof unique, 0) < 0)
        return -1;
    snprintf(temp_path, sizeof temp_path, "%s/" NAME_PREFIX "%0*" PRIx64, folder, NAME_DIGITS,
             unique);
    if (access(OWN_DESCRIPTORS, F_OK) == 0) { /* the only way to name the file later */
        fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
        if (fd >= 0)
            return fd;
    }
    has_name = 1; /* first, as a signal may come at any time */
    return open(temp_path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

int tempfile_create(const char *target, mode_t mode)
{
    char *copy = xstrdup(target);
    const char *folder = dirname(copy);
    int fd;

    discard_at_exit();
    remove_abandoned_files(folder);
    fd = create_in(folder, mode);
    free(copy);
    return fd;
}

int tempfile_publish(int fd, const char *target)
{
    if (!has_name) { /* a link cannot replace the target, and only a name can be renamed */
        char descriptor[sizeof OWN_DESCRIPTORS "/2147483647"];

        snprintf(descriptor, sizeof descriptor, OWN_DESCRIPTORS "/%d", fd);
        has_name = 1;
        if (linkat(AT_FDCWD, descriptor, AT_FDCWD, temp_path, AT_SYMLINK_FOLLOW) < 0)
            return -1;
    }
    if (rename(temp_path, target) < 0)
        return -1;
    has_name = 0;
    return 0;
}
