/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cells of a report, and the two forms that they take: JSON, and a table through
 * libsmartcols. */
#include "write/text/table/columns.h"

#include <libsmartcols.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"
#include "write/text/table/terminal.h"

struct cell cell_json(json_t *value)
{
    return (struct cell){ .value = xcheck(value) };
}

/* Text was made valid UTF-8 as it entered the snapshot. */
struct cell cell_text(const char *text)
{
    return cell_json(text ? json_string_nocheck(text) : json_null());
}

struct cell cell_number(int64_t number)
{
    return cell_json(json_integer(number));
}

struct cell cell_format(const char *format, ...)
{
    va_list args;
    json_t *value;

    va_start(args, format);
    value = json_vsprintf(format, args);
    va_end(args);
    return cell_json(value);
}

struct cell cell_take_text(struct strbuf *text)
{
    struct cell cell = cell_text(strbuf_str(text));

    strbuf_release(text);
    return cell;
}

static bool all_hold(const struct columns *columns, unsigned conditions)
{
    return (columns->conditions & conditions) == conditions;
}

static bool is_in_text(const struct columns *columns, const struct column *column)
{
    return column->heading && all_hold(columns, column->when | column->text_when);
}

static bool is_in_json(const struct columns *columns, const struct column *column)
{
    return column->key && all_hold(columns, column->when);
}

static struct cell cell_of(const struct column *column, const void *row)
{
    if (column->amount.value)
        return column->amount.value(row, column->amount.kind);
    return column->value(row);
}

/* --- JSON */

/* The object under the first len bytes of key. The object is added if it is missing. */
static json_t *inner_object(json_t *object, const char *key, size_t len)
{
    char *name = xstrndup(key, len);
    json_t *inner = json_object_get(object, name);

    if (!inner) {
        inner = xcheck(json_object());
        json_object_set_new_nocheck(object, name, inner);
    }
    free(name);
    return inner;
}

static void set_nested(json_t *object, const char *key, json_t *value)
{
    const char *dot = strchr(key, '.');

    if (dot)
        set_nested(inner_object(object, key, (size_t)(dot - key)), dot + 1, value);
    else
        json_object_set_new_nocheck(object, key, value);
}

json_t *columns_json(const struct columns *columns, const void *row)
{
    json_t *object = xcheck(json_object());

    for (int i = 0; i < columns->n; i++) {
        const struct column *column = &columns->v[i];

        if (is_in_json(columns, column))
            set_nested(object, column->key, cell_of(column, row).value);
    }
    return object;
}

/* --- Text */

enum {
    BAR_WIDTH = 10,
    TREE_INDENT = 2 /* for each level, as libsmartcols draws it */
};

/* The widths of a COLUMN_LONG on a narrow terminal. */
enum {
    GOOD_WIDTH = 16, /* spare columns are dropped to give the column this much */
    LEAST_WIDTH = 12 /* the column gets this much even if the table is then too wide */
};

struct table_column {
    const struct column *column;
    struct libscols_column *scols;
    int width; /* of the widest cell; cells are measured only for a terminal */
    bool is_dropped;
};

struct table {
    struct libscols_table *scols;
    struct VEC_OF(struct table_column) columns;
    struct VEC_OF(struct libscols_line *) lines;
    FILE *stream;
    struct terminal terminal;
    bool has_blocks;
};

static int flags_of(enum column_style style)
{
    if (style == COLUMN_TREE)
        return SCOLS_FL_TREE;
    if (style == COLUMN_NUMBER)
        return SCOLS_FL_RIGHT;
    return 0;
}

static bool names_blocks(const struct table *table, const struct column *column)
{
    return table->has_blocks && column->block_heading;
}

static void add_column(struct table *table, const struct column *column)
{
    const char *heading = names_blocks(table, column) ? column->block_heading : column->heading;
    struct table_column added = { .column = column, .width = wrap_width_of(heading) };

    added.scols = xcheck(scols_table_new_column(table->scols, heading, 0, flags_of(column->style)));
    vec_push(&table->columns, added);
}

struct table *columns_create_table(const struct columns *columns, FILE *stream)
{
    struct table *table = xcalloc(1, sizeof *table);

    table->stream = stream;
    table->has_blocks = all_hold(columns, WITH_BLOCKS);
    table->terminal = terminal_of(stream);
    table->scols = xcheck(scols_new_table());
    scols_table_enable_ascii(table->scols, !table->terminal.has_unicode);
    scols_table_enable_colors(table->scols, table->terminal.has_colour);
    /* libsmartcols' own way to fit a terminal breaks names, and drops the last columns. */
    scols_table_set_termforce(table->scols, SCOLS_TERMFORCE_NEVER);
    for (int i = 0; i < columns->n; i++) {
        if (is_in_text(columns, &columns->v[i]))
            add_column(table, &columns->v[i]);
    }
    return table;
}

static void append_value(struct strbuf *text, const json_t *value)
{
    if (json_is_string(value)) {
        strbuf_puts(text, json_string_value(value));
    } else if (json_is_integer(value)) {
        strbuf_printf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            strbuf_separate(text, ",");
            append_value(text, json_array_get(value, i));
        }
    } else {
        strbuf_putc(text, '-');
    }
}

static void append_bar(struct strbuf *text, int percent, bool has_unicode)
{
    const char *full = has_unicode ? "\u2588" : "#";
    const char *empty = has_unicode ? "\u2591" : ".";
    int filled = (percent * BAR_WIDTH + 50) / 100; /* to the nearest */

    for (int i = 0; i < BAR_WIDTH; i++)
        strbuf_puts(text, i < filled ? full : empty);
}

/* The caller frees the text. */
static char *text_of(const struct table *table, const struct column *column, const json_t *value)
{
    struct strbuf text = { 0 };

    if (column->style == COLUMN_BAR)
        append_bar(&text, (int)json_integer_value(value), table->terminal.has_unicode);
    else if (names_blocks(table, column) && text_equal(json_string_value(value), NO_SWITCH_NAME))
        strbuf_puts(&text, "(no block)");
    else
        append_value(&text, value);
    if (text.len == 0 && column->if_empty)
        strbuf_puts(&text, column->if_empty);
    return strbuf_detach(&text);
}

static void measure_cell(struct table_column *column, const struct libscols_line *line,
                         const char *text)
{
    int width = wrap_width_of(text);

    if (column->column->style == COLUMN_TREE) {
        for (line = scols_line_get_parent(line); line; line = scols_line_get_parent(line))
            width += TREE_INDENT;
    }
    column->width = MAX(column->width, width);
}

struct libscols_line *columns_add_row(const struct columns *columns, struct table *table,
                                      struct libscols_line *parent, const void *row)
{
    struct libscols_line *line = xcheck(scols_table_new_line(table->scols, parent));
    size_t position = 0;

    vec_push(&table->lines, line);
    for (int i = 0; i < columns->n; i++) {
        const struct column *column = &columns->v[i];
        struct cell cell;
        char *text;

        if (!is_in_text(columns, column))
            continue;
        cell = cell_of(column, row);
        text = text_of(table, column, cell.value);
        if (table->terminal.is_tty)
            measure_cell(&table->columns.v[position], line, text);
        scols_line_refer_data(line, position, text); /* takes over text */
        if (cell.colour)
            scols_cell_set_color(scols_line_get_cell(line, position), cell.colour);
        json_decref(cell.value);
        position++;
    }
    return line;
}

/* Whether the table fits the terminal if each COLUMN_LONG is wrapped at wrap_width. */
static bool fits_terminal(const struct table *table, int wrap_width)
{
    int width = 0;

    for (int i = 0; i < table->columns.n; i++) {
        const struct table_column *column = &table->columns.v[i];
        bool may_wrap = column->column->style == COLUMN_LONG;

        if (column->is_dropped)
            continue;
        if (width > 0)
            width++; /* the blank between columns */
        width += may_wrap ? MIN(column->width, wrap_width) : column->width;
    }
    return width <= table->terminal.width;
}

static void drop_spare_columns(struct table *table)
{
    for (int i = table->columns.n - 1; i >= 0 && !fits_terminal(table, GOOD_WIDTH); i--) {
        struct table_column *column = &table->columns.v[i];

        if (column->column->is_spare) {
            column->is_dropped = true;
            scols_column_set_flags(column->scols, SCOLS_FL_HIDDEN);
        }
    }
}

static void wrap_column(struct table *table, int position, int width)
{
    struct libscols_column *column = table->columns.v[position].scols;

    scols_column_set_flags(column, SCOLS_FL_WRAP);
    scols_column_set_wrapfunc(column, scols_wrapnl_chunksize, scols_wrapnl_nextchunk, NULL);
    scols_column_set_safechars(column, "\n");
    for (int i = 0; i < table->lines.n; i++) {
        struct libscols_cell *cell = scols_line_get_cell(table->lines.v[i], (size_t)position);
        const char *text = text_or(scols_cell_get_data(cell), "");

        scols_cell_refer_data(cell, wrap_text(text, width));
    }
}

/* The table may still be too wide afterwards. */
static void wrap_long_columns(struct table *table)
{
    int wrap_width = table->terminal.width;

    if (wrap_width < LEAST_WIDTH)
        return;
    while (wrap_width > LEAST_WIDTH && !fits_terminal(table, wrap_width))
        wrap_width--;
    for (int i = 0; i < table->columns.n; i++) {
        const struct table_column *column = &table->columns.v[i];

        if (column->column->style == COLUMN_LONG && !column->is_dropped &&
            column->width > wrap_width)
            wrap_column(table, i, wrap_width);
    }
}

/* libsmartcols pads a line with blanks up to its last cell, even if that cell is empty. */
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

void table_finish(struct table *table)
{
    char *text = NULL;

    if (table->terminal.is_tty) {
        drop_spare_columns(table);
        wrap_long_columns(table);
    }
    if (scols_print_table_to_string(table->scols, &text) < 0)
        xcheck(NULL); /* the call fails only for want of memory */
    if (text && *text)
        write_trimmed_lines(table->stream, text);
    free(text);
    scols_unref_table(table->scols);
    free(table->columns.v);
    free(table->lines.v);
    free(table);
}
