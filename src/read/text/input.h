/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A saved file as lines of UTF-8, however it was saved: gzipped, as UTF-16, with a byte-order
 * mark, with CR or CRLF line ends, with no final newline, or with what pasted.h undoes. */
#ifndef LML_READ_TEXT_INPUT_H
#define LML_READ_TEXT_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/types.h>

#include "util/error.h"

struct input;

/* "-" is standard input. Returns NULL and fills err on failure. */
struct input *input_open(const char *path, struct error *err);

/* Take over an open file. */
struct input *input_from_fd(int fd, const char *name, struct error *err);

/* Read bytes that the caller keeps. */
struct input *input_from_memory(const char *name, const void *bytes, size_t len, struct error *err);

void input_close(struct input *in); /* accepts NULL */

const char *input_name(const struct input *in);
int input_line_number(const struct input *in);

/* The file's type and permissions, as st_mode has them; 0 for bytes in memory. */
mode_t input_mode(const struct input *in);

/* Before the first line is read: the input's first MiB, or all of a shorter input, and a NUL. */
const char *input_head(const struct input *in);

/* Lend the next line, without its end, until the next call; the caller may change the line. Returns
 * 1, 0 at the end, or -1 with err filled. */
int input_line(struct input *in, char **line, struct error *err);

struct input_lines {
    const char *text; /* each line with its LF, and no NUL behind */
    size_t len;
    int count;
};

/* A quick way to many lines: lend, until the next call, some of the next lines, if they are
 * indented and all printable ASCII. There may be no such line, so input_line() has to take the
 * rest. */
struct input_lines input_indented_lines(struct input *in);

/* For a syntax that does not go by lines: lend the next bytes unchanged, with a NUL behind them.
 * *len gets their number, which is no smaller than least unless the input ends sooner. Returns NULL
 * and fills err on failure. */
const char *input_peek(struct input *in, size_t least, size_t *len, struct error *err);

/* Step over len of the bytes that input_peek() has lent. */
void input_skip(struct input *in, size_t len);

/* Whether reading has failed with no line to blame, as for damaged gzip data. */
bool input_is_unreadable(const struct input *in);

/* Put the file and the current line before the text of err. Returns -1. */
int input_fail(const struct input *in, struct error *err);

/* Count one more job record. Millions of jobs would use up the memory on the way to MAX_JOBS. So at
 * one job past a threshold, this copies the rest of the input to a temporary file, counts the lines
 * that hold marker, and fails early if there are too many. The current line is then no longer
 * valid. Returns -1 and fills err on failure. */
int input_count_job(struct input *in, const char *marker, struct error *err);

/* All that is not read yet as a temporary file, for the caller to close.
 * Returns NULL and fills err on failure. */
FILE *input_spool(struct input *in, struct error *err);

#endif
