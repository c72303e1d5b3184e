/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table/paragraph.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "util/vec.h"
#include "util/xalloc.h"
#include "write/text/table/terminal.h"
#include "write/text/table/wrap.h"

enum {
    LEAST_WIDTH = 20
};

void paragraph_write(FILE *stream, const char *lead, const char *format, ...)
{
    struct terminal terminal = terminal_of(stream);
    int indent = (int)strlen(lead);
    char *text, *wrapped = NULL;
    va_list args;

    va_start(args, format);
    text = xvasprintf(format, args);
    va_end(args);
    if (terminal.is_tty)
        wrapped = wrap_text(text, MAX(terminal.width - indent, LEAST_WIDTH));
    fputs(lead, stream);
    for (const char *at = wrapped ? wrapped : text; *at; at++) {
        fputc(*at, stream);
        if (*at == '\n')
            fprintf(stream, "%*s", indent, "");
    }
    fputc('\n', stream);
    free(wrapped);
    free(text);
}
