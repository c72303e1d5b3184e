/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/request.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "read/lml/xml.h"
#include "util/bounds.h"
#include "util/text.h"

enum {
    MAX_COLUMNS = 128, /* each costs a cell for every job, and PTP's own layouts have under 30 */
    LAST_POSITION = UINT16_MAX,
    READ_BYTES = 65536,
    DETAIL_DIFFERS = -1 /* among the elements of a level */
};

/* Of the elements that matter, the root being at 0. */
enum {
    DEPTH_ROOT,
    DEPTH_LAYOUT, /* tablelayout, nodedisplaylayout */
    DEPTH_PART,   /* column, schemehint */
    DEPTH_ARG     /* arg, in request/driver */
};

struct reader {
    struct view *view;
    struct perl_options *options;

    /* Where we are: */
    struct view_columns *table; /* or NULL */
    struct view_column *column; /* or NULL */
    bool in_display, in_hint;
};

/* Stops once bytes is over the limit. */
static void read_bytes(FILE *file, struct strbuf *bytes)
{
    while (bytes->len <= MAX_REQUEST_BYTES) {
        size_t got = fread(strbuf_reserve(bytes, READ_BYTES), 1, READ_BYTES, file);

        strbuf_truncate(bytes, bytes->len + got);
        if (got == 0)
            break;
    }
}

int request_fetch(const char *path, struct strbuf *bytes, struct error *err)
{
    FILE *file = text_equal(path, "-") ? stdin : fopen(path, "re");
    int rc = 0;

    if (!file)
        return error_set(err, "cannot read the request %s: %s", path, strerror(errno));
    read_bytes(file, bytes);
    if (ferror(file))
        rc = error_set(err, "cannot read the request %s: %s", path, strerror(errno));
    else if (bytes->len > MAX_REQUEST_BYTES)
        rc = error_set(err, "the request is over the limit of %d MiB", MAX_REQUEST_BYTES >> 20);
    if (file != stdin)
        fclose(file);
    return rc;
}

static const char *keep(struct view *view, const char *text)
{
    return text ? strtab_intern(&view->strings, text) : NULL;
}

/* The answer repeats a column's key, width and filters, so those that LML's schema would refuse
 * there are dropped. */
static bool is_column_key(const char *key)
{
    if (!key || !(text_is_alpha(*key) || *key == '_'))
        return false;
    while (text_is_alnum(*key) || (*key && strchr("_.-", *key)))
        key++;
    return !*key;
}

static bool is_width(const char *text)
{
    char *end;
    double width;

    if (!text || !*text || text[strspn(text, "0123456789.Ee-")])
        return false;
    width = strtod(text, &end);
    return !*end && width >= 0 && width <= 1;
}

static bool is_relation(const char *text)
{
    return !strchr(text, ' ') && text_in_list("= != lt le gt ge =~ !~", ' ', text);
}

static bool has_column(const struct view_columns *table, const char *key)
{
    for (int i = 0; i < table->n; i++) {
        if (text_equal(table->v[i].key, key))
            return true;
    }
    return false;
}

/* A key to sort by. Columns with no position, or the same one, keep the order in which they came.
 */
static int place_of_next_column(const struct view_columns *table, struct xml_element *element)
{
    int64_t position = text_number(xml_attribute(element, "pos"));

    if (position < 0 || position > LAST_POSITION)
        position = LAST_POSITION;
    return (int)position * MAX_COLUMNS + table->n;
}

static void start_column(struct reader *reader, struct xml_element *element)
{
    struct view_columns *table = reader->table;
    const char *key = xml_attribute(element, "key");
    const char *width = xml_attribute(element, "width");
    const char *sorted = xml_attribute(element, "sorted");
    const char *active = text_or(xml_attribute(element, "active"), "true");
    struct view_column column = { 0 };

    reader->column = NULL;
    if (!is_column_key(key) || table->n == MAX_COLUMNS || has_column(table, key))
        return;
    column.key = keep(reader->view, key);
    column.active = !text_in_list("false 0", ' ', active);
    column.place = place_of_next_column(table, element);
    if (is_width(width))
        column.width = keep(reader->view, width);
    if (text_equal(sorted, "asc") || text_equal(sorted, "desc"))
        column.sorted = keep(reader->view, sorted);
    vec_push(table, column);
    reader->column = &table->v[table->n - 1];
}

static void add_filter(struct reader *reader, struct xml_element *element)
{
    struct view_filter filter = {
        .relation = keep(reader->view, text_or(xml_attribute(element, "rel"), "=")),
        .value = keep(reader->view, xml_attribute(element, "value")),
    };

    if (filter.value && is_relation(filter.relation))
        vec_push(&reader->column->filters, filter);
}

static void start_table(struct reader *reader, struct xml_element *element)
{
    const char *gid = xml_attribute(element, "gid");

    for (enum view_table t = 0; t < TABLE_COUNT; t++) {
        if (text_equal(gid, view_table_id(t)))
            reader->table = &reader->view->tables[t];
    }
}

/* The kind of an element of a scheme. Ours have a map of names; those of PTP's Perl have a mask. */
static unsigned kind_of(struct xml_element *element)
{
    const char *tag = xml_attribute(element, "tagname");

    if (text_equal(tag, "core") || text_equal(tag, "gpu"))
        return LEVEL_CORE;
    if (!xml_attribute(element, "map"))
        return LEVEL_FOREIGN;
    if (text_equal(tag, "switch"))
        return LEVEL_SWITCH;
    if (text_equal(tag, "group"))
        return LEVEL_GROUP;
    if (text_equal(tag, "node"))
        return LEVEL_NODE;
    return LEVEL_FOREIGN;
}

/* PTP applies a user's choice of detail to a whole level. So if the elements of a level differ,
 * they still have our defaults. */
static void add_detail(int *detail, struct xml_element *element)
{
    int64_t max_level = text_number(xml_attribute(element, "maxlevel"));

    if (max_level < 1 || max_level > LML_LEVELS)
        return;
    if (*detail == 0)
        *detail = (int)max_level;
    else if (*detail != max_level)
        *detail = DETAIL_DIFFERS;
}

static void start_level(struct reader *reader, int level, struct xml_element *element)
{
    if (reader->in_hint)
        reader->view->levels[level] |= kind_of(element);
    else
        add_detail(&reader->view->detail[level], element);
}

static void add_option(struct reader *reader, struct xml_element *element)
{
    const char *name = text_or(xml_attribute(element, "attribute"), "");
    const char *value = text_or(xml_attribute(element, "value"), "1");

    perl_options_set(reader->options, name, value);
}

static void start_layout(struct reader *reader, const char *name, struct xml_element *element)
{
    if (text_equal(name, "tablelayout"))
        start_table(reader, element);
    else
        reader->in_display = text_equal(name, "nodedisplaylayout");
}

static void start_in_display(struct reader *reader, const char *name, int depth,
                             struct xml_element *element)
{
    int64_t level = text_number(text_after(name, "el"));

    if (level < 0 && depth == DEPTH_PART)
        reader->in_hint = text_equal(name, "schemehint");
    else if (level >= 0 && level <= LML_LEVELS)
        start_level(reader, (int)level, element);
}

static void start_in_table(struct reader *reader, const char *name, int depth,
                           struct xml_element *element)
{
    if (depth == DEPTH_PART && text_equal(name, "column"))
        start_column(reader, element);
    else if (reader->column && text_equal(name, "select"))
        add_filter(reader, element);
}

static int check_root(const char *name, struct error *err)
{
    if (text_equal(name, "layout") || text_equal(name, "lgui"))
        return 0;
    return error_set(err, "its root is <%.40s>, not <layout> or <lgui>", name);
}

static int on_start(void *arg, const char *name, int depth, struct xml_element *element,
                    struct error *err)
{
    struct reader *reader = arg;

    if (depth == DEPTH_ROOT)
        return check_root(name, err);
    if (depth == DEPTH_LAYOUT)
        start_layout(reader, name, element);
    else if (depth == DEPTH_ARG && text_equal(name, "arg"))
        add_option(reader, element);
    else if (reader->in_display)
        start_in_display(reader, name, depth, element);
    else if (reader->table)
        start_in_table(reader, name, depth, element);
    return 0;
}

static int on_end(void *arg, const char *name, int depth, struct error *err)
{
    struct reader *reader = arg;

    (void)name, (void)err;
    if (depth <= DEPTH_PART) {
        reader->column = NULL;
        reader->in_hint = false;
    }
    if (depth <= DEPTH_LAYOUT) {
        reader->table = NULL;
        reader->in_display = false;
    }
    return 0;
}

static int compare_places(const void *a, const void *b)
{
    const struct view_column *left = a, *right = b;

    return ORDER(left->place, right->place);
}

int request_parse(const char *bytes, size_t len, struct view *view, struct perl_options *options,
                  struct error *err)
{
    static const struct xml_handler handler = { on_start, on_end };
    struct reader reader = { .view = view, .options = options };
    struct input *in = input_from_memory("request", bytes, len, err);
    int rc = in ? xml_read(in, &handler, &reader, err) : -1;

    input_close(in);
    if (rc < 0) {
        view_release(view);
        perl_options_release(options);
    }
    for (int t = 0; t < TABLE_COUNT; t++)
        vec_sort(&view->tables[t], compare_places);
    return rc;
}
