/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table/terminal.h"

#include <langinfo.h>
#include <libsmartcols.h>
#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "util/strbuf.h"
#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"

enum {
    LEAST_PARAGRAPH_WIDTH = 20
};

static enum colour_when colour_when = COLOUR_AUTO;

void terminal_set_colour(enum colour_when when)
{
    colour_when = when;
}

/* libsmartcols tells the terminal's width only through a table. */
static int find_width(void)
{
    struct libscols_table *table = xcheck(scols_new_table());
    int width = (int)scols_table_get_termwidth(table);

    scols_unref_table(table);
    return width;
}

static bool wants_colour(bool is_tty)
{
    const char *no_colour = getenv("NO_COLOR");

    if (colour_when != COLOUR_AUTO)
        return colour_when == COLOUR_ALWAYS;
    if (!is_tty || (no_colour && *no_colour))
        return false;
    return !text_equal(getenv("TERM"), "dumb");
}

struct terminal terminal_of(FILE *stream)
{
    struct terminal terminal = { .is_tty = isatty(fileno(stream)) };

    setlocale(LC_CTYPE, "");
    terminal.width = terminal.is_tty ? find_width() : 0;
    terminal.has_colour = wants_colour(terminal.is_tty);
    terminal.has_unicode = text_equal(nl_langinfo(CODESET), "UTF-8");
    return terminal;
}

struct character {
    size_t len; /* in bytes */
    int width;
};

static struct character first_character(const char *text)
{
    mbstate_t state = { 0 };
    wchar_t wide;
    size_t len = mbrtowc(&wide, text, MB_CUR_MAX, &state);

    if (len > MB_CUR_MAX || wcwidth(wide) < 0)
        return (struct character){ .len = 1, .width = WRAP_ESCAPE_WIDTH };
    return (struct character){ .len = len, .width = wcwidth(wide) };
}

int wrap_width_of(const char *text)
{
    int width = 0;

    while (*text) {
        struct character character = first_character(text);

        width += character.width;
        text += character.len;
    }
    return width;
}

static const char *end_of_first_line(const char *text, int width)
{
    const char *last_break = NULL;
    int used = 0;

    while (*text) {
        struct character character = first_character(text);
        const char *next = text + character.len;

        used += character.width;
        if (used > width)
            return last_break ? last_break : text;
        if (*text == ',' || *next == ' ' || (*text == '+' && text_is_alpha(*next)))
            last_break = next;
        text = next;
    }
    return text;
}

char *wrap_text(const char *text, int width)
{
    struct strbuf lines = { 0 };

    text = text_skip_blanks(text);
    while (*text) {
        const char *end = end_of_first_line(text, width);

        strbuf_separate(&lines, "\n");
        strbuf_add(&lines, text, (size_t)(end - text));
        text = text_skip_blanks(end);
    }
    return strbuf_detach(&lines);
}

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
        wrapped = wrap_text(text, MAX(terminal.width - indent, LEAST_PARAGRAPH_WIDTH));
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

void paragraph_write_notes(FILE *stream, const char *lead, const struct notes *notes)
{
    const struct names *lines = notes_lines(notes);

    for (int i = 0; i < lines->n; i++)
        paragraph_write(stream, lead, "%s", lines->v[i]);
}
