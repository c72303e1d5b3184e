/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/request_table.h"

#include "ptp/request_values.h"
#include "util/text.h"

#define DEFAULT_RELATION "=~" /* as in LML's schema */

enum {
    MAX_COLUMNS = 128, /* each costs a cell for every job, and PTP's own layouts have under 30 */
    LAST_POSITION = UINT16_MAX
};

struct table_reader table_reader_begin(struct view *view, struct xml_element *layout)
{
    struct table_reader reader = { .strings = &view->strings };
    const char *gid = xml_attribute(layout, "gid");

    for (enum view_table t = 0; t < TABLE_COUNT; t++) {
        if (text_equal(gid, view_table_id(t)))
            reader.table = &view->tables[t];
    }
    return reader;
}

/* A key to sort by. Columns with no position, or the same one, keep their order. */
static int sort_key_of_next_column(const struct view_columns *table, struct xml_element *element)
{
    int64_t position = text_number(xml_attribute(element, "pos"));

    if (position < 0 || position > LAST_POSITION)
        position = LAST_POSITION;
    return (int)position * MAX_COLUMNS + table->n;
}

static void add_column(struct table_reader *reader, struct xml_element *element)
{
    struct view_columns *table = reader->table;
    const char *key = xml_attribute(element, "key");
    const char *width = xml_attribute(element, "width");
    const char *sorted = xml_attribute(element, "sorted");
    const char *active = text_or(xml_attribute(element, "active"), "true");
    struct view_column column = { 0 };

    if (!request_is_name(key) || table->n == MAX_COLUMNS || view_has_column(table, key))
        return;
    column.key = strtab_intern(reader->strings, key);
    column.active = !text_in_list("false 0", ' ', active);
    column.sort_key = sort_key_of_next_column(table, element);
    if (request_is_fraction(width))
        column.width = strtab_intern(reader->strings, width);
    if (text_equal(sorted, "asc") || text_equal(sorted, "desc"))
        column.sorted = strtab_intern(reader->strings, sorted);
    vec_push(table, column);
    reader->column = &table->v[table->n - 1];
}

static void add_filter(struct table_reader *reader, struct xml_element *element)
{
    const char *relation = text_or(xml_attribute(element, "rel"), DEFAULT_RELATION);
    const char *value = xml_attribute(element, "value");
    struct view_filter filter;

    if (!value || !request_is_relation(relation))
        return;
    filter.relation = strtab_intern(reader->strings, relation);
    filter.value = strtab_intern(reader->strings, value);
    vec_push(&reader->column->filters, filter);
}

void table_reader_take(struct table_reader *reader, const char *name, int depth,
                       struct xml_element *element)
{
    if (!reader->table)
        return;
    if (depth == 1) {
        reader->column = NULL;
        if (text_equal(name, "column"))
            add_column(reader, element);
    } else if (reader->column && text_equal(name, "select")) {
        add_filter(reader, element);
    }
}

static int compare_columns(const void *a, const void *b)
{
    const struct view_column *left = a, *right = b;

    return ORDER(left->sort_key, right->sort_key);
}

void table_reader_finish(struct table_reader *reader)
{
    if (reader->table)
        vec_sort(reader->table, compare_columns);
}
