/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_LINKS = 40 /* in a row, as in Linux */
};

struct outfile {
    FILE *stream;
    char *name;   /* for messages */
    char *target; /* NULL when writing directly */
    enum outfile_flags flags;
    const char *old_text; /* what the target must still hold to be replaced; or NULL */
};

/* The length of the directory part of path, with its slash. */
static int directory_len(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? (int)(slash - path + 1) : 0;
}

/* The directory of path, resolved, for the caller to free; NULL if there is none. */
static char *real_directory(const char *path)
{
    char *directory = xasprintf("%.*s.", directory_len(path), path);
    char *real = realpath(directory, NULL);

    free(directory);
    return real;
}

/* A link in /proc, such as /proc/self/fd/2, stands for a file as some process has opened it. */
static bool lies_in_proc(const char *path)
{
    char *directory = real_directory(path);
    struct statfs fs;
    bool is_proc = directory && statfs(directory, &fs) == 0 && fs.f_type == PROC_SUPER_MAGIC;

    free(directory);
    return is_proc;
}

/* The descriptor of ours that a path in /proc stands for, or -1. */
static int own_descriptor(const char *path)
{
    char *directory = real_directory(path);
    char *ours = realpath("/proc/self/fd", NULL);
    int64_t number = text_number(path + directory_len(path));
    bool is_ours = ours && text_equal(directory, ours) && number <= INT_MAX;

    free(ours);
    free(directory);
    return is_ours ? (int)number : -1;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet, and stops at a
 * descriptor. */
static char *follow_links(const char *path)
{
    char *current = xstrdup(path);

    for (int links = 0; links < MAX_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t len = readlink(current, link, sizeof link);
        int kept_len;
        char *next;

        if (len <= 0 || lies_in_proc(current))
            break;
        kept_len = link[0] == '/' ? 0 : directory_len(current);
        next = xasprintf("%.*s%.*s", kept_len, current, (int)len, link);
        free(current);
        current = next;
    }
    return current;
}

/* The functions that open something return -1 with errno set on failure. */
static int open_descriptor(struct outfile *out, int fd)
{
    if (fd < 0)
        return -1;
    out->stream = xcheck(fdopen(fd, "w"));
    return 0;
}

/* Our own descriptor is duplicated and not opened anew, so that its position moves on for whoever
 * writes next. */
static int open_in_proc(struct outfile *out, const char *path)
{
    int fd = own_descriptor(path);

    if (fd < 0) /* a descriptor of another process */
        return open_descriptor(out, open(path, O_WRONLY | O_APPEND | O_CLOEXEC));
    if ((fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return -1;
    }
    return open_descriptor(out, fcntl(fd, F_DUPFD_CLOEXEC, 0));
}

static int open_new(struct outfile *out, const char *target)
{
    mode_t mode = DEFFILEMODE;

    if (out->flags & OUTFILE_OWNER_WRITES)
        mode &= ~(mode_t)(S_IWGRP | S_IWOTH);
    if (out->flags & OUTFILE_OWNER_READS)
        mode &= S_IRWXU;
    out->target = xstrdup(target);
    return open_descriptor(out, tempfile_create(target, mode));
}

static int open_replacement(struct outfile *out, const char *target, const struct stat *old)
{
    out->target = xstrdup(target);
    if (open_descriptor(out, tempfile_create(target, S_IRUSR | S_IWUSR)) < 0)
        return -1;
    return permissions_copy(fileno(out->stream), target, old);
}

/* path is out->name with its links followed. stat() gets out->name, so that a circle of links
 * fails. */
static int open_stream(struct outfile *out, const char *path)
{
    struct stat old;

    if (lies_in_proc(path))
        return open_in_proc(out, path);
    if (stat(out->name, &old) < 0)
        return errno == ENOENT && *path ? open_new(out, path) : -1;
    if (!S_ISREG(old.st_mode))
        return open_descriptor(out, open(path, O_WRONLY | O_CLOEXEC));
    if ((out->flags & OUTFILE_NOT_PUBLIC) && (old.st_mode & S_IROTH))
        return open_new(out, path);
    return open_replacement(out, path, &old);
}

static bool means_stdout(const char *path)
{
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

struct outfile *outfile_open(const char *path, enum outfile_flags flags, struct error *err)
{
    struct outfile *out = xcalloc(1, sizeof *out);
    char *followed;

    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a write error like any other */
    if (means_stdout(path)) {
        out->name = xstrdup("standard output");
        out->stream = stdout;
        return out;
    }
    out->name = xstrdup(path);
    out->flags = flags;
    followed = follow_links(path);
    if (open_stream(out, followed) < 0) {
        error_format(err, "cannot write %s: %s", path, strerror(errno));
        outfile_destroy(out);
        out = NULL;
    }
    free(followed);
    return out;
}

FILE *outfile_stream(const struct outfile *out)
{
    return out->stream;
}

static bool is_file_with_any_of(const struct outfile *out, mode_t rights)
{
    struct stat st;

    if (fstat(fileno(out->stream), &st) < 0 || !S_ISREG(st.st_mode))
        return false;
    return (st.st_mode & rights) != 0;
}

bool outfile_would_be_public(const char *path)
{
    struct stat old;
    char *followed;
    bool is_replaced;

    if (means_stdout(path) || stat(path, &old) < 0)
        return false;
    followed = follow_links(path);
    is_replaced = S_ISREG(old.st_mode) && !lies_in_proc(followed);
    free(followed);
    return is_replaced && (old.st_mode & S_IROTH);
}

bool outfile_is_input(const char *path, const char *input)
{
    struct stat in, out;
    int rc;

    if (means_stdout(path) || stat(path, &out) < 0 || !S_ISREG(out.st_mode))
        return false;
    rc = text_equal(input, "-") ? fstat(STDIN_FILENO, &in) : stat(input, &in);
    return rc == 0 && in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

bool outfile_is_among(const char *path, const struct names *inputs)
{
    for (int i = 0; i < inputs->n; i++) {
        if (outfile_is_input(path, inputs->v[i]))
            return true;
    }
    return false;
}

bool outfile_is_public(const struct outfile *out)
{
    return is_file_with_any_of(out, S_IROTH);
}

bool outfile_has_other_writers(const struct outfile *out)
{
    return out->target && is_file_with_any_of(out, S_IWGRP | S_IWOTH);
}

static bool have_same_bytes(int first_fd, int second_fd)
{
    char first[BUFSIZ], second[BUFSIZ];

    for (off_t offset = 0;; offset += BUFSIZ) {
        ssize_t len = pread(first_fd, first, BUFSIZ, offset);

        if (len < 0 || pread(second_fd, second, BUFSIZ, offset) != len)
            return false;
        if (len == 0)
            return true;
        if (memcmp(first, second, (size_t)len) != 0)
            return false;
    }
}

static bool target_has_the_text(const struct outfile *out)
{
    int fd = open(out->target, O_RDONLY | O_CLOEXEC);
    bool is_same;

    if (fd < 0)
        return false;
    is_same = have_same_bytes(fd, fileno(out->stream));
    close(fd);
    return is_same;
}

static int write_failed(const struct outfile *out, struct error *err)
{
    return error_set(err, "cannot write %s: %s", out->name, strerror(errno ? errno : EIO));
}

static int publish(const struct outfile *out, struct error *err)
{
    if (tempfile_publish(fileno(out->stream), out->target) < 0)
        return write_failed(out, err);
    return 0;
}

/* A missing file holds no text. */
static bool file_holds(const char *path, const char *text)
{
    FILE *file = fopen(path, "re");
    bool is_same;

    if (!file)
        return errno == ENOENT && !*text;
    while (*text && getc(file) == (unsigned char)*text)
        text++;
    is_same = !*text && getc(file) == EOF;
    fclose(file);
    return is_same;
}

/* The comparison notices every writer, an editor too. The lock keeps two runs of this program from
 * both passing the comparison before either has replaced the file. */
static int publish_if_unchanged(const struct outfile *out, struct error *err)
{
    struct flock whole_file = { .l_type = F_WRLCK };
    int fd = open(out->target, O_WRONLY | O_CLOEXEC);
    bool is_being_replaced = fd >= 0 && fcntl(fd, F_OFD_SETLK, &whole_file) < 0 && errno == EAGAIN;
    int rc;

    if (is_being_replaced || !file_holds(out->target, out->old_text))
        rc = error_set(err, "%s has changed since it was read, so nothing is written; try again",
                       out->name);
    else
        rc = publish(out, err);
    if (fd >= 0)
        close(fd);
    return rc;
}

int outfile_commit(struct outfile *out, struct error *err)
{
    if (fflush(out->stream) != 0 || ferror(out->stream))
        return write_failed(out, err);
    if (!out->target)
        return 0;
    if ((out->flags & OUTFILE_KEEP_IF_SAME) && target_has_the_text(out))
        return 0;
    if (fsync(fileno(out->stream)) < 0)
        return write_failed(out, err);
    if (out->old_text)
        return publish_if_unchanged(out, err);
    return publish(out, err);
}

void outfile_destroy(struct outfile *out)
{
    if (!out)
        return;
    if (out->stream && out->stream != stdout)
        fclose(out->stream);
    if (out->target)
        tempfile_discard();
    free(out->target);
    free(out->name);
    free(out);
}

int outfile_save(const char *path, const char *old_text, const char *text, struct error *err)
{
    struct outfile *out = outfile_open(path, 0, err);
    int rc;

    if (!out)
        return -1;
    out->old_text = old_text;
    fputs(text, out->stream);
    rc = outfile_commit(out, err);
    outfile_destroy(out);
    return rc;
}
