/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table.h"

#include <langinfo.h>
#include <libsmartcols/libsmartcols.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "util/strbuf.h"
#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"

enum {
    BAR_LEN = 10,
    GOOD_WIDTH = 16, /* of a long column: spare ones go to give it this much */
    LEAST_WIDTH = 12 /* and it gets this much even if the terminal must then wrap */
};

struct table_column {
    struct libscols_column *column;
    enum column_style style;
    bool spare;
    int width; /* of its widest cell; known only on a terminal */
};

struct table {
    struct libscols_table *table;
    struct VEC_OF(struct table_column) columns;
    struct VEC_OF(struct libscols_line *) rows;
    int next; /* the column of the next cell */
    FILE *stream;
    bool terminal, unicode;
};

/* Step over a character, and return the columns that it takes. libsmartcols shows bytes
 * that the locale cannot print as \xNN. */
static int step_over(const char **text)
{
    wchar_t wide;
    size_t len = mbrtowc(&wide, *text, MB_CUR_MAX, &(mbstate_t){ 0 });
    bool printable = len <= MB_CUR_MAX && wcwidth(wide) >= 0;

    *text += printable ? len : 1;
    return printable ? wcwidth(wide) : 4;
}

static int width_of(const char *text)
{
    int width = 0;

    while (*text)
        width += step_over(&text);
    return width;
}

struct table *table_create(FILE *stream)
{
    struct table *table = xcalloc(1, sizeof *table);
    const char *no_colour = getenv("NO_COLOR");

    setlocale(LC_CTYPE, "");
    table->stream = stream;
    table->terminal = isatty(fileno(stream));
    table->unicode = text_equal(nl_langinfo(CODESET), "UTF-8");
    table->table = xcheck(scols_new_table());
    scols_table_enable_ascii(table->table, !table->unicode);
    /* Its own way to fit a terminal breaks names in the middle, and drops the last columns. */
    scols_table_set_termforce(table->table, SCOLS_TERMFORCE_NEVER);
    scols_table_enable_colors(table->table, table->terminal && !(no_colour && *no_colour) &&
                                                !text_equal(getenv("TERM"), "dumb"));
    return table;
}

void table_add_column(struct table *table, const char *heading, enum column_style style)
{
    int flags = style == COLUMN_TREE ? SCOLS_FL_TREE : style == COLUMN_NUMBER ? SCOLS_FL_RIGHT : 0;

    vec_push(&table->columns,
             (struct table_column){ xcheck(scols_table_new_column(table->table, heading, 0, flags)),
                                    style, .width = width_of(heading) });
}

void table_mark_spare(struct table *table)
{
    table->columns.v[table->columns.n - 1].spare = true;
}

struct libscols_line *table_add_row(struct table *table, struct libscols_line *parent)
{
    table->next = 0;
    vec_push(&table->rows, xcheck(scols_table_new_line(table->table, parent)));
    return table->rows.v[table->rows.n - 1];
}

static void widen(struct table_column *column, const struct libscols_line *row, const char *text)
{
    int width = width_of(text);

    while (column->style == COLUMN_TREE && (row = scols_line_get_parent(row)))
        width += 2;
    column->width = width > column->width ? width : column->width;
}

void table_add_cell(struct table *table, const char *text)
{
    struct libscols_line *row = table->rows.v[table->rows.n - 1];

    if (table->terminal)
        widen(&table->columns.v[table->next], row, text);
    scols_line_refer_data(row, (size_t)table->next, xstrdup(text));
    table->next++;
}

void table_cell(struct table *table, const char *format, ...)
{
    va_list args;
    char *text;
    int len;

    va_start(args, format);
    len = vasprintf(&text, format, args);
    va_end(args);
    table_add_cell(table, xcheck(len < 0 ? NULL : text));
    free(text);
}

void table_number(struct table *table, int64_t number)
{
    table_cell(table, "%lld", (long long)number);
}

void table_add_bar(struct table *table, int percent)
{
    struct strbuf bar = { 0 };

    for (int i = 0; i < BAR_LEN; i++) {
        bool filled = i * 100 + 50 <= percent * BAR_LEN;

        strbuf_puts(&bar, table->unicode ? (filled ? "\u2588" : "\u2591") : (filled ? "#" : "."));
    }
    table_add_cell(table, bar.data);
    strbuf_release(&bar);
}

void table_colour(struct table *table, const char *colour)
{
    scols_cell_set_color(
        scols_line_get_cell(table->rows.v[table->rows.n - 1], (size_t)table->next - 1), colour);
}

/* The text as lines of at most width columns. The caller frees it. */
static char *wrap(const char *text, int width)
{
    struct strbuf lines = { 0 };

    while (*(text = text_skip_blanks(text))) {
        const char *end = text, *gap = NULL, *next = text;

        for (int used = 0; *end && (used += step_over(&next)) <= width; end = next) {
            if (*end == ',' || *next == ' ')
                gap = next;
        }
        end = *end && gap ? gap : end;
        strbuf_separate(&lines, "\n");
        strbuf_add(&lines, text, (size_t)(end - text));
        text = end;
    }
    return strbuf_detach(&lines);
}

static void wrap_column(struct table *table, int index, int width)
{
    struct table_column *column = &table->columns.v[index];

    column->width = width;
    scols_column_set_flags(column->column, SCOLS_FL_WRAP);
    scols_column_set_wrapfunc(column->column, scols_wrapnl_chunksize, scols_wrapnl_nextchunk, NULL);
    scols_column_set_safechars(column->column, "\n");
    for (int i = 0; i < table->rows.n; i++) {
        struct libscols_cell *cell = scols_line_get_cell(table->rows.v[i], (size_t)index);

        scols_cell_refer_data(cell, wrap(text_or(scols_cell_get_data(cell), ""), width));
    }
}

/* The width of the table, were no long column wider than most. */
static int width_with(const struct table *table, int most)
{
    int width = -1;

    for (const struct table_column *c = table->columns.v; c < table->columns.v + table->columns.n;
         c++) {
        if (!scols_column_is_hidden(c->column))
            width += 1 + (c->style == COLUMN_LONG && c->width > most ? most : c->width);
    }
    return width;
}

static void fit_terminal(struct table *table)
{
    int room = (int)scols_table_get_termwidth(table->table), most = room;

    for (int i = table->columns.n - 1; i >= 0 && width_with(table, GOOD_WIDTH) > room; i--) {
        if (table->columns.v[i].spare)
            scols_column_set_flags(table->columns.v[i].column, SCOLS_FL_HIDDEN);
    }
    while (most > LEAST_WIDTH && width_with(table, most) > room)
        most--;
    for (int i = 0; i < table->columns.n && most >= LEAST_WIDTH; i++) {
        if (table->columns.v[i].style == COLUMN_LONG && table->columns.v[i].width > most)
            wrap_column(table, i, most);
    }
}

void table_finish(struct table *table)
{
    char *text = NULL;

    if (table->terminal)
        fit_terminal(table);
    if (scols_print_table_to_string(table->table, &text) < 0)
        xcheck(NULL);
    for (char *rest = text && *text ? text : NULL; rest;) {
        const char *line = strsep(&rest, "\n");
        size_t len = strlen(line);

        while (len > 0 && line[len - 1] == ' ') /* the padding before empty cells */
            len--;
        fwrite(line, 1, len, table->stream);
        putc('\n', table->stream);
    }
    scols_unref_table(table->table);
    free(text);
    free(table->columns.v);
    free(table->rows.v);
    free(table);
}
