/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/table.h"

#include <langinfo.h>
#include <libsmartcols/libsmartcols.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#include "util/strbuf.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    BAR_LEN = 10
};

struct table {
    struct libscols_table *table;
    struct libscols_line *row;
    size_t column; /* of the next cell */
    bool unicode;
};

struct table *table_create(FILE *stream)
{
    struct table *table = xcalloc(1, sizeof *table);
    const char *no_colour = getenv("NO_COLOR");
    bool terminal = isatty(fileno(stream));

    setlocale(LC_CTYPE, "");
    table->unicode = text_equal(nl_langinfo(CODESET), "UTF-8");
    table->table = xcheck(scols_new_table());
    scols_table_set_stream(table->table, stream);
    scols_table_enable_ascii(table->table, !table->unicode);
    scols_table_set_termforce(table->table,
                              terminal ? SCOLS_TERMFORCE_ALWAYS : SCOLS_TERMFORCE_NEVER);
    scols_table_enable_colors(table->table, terminal && !(no_colour && *no_colour) &&
                                                !text_equal(getenv("TERM"), "dumb"));
    return table;
}

void table_add_column(struct table *table, const char *heading, enum column_style style)
{
    static const int flags[] = { 0, SCOLS_FL_TREE, SCOLS_FL_RIGHT, SCOLS_FL_WRAP };

    xcheck(scols_table_new_column(table->table, heading, 0, flags[style]));
}

struct libscols_line *table_add_row(struct table *table, struct libscols_line *parent)
{
    table->column = 0;
    return table->row = xcheck(scols_table_new_line(table->table, parent));
}

void table_cell(struct table *table, const char *format, ...)
{
    va_list args;
    char *text;
    int len;

    va_start(args, format);
    len = vasprintf(&text, format, args);
    va_end(args);
    scols_line_refer_data(table->row, table->column++, xcheck(len < 0 ? NULL : text));
}

void table_number(struct table *table, int64_t number)
{
    table_cell(table, "%lld", (long long)number);
}

void table_usage(struct table *table, int64_t used, int64_t total)
{
    int percent = total ? (int)((used * 100 + total / 2) / total) : 0;
    struct strbuf bar = { 0 };

    for (int i = 0; i < BAR_LEN; i++) {
        bool filled = i * 100 + 50 <= percent * BAR_LEN;

        strbuf_puts(&bar, table->unicode ? (filled ? "\u2588" : "\u2591") : (filled ? "#" : "."));
    }
    table_cell(table, "%s %3d%%", bar.data, percent);
    table_colour(table, "green");
    strbuf_release(&bar);
}

void table_colour(struct table *table, const char *colour)
{
    scols_cell_set_color(scols_line_get_cell(table->row, table->column - 1), colour);
}

void table_finish(struct table *table)
{
    scols_print_table(table->table);
    scols_unref_table(table->table);
    free(table);
}
