/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/outfile.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/xalloc.h"

enum {
    MAX_LINKS = 40 /* in a row, as in Linux */
};

struct outfile {
    FILE *stream;
    char *name;   /* for messages */
    char *target; /* NULL when writing directly */
};

static const int fatal_signals[] = { SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                     SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU };

/* The temporary file, where a signal handler can find it. */
static char temp_path[PATH_MAX];
static volatile sig_atomic_t temp_exists;

static void remove_temp(void)
{
    if (temp_exists)
        unlink(temp_path);
    temp_exists = 0;
}

static void on_fatal_signal(int number)
{
    remove_temp();
    raise(number); /* SA_RESETHAND has restored the default action */
}

static void arrange_removal(void)
{
    static bool arranged;

    if (arranged)
        return;
    arranged = true;
    atexit(remove_temp);
    for (int i = 0; i < ARRAY_LEN(fatal_signals); i++) {
        struct sigaction ours = { .sa_handler = on_fatal_signal, .sa_flags = SA_RESETHAND };
        struct sigaction old;

        /* A signal that is ignored or handled already is not fatal. */
        if (sigaction(fatal_signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(fatal_signals[i], &ours, NULL);
    }
}

/* The length of the directory part of path, with its slash. */
static int directory_len(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? (int)(slash - path + 1) : 0;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *current = xstrdup(path);

    for (int links = 0; links < MAX_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t len = readlink(current, link, sizeof link);
        int kept_len;
        char *next;

        if (len <= 0)
            break;
        kept_len = link[0] == '/' ? 0 : directory_len(current);
        next = xasprintf("%.*s%.*s", kept_len, current, (int)len, link);
        free(current);
        current = next;
    }
    return current;
}

/* Returns a descriptor, or -1 with errno set. */
static int create_temp_beside(const char *target)
{
    sigset_t all, before;
    int fd;

    arrange_removal();
    snprintf(temp_path, sizeof temp_path, "%.*s.lml_slurm.XXXXXX", directory_len(target), target);

    /* No signal may come between making the file and noting that it exists. */
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    fd = mkstemp(temp_path);
    temp_exists = fd >= 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return fd;
}

/* The mode that fopen() would give a new file. */
static mode_t default_mode(void)
{
    mode_t mask = umask(0); /* it can only be read by setting it */

    umask(mask);
    return DEFFILEMODE & ~mask;
}

/* Give fd the owner and group of old, as far as we may. Returns whether it has the group. */
static bool copy_ownership(int fd, const struct stat *old)
{
    if (fchown(fd, old->st_uid, old->st_gid) == 0)
        return true;
    return fchown(fd, (uid_t)-1, old->st_gid) == 0; /* only root can give a file away */
}

static void copy_permissions(int fd, const struct stat *old)
{
    mode_t mode = old->st_mode & ACCESSPERMS;

    /* Another group must not inherit more rights than everybody had. */
    if (!copy_ownership(fd, old)) {
        mode_t everybody_as_group = (mode & S_IRWXO) << 3;

        mode &= S_IRWXU | everybody_as_group | S_IRWXO;
    }
    fchmod(fd, mode);
}

/* Open the temporary file that will replace path. old is NULL if there is no such file yet. */
static FILE *open_replacement(struct outfile *out, const char *path, const struct stat *old)
{
    int fd;

    out->target = follow_links(path);
    fd = create_temp_beside(out->target);
    if (fd < 0)
        return NULL;
    if (old)
        copy_permissions(fd, old);
    else
        fchmod(fd, default_mode());
    return xcheck(fdopen(fd, "w"));
}

/* Returns NULL with errno set on failure. */
static FILE *open_stream(struct outfile *out, const char *path)
{
    struct stat old;

    if (stat(path, &old) < 0) {
        if (errno != ENOENT || !*path)
            return NULL;
        return open_replacement(out, path, NULL);
    }
    if (S_ISREG(old.st_mode))
        return open_replacement(out, path, &old);
    return fopen(path, "we");
}

static bool means_stdout(const char *path)
{
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

struct outfile *outfile_open(const char *path, struct error *err)
{
    struct outfile *out = xcalloc(1, sizeof *out);

    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a write error like any other */
    if (means_stdout(path)) {
        out->name = xstrdup("standard output");
        out->stream = stdout;
        return out;
    }
    out->name = xstrdup(path);
    out->stream = open_stream(out, path);
    if (!out->stream) {
        error_format(err, "cannot write %s: %s", path, strerror(errno));
        outfile_destroy(out);
        return NULL;
    }
    return out;
}

FILE *outfile_stream(const struct outfile *out)
{
    return out->stream;
}

bool outfile_is_shared(const struct outfile *out)
{
    struct stat st;

    if (fstat(fileno(out->stream), &st) < 0 || !S_ISREG(st.st_mode))
        return false;
    return (st.st_mode & (S_IRGRP | S_IROTH)) != 0;
}

static int write_failed(const struct outfile *out, struct error *err)
{
    return error_set(err, "cannot write %s: %s", out->name, strerror(errno ? errno : EIO));
}

int outfile_commit(struct outfile *out, struct error *err)
{
    if (fflush(out->stream) != 0 || ferror(out->stream))
        return write_failed(out, err);
    if (!out->target)
        return 0;
    if (fsync(fileno(out->stream)) < 0)
        return write_failed(out, err);
    if (rename(temp_path, out->target) < 0)
        return write_failed(out, err);
    temp_exists = 0;
    return 0;
}

void outfile_destroy(struct outfile *out)
{
    if (!out)
        return;
    if (out->stream && out->stream != stdout)
        fclose(out->stream);
    if (out->target)
        remove_temp();
    free(out->target);
    free(out->name);
    free(out);
}

int outfile_save(const char *path, const char *text, struct error *err)
{
    struct outfile *out = outfile_open(path, err);
    int rc;

    if (!out)
        return -1;
    fputs(text, out->stream);
    rc = outfile_commit(out, err);
    outfile_destroy(out);
    return rc;
}
