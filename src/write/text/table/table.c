/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table/table.h"

#include <libsmartcols.h>
#include <stdlib.h>
#include <string.h>

#include "util/strbuf.h"
#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"
#include "write/text/table/table_fit.h"
#include "write/text/table/terminal.h"
#include "write/text/table/wrap.h"

enum {
    BAR_WIDTH = 10,
    TREE_INDENT = 2 /* for each level, as libsmartcols draws it */
};

struct table {
    struct libscols_table *scols;
    struct VEC_OF(struct libscols_column *) columns;
    struct VEC_OF(struct libscols_line *) rows;
    struct column_fits fits; /* for each column; cells are measured only for a tty */
    int next_column;         /* of the last row */
    FILE *stream;
    struct terminal terminal;
};

struct table *table_create(FILE *stream)
{
    struct table *table = xcalloc(1, sizeof *table);

    table->stream = stream;
    table->terminal = terminal_of(stream);
    table->scols = xcheck(scols_new_table());
    scols_table_enable_ascii(table->scols, !table->terminal.has_unicode);
    scols_table_enable_colors(table->scols, table->terminal.has_colour);
    /* Its own way to fit a terminal breaks names in the middle, and drops the last columns. */
    scols_table_set_termforce(table->scols, SCOLS_TERMFORCE_NEVER);
    return table;
}

static int flags_of(enum column_style style)
{
    if (style == COLUMN_TREE)
        return SCOLS_FL_TREE;
    if (style == COLUMN_NUMBER)
        return SCOLS_FL_RIGHT;
    return 0;
}

void table_add_column(struct table *table, const char *heading, enum column_style style)
{
    struct libscols_column *column =
        xcheck(scols_table_new_column(table->scols, heading, 0, flags_of(style)));
    struct column_fit fit = { .width = wrap_width_of(heading), .may_wrap = style == COLUMN_LONG };

    vec_push(&table->columns, column);
    vec_push(&table->fits, fit);
}

void table_mark_spare(struct table *table)
{
    table->fits.v[table->fits.n - 1].is_spare = true;
}

struct libscols_line *table_add_row(struct table *table, struct libscols_line *parent)
{
    struct libscols_line *row = xcheck(scols_table_new_line(table->scols, parent));

    vec_push(&table->rows, row);
    table->next_column = 0;
    return row;
}

static struct libscols_line *last_row(const struct table *table)
{
    return table->rows.v[table->rows.n - 1];
}

static int depth_of(const struct libscols_line *row)
{
    const struct libscols_line *parent = scols_line_get_parent(row);

    return parent ? depth_of(parent) + 1 : 0;
}

static void measure_next_cell(struct table *table, const char *text)
{
    struct column_fit *fit = &table->fits.v[table->next_column];
    int width = wrap_width_of(text);

    if (scols_column_is_tree(table->columns.v[table->next_column]))
        width += TREE_INDENT * depth_of(last_row(table));
    fit->width = MAX(fit->width, width);
}

void table_add_cell(struct table *table, const char *text)
{
    if (table->terminal.is_tty)
        measure_next_cell(table, text);
    scols_line_refer_data(last_row(table), (size_t)table->next_column, xstrdup(text));
    table->next_column++;
}

void table_add_bar(struct table *table, int percent)
{
    const char *full = table->terminal.has_unicode ? "\u2588" : "#";
    const char *empty = table->terminal.has_unicode ? "\u2591" : ".";
    int filled = (percent * BAR_WIDTH + 50) / 100; /* to the nearest */
    struct strbuf bar = { 0 };

    for (int i = 0; i < BAR_WIDTH; i++)
        strbuf_puts(&bar, i < filled ? full : empty);
    table_add_cell(table, strbuf_str(&bar));
    strbuf_release(&bar);
}

void table_colour(struct table *table, const char *colour)
{
    size_t column = (size_t)table->next_column - 1;

    scols_cell_set_color(scols_line_get_cell(last_row(table), column), colour);
}

static void wrap_column(struct table *table, int index, int width)
{
    struct libscols_column *column = table->columns.v[index];

    scols_column_set_flags(column, SCOLS_FL_WRAP);
    scols_column_set_wrapfunc(column, scols_wrapnl_chunksize, scols_wrapnl_nextchunk, NULL);
    scols_column_set_safechars(column, "\n");
    for (int i = 0; i < table->rows.n; i++) {
        struct libscols_cell *cell = scols_line_get_cell(table->rows.v[i], (size_t)index);
        const char *text = text_or(scols_cell_get_data(cell), "");

        scols_cell_refer_data(cell, wrap_text(text, width));
    }
}

static void fit_to_terminal(struct table *table)
{
    table_fit(&table->fits, table->terminal.width);
    for (int i = 0; i < table->fits.n; i++) {
        const struct column_fit *fit = &table->fits.v[i];

        if (fit->is_dropped)
            scols_column_set_flags(table->columns.v[i], SCOLS_FL_HIDDEN);
        else if (fit->wrap_width > 0)
            wrap_column(table, i, fit->wrap_width);
    }
}

/* libsmartcols pads a line with blanks up to its last cell, even if that is empty. */
static void write_trimmed_lines(FILE *stream, char *text)
{
    while (text) {
        const char *line = strsep(&text, "\n");
        size_t len = strlen(line);

        while (len > 0 && line[len - 1] == ' ')
            len--;
        fwrite(line, 1, len, stream);
        putc('\n', stream);
    }
}

static void print_table(struct table *table)
{
    char *text = NULL;

    if (scols_print_table_to_string(table->scols, &text) < 0)
        xcheck(NULL); /* it fails only for want of memory */
    if (text && *text)
        write_trimmed_lines(table->stream, text);
    free(text);
}

void table_finish(struct table *table)
{
    if (table->terminal.is_tty)
        fit_to_terminal(table);
    print_table(table);
    scols_unref_table(table->scols);
    free(table->columns.v);
    free(table->rows.v);
    free(table->fits.v);
    free(table);
}
