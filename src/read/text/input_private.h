/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What input.c shares with the other input_*.c and conf.c. Everybody else uses input.h. */
#ifndef LML_READ_TEXT_INPUT_PRIVATE_H
#define LML_READ_TEXT_INPUT_PRIVATE_H

#include "read/text/byte_source.h"
#include "read/text/decoder.h"
#include "read/text/input.h"
#include "util/strbuf.h"

/* All that Includes have read so far, from the outermost file on. */
struct included {
    int files;
    int64_t bytes;
};

struct input {
    char *name;

    struct byte_source *source;
    bool source_ended;
    bool unreadable;

    struct decoder *decoder; /* NULL if the source is UTF-8 */
    struct strbuf undecoded;

    struct strbuf text; /* UTF-8 */
    size_t taken;       /* the bytes of text that have been handed out */
    char line_end;      /* LF, or CR if the file has only those */
    int line_number;

    int64_t bytes_read;
    int job_count;
    struct included included;
};

/* Drop the text that has been handed out, and append the source's next chunk.
 * Returns -1 and fills err on failure. */
int input_fill(struct input *in, struct error *err);

#endif
