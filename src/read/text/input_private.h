/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What input.c shares with input_lines.c and conf.c. All other code uses input.h. */
#ifndef LML_READ_TEXT_INPUT_PRIVATE_H
#define LML_READ_TEXT_INPUT_PRIVATE_H

#include "read/text/decoder.h"
#include "read/text/input.h"
#include "util/strbuf.h"

/* What all Includes have read so far, from the outermost file on. */
struct include_totals {
    int files;
    int64_t bytes;
};

struct input {
    char *name;

    FILE *file;
    struct gzip *gzip;  /* NULL if the file is not gzipped */
    int64_t bytes_read; /* after unpacking */
    bool has_ended;     /* text has the file's last chunk */
    bool is_unreadable;
    mode_t mode; /* of the file as it was opened; 0 for bytes in memory */

    struct decoder *decoder; /* NULL if the file is UTF-8 */
    struct strbuf undecoded;

    struct strbuf text; /* UTF-8 */
    size_t taken;       /* the bytes of text that have been handed out */
    char line_end;      /* LF, or CR if the file has no LF */
    int line_number;

    int job_count;
    struct include_totals included;
};

/* Drop the text that has been handed out, and append the file's next chunk.
 * Returns -1 and fills err on failure. */
int input_fill(struct input *in, struct error *err);

/* Once all text has been handed out: take over a file of plain UTF-8, and go on reading there. */
void input_switch_to(struct input *in, FILE *file);

#endif
