/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table/columns.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "util/xalloc.h"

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

struct table *columns_create_table(const struct columns *columns, FILE *stream)
{
    struct table *table = table_create(stream);

    for (int i = 0; i < columns->n; i++) {
        const struct column *column = &columns->v[i];

        if (!is_in_text(columns, column))
            continue;
        table_add_column(table, column->heading, column->style);
        if (column->is_spare)
            table_mark_spare(table);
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

static void add_cell(struct table *table, const struct column *column, const json_t *value)
{
    struct strbuf text = { 0 };

    if (column->style == COLUMN_BAR) {
        table_add_bar(table, (int)json_integer_value(value));
        return;
    }
    append_value(&text, value);
    if (text.len == 0 && column->if_empty)
        strbuf_puts(&text, column->if_empty);
    table_add_cell(table, strbuf_str(&text));
    strbuf_release(&text);
}

struct libscols_line *columns_add_row(const struct columns *columns, struct table *table,
                                      struct libscols_line *parent, const void *row)
{
    struct libscols_line *line = table_add_row(table, parent);

    for (int i = 0; i < columns->n; i++) {
        const struct column *column = &columns->v[i];
        struct cell cell;

        if (!is_in_text(columns, column))
            continue;
        cell = cell_of(column, row);
        add_cell(table, column, cell.value);
        if (cell.colour)
            table_colour(table, cell.colour);
        json_decref(cell.value);
    }
    return line;
}

/* The object under the first len bytes of key. It is added if it is new. */
static json_t *inner_object(json_t *object, const char *key, size_t len)
{
    char *name = xcheck(strndup(key, len));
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
