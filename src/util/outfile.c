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
    raise(number);
}

static void arrange_removal(void)
{
    static bool arranged;

    if (arranged)
        return;
    arranged = true;
    atexit(remove_temp);
    for (int i = 0; i < ARRAY_LEN(fatal_signals); i++) {
        struct sigaction old, ours = { .sa_handler = on_fatal_signal, .sa_flags = SA_RESETHAND };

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
    char *current = xstrdup(path), link[PATH_MAX];
    ssize_t len;

    for (int hops = 0; hops < 40 && (len = readlink(current, link, sizeof link)) > 0; hops++) {
        char *next = xasprintf("%.*s%.*s", link[0] == '/' ? 0 : directory_len(current), current,
                               (int)len, link);

        free(current);
        current = next;
    }
    return current;
}

static FILE *open_temp(const char *target, const struct stat *old)
{
    mode_t mask = umask(0);
    sigset_t all, before;
    int fd;

    umask(mask);
    arrange_removal();
    snprintf(temp_path, sizeof temp_path, "%.*s.lml_slurm.XXXXXX", directory_len(target), target);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    fd = mkstemp(temp_path);
    temp_exists = fd >= 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (fd < 0)
        return NULL;
    /* Only root can keep the owner. Where even the group is lost, so are its rights. */
    if (old && fchown(fd, old->st_uid, old->st_gid) < 0 && fchown(fd, (uid_t)-1, old->st_gid) < 0)
        fchmod(fd, old->st_mode & (0707 | (old->st_mode & 07) << 3));
    else
        fchmod(fd, old ? old->st_mode & 0777 : 0666 & ~mask);
    return xcheck(fdopen(fd, "w"));
}

struct outfile *outfile_open(const char *path, struct error *err)
{
    struct outfile *out = xcalloc(1, sizeof *out);
    struct stat old;
    bool exists;

    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a write error like any other */
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        out->name = xstrdup("standard output");
        out->stream = stdout;
        return out;
    }
    out->name = xstrdup(path);
    exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        out->stream = fopen(path, "we");
    } else if (exists || (errno == ENOENT && *path)) {
        out->target = follow_links(path);
        out->stream = open_temp(out->target, exists ? &old : NULL);
    }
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

    return fstat(fileno(out->stream), &st) == 0 && S_ISREG(st.st_mode) &&
           (st.st_mode & (S_IRGRP | S_IROTH));
}

int outfile_commit(struct outfile *out, struct error *err)
{
    bool ok = fflush(out->stream) == 0 && !ferror(out->stream);

    if (ok && out->target) {
        ok = fsync(fileno(out->stream)) == 0 && rename(temp_path, out->target) == 0;
        temp_exists = !ok;
    }
    if (!ok)
        return error_set(err, "cannot write %s: %s", out->name, strerror(errno ? errno : EIO));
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
    int rc = -1;

    if (out) {
        fputs(text, out->stream);
        rc = outfile_commit(out, err);
    }
    outfile_destroy(out);
    return rc;
}
