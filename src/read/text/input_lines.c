/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Handing out the text of an input: by the line, by many lines, by the byte, or as a file. */
#include "read/text/input.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "read/text/input_private.h"
#include "read/text/pasted.h"
#include "util/bounds.h"
#include "util/text.h"

enum {
    BLOCK_BYTES = 64,
    JOBS_BEFORE_LOOKING_AHEAD = MAX_JOBS / 20
};

/* --- One line */

int input_line_number(const struct input *in)
{
    return in->line_number;
}

int input_fail(const struct input *in, struct error *err)
{
    return error_at(err, "%s:%d", in->name, in->line_number);
}

/* Read until text holds all of the next line, or more bytes than a line may have. Returns the
 * line's length without its end, or -1 on failure. */
static ssize_t buffer_next_line(struct input *in, struct error *err)
{
    size_t searched = 0;

    for (;;) {
        const char *line = in->text.data + in->taken;
        size_t buffered = in->text.len - in->taken;
        const char *end = memchr(line + searched, in->line_end, buffered - searched);

        if (end)
            return end - line;
        if (in->has_ended || buffered > MAX_LINE_BYTES)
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

/* --- Many lines at once. A snapshot has millions of lines, and nearly all of them are indented
 * plain ASCII, in which there is nothing to clean. */

/* Whether a byte can be part of a run of indented lines. This function and count_in_block() have no
 * branch, so that the compiler tests many bytes at once. */
static bool goes_on(const char *at)
{
    bool is_printable = (signed char)at[0] >= ' ';
    bool is_before_indent = (at[0] == '\n') & (at[1] == ' ');

    return is_printable | is_before_indent;
}

/* The number of line ends in a block; -1 if the run of indented lines stops within the block. */
static int count_in_block(const char *block)
{
    unsigned char passed = 0, line_ends = 0;

    for (int i = 0; i < BLOCK_BYTES; i++) {
        passed += goes_on(block + i);
        line_ends += block[i] == '\n';
    }
    return passed == BLOCK_BYTES ? line_ends : -1;
}

struct input_lines input_indented_lines(struct input *in)
{
    struct input_lines lines = { .text = strbuf_str(&in->text) + in->taken };
    size_t buffered = in->text.len - in->taken;
    const char *last_end;
    size_t len = 0;

    if (*lines.text != ' ' || in->line_end != '\n')
        return lines;
    for (; len + BLOCK_BYTES <= buffered; len += BLOCK_BYTES) {
        int line_ends = count_in_block(lines.text + len);

        if (line_ends < 0)
            break;
        lines.count += line_ends;
    }
    last_end = memrchr(lines.text, '\n', len);
    lines.len = last_end ? (size_t)(last_end + 1 - lines.text) : 0;
    in->taken += lines.len;
    in->line_number += MIN(lines.count, INT_MAX - in->line_number);
    return lines;
}

/* --- Bytes */

const char *input_peek(struct input *in, size_t least, size_t *len, struct error *err)
{
    while (in->text.len - in->taken < least && !in->has_ended) {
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

/* --- A temporary copy of the rest of the input, which may be a pipe */

static int fail_to_copy(const struct input *in, struct error *err)
{
    return error_set(err, "%s: cannot make a temporary copy: %s", in->name, strerror(errno));
}

static int write_bytes(struct input *in, FILE *copy, struct error *err)
{
    for (;;) {
        fwrite(in->text.data + in->taken, 1, in->text.len - in->taken, copy);
        in->taken = in->text.len;
        if (in->has_ended || ferror(copy))
            return 0;
        if (input_fill(in, err) < 0)
            return -1;
    }
}

static int check_job_count(const struct input *in, int job_count, struct error *err)
{
    if (job_count > MAX_JOBS)
        return error_set(err, "%s: over the limit of %d jobs", in->name, MAX_JOBS);
    return 0;
}

/* Each line that holds job_marker counts as one more job. */
static int write_lines(struct input *in, const char *job_marker, FILE *copy, struct error *err)
{
    int job_count = in->job_count;

    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc <= 0)
            return rc;
        fputs(line, copy);
        putc(in->line_end, copy);
        if (strstr(line, job_marker))
            job_count++;
        if (check_job_count(in, job_count, err) < 0)
            return -1;
    }
}

/* Copy the lines and count the jobs among them, or without a job_marker copy the bytes. */
static FILE *copy_rest(struct input *in, const char *job_marker, struct error *err)
{
    FILE *copy = tmpfile();
    int rc;

    if (!copy) {
        fail_to_copy(in, err);
        return NULL;
    }
    rc = job_marker ? write_lines(in, job_marker, copy, err) : write_bytes(in, copy, err);
    if (rc == 0 && (ferror(copy) || fseek(copy, 0, SEEK_SET) != 0))
        rc = fail_to_copy(in, err); /* fseek() has flushed the last bytes */
    if (rc < 0) {
        fclose(copy);
        return NULL;
    }
    return copy;
}

FILE *input_spool(struct input *in, struct error *err)
{
    return copy_rest(in, NULL, err);
}

int input_count_job(struct input *in, const char *marker, struct error *err)
{
    int line_number = in->line_number;
    FILE *copy;

    in->job_count++;
    if (in->job_count != JOBS_BEFORE_LOOKING_AHEAD)
        return check_job_count(in, in->job_count, err); /* the copy lacks what a parser had read */
    copy = copy_rest(in, marker, err);
    if (!copy)
        return -1;
    input_switch_to(in, copy);
    in->line_number = line_number;
    return 0;
}
