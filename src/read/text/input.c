/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/input.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "read/text/pasted.h"
#include "util/bounds.h"
#include "util/strbuf.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    CHUNK_BYTES = 65536,
    HEAD_BYTES = 1 << 20,
    JOBS_BEFORE_LOOKING_AHEAD = MAX_JOBS / 20
};

struct input {
    char *name;
    gzFile file;        /* the source is this, */
    FILE *spool;        /* or this, */
    const char *memory; /* or this */
    size_t memory_len;
    bool ended;

    bool converting;
    iconv_t converter;
    struct strbuf raw; /* not yet converted */

    struct strbuf text;
    size_t taken; /* of text */
    char line_end;
    int line_number, jobs;
};

static int read_chunk(struct input *in, struct strbuf *into, struct error *err)
{
    char *space = strbuf_reserve(into, CHUNK_BYTES);
    size_t got;

    if (in->spool) {
        got = fread(space, 1, CHUNK_BYTES, in->spool);
        if (ferror(in->spool))
            return error_set(err, "%s: %s", in->name, strerror(errno));
    } else if (in->file) {
        int len = gzread(in->file, space, CHUNK_BYTES), status;

        gzerror(in->file, &status);
        if (len < 0 || status != Z_OK)
            return error_set(err, "%s: %s", in->name,
                             status == Z_ERRNO ? strerror(errno)
                                               : "damaged or truncated gzip data");
        got = (size_t)len;
    } else {
        got = in->memory_len < CHUNK_BYTES ? in->memory_len : CHUNK_BYTES;
        memcpy(space, in->memory, got);
        in->memory += got;
        in->memory_len -= got;
    }
    strbuf_truncate(into, into->len + got);
    in->ended = got == 0;
    return 0;
}

static void drop_front(struct strbuf *buf, size_t len)
{
    if (!buf->data)
        return;
    memmove(buf->data, buf->data + len, buf->len - len);
    strbuf_truncate(buf, buf->len - len);
}

static int convert(struct input *in, struct error *err)
{
    char *from = in->raw.data, *to = strbuf_reserve(&in->text, in->raw.len * 2);
    size_t left = in->raw.len, room = in->raw.len * 2;

    /* EINVAL is a character that the next chunk will complete. */
    if (iconv(in->converter, &from, &left, &to, &room) == (size_t)-1 &&
        (errno != EINVAL || in->ended))
        return error_set(err, "%s: damaged or truncated UTF-16 or UTF-32 text", in->name);
    strbuf_truncate(&in->text, (size_t)(to - in->text.data));
    drop_front(&in->raw, in->raw.len - left);
    return 0;
}

static int fill(struct input *in, struct error *err)
{
    if (in->taken)
        drop_front(&in->text, in->taken);
    in->taken = 0;
    if (read_chunk(in, in->converting ? &in->raw : &in->text, err) < 0)
        return -1;
    return in->converting ? convert(in, err) : 0;
}

/* Text that we read starts with a byte-order mark or with ASCII, so its NULs give it away. */
static const char *wide_encoding(const struct strbuf *start)
{
    const char *b = start->data;

    if (start->len < 4)
        return NULL;
    if (memcmp(b, "\xff\xfe\0\0", 4) == 0)
        return "UTF-32LE";
    if (memcmp(b, "\0\0\xfe\xff", 4) == 0)
        return "UTF-32BE";
    if (memcmp(b, "\xff\xfe", 2) == 0 || (b[0] && !b[1] && b[2] && !b[3]))
        return "UTF-16LE";
    if (memcmp(b, "\xfe\xff", 2) == 0 || (!b[0] && b[1] && !b[2] && b[3]))
        return "UTF-16BE";
    return NULL;
}

static int read_head(struct input *in, struct error *err)
{
    const char *encoding;

    if (fill(in, err) < 0)
        return -1;
    encoding = wide_encoding(&in->text);
    if (encoding) {
        in->converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)in->converter == -1)
            return error_set(err, "%s: this system cannot read %s", in->name, encoding);
        in->converting = true;
        in->raw = in->text;
        in->text = (struct strbuf){ 0 };
    }
    while (!in->ended && in->text.len < HEAD_BYTES) {
        if (fill(in, err) < 0)
            return -1;
    }
    in->line_end = strchr(input_head(in), '\r') && !strchr(input_head(in), '\n') ? '\r' : '\n';
    return 0;
}

static struct input *start(struct input settings, const char *name, struct error *err)
{
    struct input *in = xcalloc(1, sizeof *in);

    *in = settings;
    in->name = xstrdup(name);
    if (read_head(in, err) < 0) {
        input_close(in);
        return NULL;
    }
    return in;
}

struct input *input_from_fd(int fd, const char *name, struct error *err)
{
    return start((struct input){ .file = xcheck(gzdopen(fd, "r")) }, name, err);
}

struct input *input_from_memory(const char *name, const void *bytes, size_t len, struct error *err)
{
    return start((struct input){ .memory = bytes, .memory_len = len }, name, err);
}

struct input *input_open(const char *path, struct error *err)
{
    bool is_stdin = strcmp(path, "-") == 0;
    int fd = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    const char *name = is_stdin ? "standard input" : path;

    if (fd < 0) {
        error_format(err, "%s: %s", name, strerror(errno));
        return NULL;
    }
    return input_from_fd(fd, name, err);
}

void input_close(struct input *in)
{
    if (!in)
        return;
    if (in->file)
        gzclose(in->file);
    if (in->spool)
        fclose(in->spool);
    if (in->converting)
        iconv_close(in->converter);
    strbuf_release(&in->raw);
    strbuf_release(&in->text);
    free(in->name);
    free(in);
}

const char *input_name(const struct input *in)
{
    return in->name;
}

int input_line_number(const struct input *in)
{
    return in->line_number;
}

const char *input_head(const struct input *in)
{
    return strbuf_str(&in->text);
}

int input_fail(const struct input *in, struct error *err)
{
    return error_at(err, "%s:%d", in->name, in->line_number);
}

/* The length of the next line, without its end; -1 on failure. */
static ssize_t find_line_end(struct input *in, struct error *err)
{
    for (size_t searched = 0;;) {
        const char *line = in->text.data + in->taken;
        size_t have = in->text.len - in->taken;
        const char *end = memchr(line + searched, in->line_end, have - searched);

        if (end || in->ended || have > MAX_LINE_BYTES)
            return end ? end - line : (ssize_t)have;
        searched = have;
        if (fill(in, err) < 0)
            return -1;
    }
}

int input_line(struct input *in, char **line, struct error *err)
{
    ssize_t len = find_line_end(in, err);
    char *text = in->text.data + in->taken;

    if (len < 0)
        return -1;
    if (in->taken == in->text.len)
        return 0;
    in->line_number += in->line_number < INT32_MAX;
    in->taken += (size_t)len + (in->taken + (size_t)len < in->text.len);
    if (len > MAX_LINE_BYTES) {
        error_format(err, "the line is over the limit of %d MiB", MAX_LINE_BYTES >> 20);
        return input_fail(in, err);
    }
    if (memchr(text, '\0', (size_t)len)) {
        error_format(err, "a NUL byte; this is not text");
        return input_fail(in, err);
    }
    while (len > 0 && text[len - 1] == '\r')
        len--;
    text[len] = '\0';
    pasted_restore(text);
    if (pasted_is_fence(text))
        *text = '\0';
    *line = text + (text_after(text, "\xef\xbb\xbf") ? 3 : 0); /* on any line: files get joined */
    return 1;
}

static FILE *open_spool(const struct input *in, struct error *err)
{
    FILE *spool = tmpfile();

    if (!spool)
        error_format(err, "%s: cannot make a temporary copy: %s", in->name, strerror(errno));
    return spool;
}

/* Make the spool ready for reading. Closes it and returns NULL if rc or a write failed. */
static FILE *finish_spool(const struct input *in, FILE *spool, int rc, struct error *err)
{
    if (rc >= 0 && (fflush(spool) != 0 || ferror(spool) || fseek(spool, 0, SEEK_SET) != 0))
        rc = error_set(err, "%s: cannot make a temporary copy: %s", in->name, strerror(errno));
    if (rc >= 0)
        return spool;
    fclose(spool);
    return NULL;
}

FILE *input_spool(struct input *in, struct error *err)
{
    FILE *spool = open_spool(in, err);
    int rc = 0;

    if (!spool)
        return NULL;
    do {
        fwrite(in->text.data + in->taken, 1, in->text.len - in->taken, spool);
        in->taken = in->text.len;
    } while (!in->ended && !ferror(spool) && (rc = fill(in, err)) == 0);
    return finish_spool(in, spool, rc, err);
}

static int too_many_jobs(const struct input *in, struct error *err)
{
    return error_set(err, "%s: over the limit of %d jobs", in->name, MAX_JOBS);
}

int input_count_job(struct input *in, const char *marker, struct error *err)
{
    int line_number = in->line_number, jobs = ++in->jobs, rc;
    FILE *spool;
    char *line;

    if (jobs > MAX_JOBS) /* looking ahead misses what a parser has buffered */
        return too_many_jobs(in, err);
    if (jobs != JOBS_BEFORE_LOOKING_AHEAD)
        return 0;
    spool = open_spool(in, err);
    if (!spool)
        return -1;
    while ((rc = input_line(in, &line, err)) > 0) {
        fputs(line, spool);
        putc(in->line_end, spool);
        if (strstr(line, marker) && ++jobs > MAX_JOBS) {
            rc = too_many_jobs(in, err);
            break;
        }
    }
    in->spool = finish_spool(in, spool, rc, err);
    if (!in->spool)
        return -1;
    if (in->converting)
        iconv_close(in->converter);
    in->converting = in->ended = false;
    in->line_number = line_number;
    return 0;
}
