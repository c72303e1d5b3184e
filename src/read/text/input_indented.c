/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Taking many lines of an input in one step. A snapshot has millions, nearly all of them indented
 * and plain ASCII, so that there is nothing to clean in them. */
#include "read/text/input.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "read/text/input_private.h"

enum {
    BLOCK_BYTES = 64
};

/* This and count_in_block() have no branch, so that the compiler tests many bytes at once. */
static bool goes_on(const char *at)
{
    bool is_printable = (signed char)at[0] >= ' ';
    bool is_before_indent = (at[0] == '\n') & (at[1] == ' ');

    return is_printable | is_before_indent;
}

/* The line ends in a block; -1 if the run of lines does not go on through all of it. */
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
