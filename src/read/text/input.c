/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Splits into lines what a byte source and a decoder deliver. */
#include "read/text/input.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/text/input_private.h"
#include "read/text/pasted.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    HEAD_BYTES = 1 << 20
};

/* A failure of the file as a whole, where no line is to blame. */
static int fail_unreadable(struct input *in, const char *cause, struct error *err)
{
    in->unreadable = true;
    return error_set(err, "%s: %s", in->name, cause);
}

/* Move all whole characters from undecoded to text. */
static int decode(struct input *in, struct error *err)
{
    ssize_t used = decoder_convert(in->decoder, in->undecoded.data, in->undecoded.len, &in->text);
    bool truncated = in->source_ended && (size_t)used < in->undecoded.len;

    if (used < 0 || truncated)
        return fail_unreadable(in, "damaged or truncated UTF-16 or UTF-32 text", err);
    strbuf_drop_front(&in->undecoded, (size_t)used);
    return 0;
}

int input_fill(struct input *in, struct error *err)
{
    struct error why;
    int got;

    strbuf_drop_front(&in->text, in->taken);
    in->taken = 0;
    got = byte_source_read(in->source, in->decoder ? &in->undecoded : &in->text, &why);
    if (got < 0)
        return fail_unreadable(in, why.text, err);
    in->bytes_read += got;
    in->source_ended = got == 0;
    return in->decoder ? decode(in, err) : 0;
}

/* The first chunk was read as UTF-8. If it is UTF-16 or UTF-32, put it back for a decoder. */
static int choose_decoder(struct input *in, struct error *err)
{
    const char *encoding = decoder_wide_encoding(in->text.data, in->text.len);

    if (!encoding)
        return 0;
    in->decoder = decoder_create(encoding);
    if (!in->decoder)
        return error_set(err, "%s: this system cannot read %s", in->name, encoding);
    in->undecoded = in->text;
    in->text = (struct strbuf){ 0 };
    return 0;
}

static char line_end_of(const char *head)
{
    if (!strchr(head, '\n') && strchr(head, '\r'))
        return '\r';
    return '\n';
}

static int read_head(struct input *in, struct error *err)
{
    strbuf_reserve(&in->text, HEAD_BYTES);
    if (input_fill(in, err) < 0)
        return -1;
    if (choose_decoder(in, err) < 0)
        return -1;
    while (!in->source_ended && in->text.len < HEAD_BYTES) {
        if (input_fill(in, err) < 0)
            return -1;
    }
    in->line_end = line_end_of(input_head(in));
    return 0;
}

static struct input *from_source(struct byte_source *source, const char *name, struct error *err)
{
    struct input *in = xcalloc(1, sizeof *in);

    in->name = xstrdup(name);
    in->source = source;
    if (read_head(in, err) < 0) {
        input_close(in);
        return NULL;
    }
    return in;
}

struct input *input_from_fd(int fd, const char *name, struct error *err)
{
    return from_source(byte_source_from_fd(fd), name, err);
}

struct input *input_from_memory(const char *name, const void *bytes, size_t len, struct error *err)
{
    return from_source(byte_source_from_memory(bytes, len), name, err);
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
    byte_source_close(in->source);
    decoder_destroy(in->decoder);
    strbuf_release(&in->undecoded);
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

bool input_is_unreadable(const struct input *in)
{
    return in->unreadable;
}

int input_fail(const struct input *in, struct error *err)
{
    return error_at(err, "%s:%d", in->name, in->line_number);
}

/* Read until text holds all of the next line, or more of it than is allowed.
 * Returns its length without its end, or -1 on failure. */
static ssize_t buffer_next_line(struct input *in, struct error *err)
{
    size_t searched = 0;

    for (;;) {
        const char *line = in->text.data + in->taken;
        size_t buffered = in->text.len - in->taken;
        const char *end = memchr(line + searched, in->line_end, buffered - searched);

        if (end)
            return end - line;
        if (in->source_ended || buffered > MAX_LINE_BYTES)
            return (ssize_t)buffered;
        searched = buffered;
        if (input_fill(in, err) < 0)
            return -1;
    }
}

/* Step over the next line, of len bytes, and return where it starts. */
static char *take_line(struct input *in, size_t len)
{
    char *line = in->text.data + in->taken;

    in->taken += len;
    if (in->taken < in->text.len) /* the last line may have no end */
        in->taken++;
    if (in->line_number < INT_MAX)
        in->line_number++;
    return line;
}

/* Make a string of the len bytes at line, without what saving and pasting have added. */
static char *clean_line(char *line, size_t len)
{
    while (len > 0 && line[len - 1] == '\r')
        len--;
    line[len] = '\0';
    pasted_restore(line);
    if (pasted_is_fence(line))
        *line = '\0';
    if (text_after(line, TEXT_BYTE_ORDER_MARK)) /* on any line, as files get joined */
        line += strlen(TEXT_BYTE_ORDER_MARK);
    return line;
}

int input_line(struct input *in, char **line, struct error *err)
{
    ssize_t len = buffer_next_line(in, err);
    char *start;

    if (len < 0)
        return -1;
    if (in->taken == in->text.len)
        return 0;
    start = take_line(in, (size_t)len);
    if (len > MAX_LINE_BYTES) {
        error_format(err, "the line is over the limit of %d MiB", MAX_LINE_BYTES >> 20);
        return input_fail(in, err);
    }
    if (memchr(start, '\0', (size_t)len)) {
        error_format(err, "a NUL byte; this is not text");
        return input_fail(in, err);
    }
    *line = clean_line(start, (size_t)len);
    return 1;
}

const char *input_peek(struct input *in, size_t least, size_t *len, struct error *err)
{
    while (in->text.len - in->taken < least && !in->source_ended) {
        if (input_fill(in, err) < 0)
            return NULL;
    }
    *len = in->text.len - in->taken;
    return strbuf_str(&in->text) + in->taken;
}

void input_skip(struct input *in, size_t len)
{
    const char *at = in->text.data + in->taken;
    const char *end = at + len;

    while ((at = memchr(at, in->line_end, (size_t)(end - at))) && in->line_number < INT_MAX - 1) {
        in->line_number++;
        at++;
    }
    in->taken += len;
}
