/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/request.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "read/lml/xml.h"
#include "util/bounds.h"
#include "util/text.h"

/* Each column costs a cell for every job, and PTP's own layouts have under thirty. */
enum {
    MAX_COLUMNS = 128
};

struct reader {
    struct view *view;
    struct perl_options *args;
    struct view_columns *table; /* the one being read, or NULL */
    struct view_column *column;
    bool in_display, in_hint;
};

int request_fetch(const char *path, struct strbuf *bytes, struct error *err)
{
    FILE *file = text_equal(path, "-") ? stdin : fopen(path, "re");
    size_t got = 1;
    int rc = 0;

    while (file && got > 0 && bytes->len <= MAX_REQUEST_BYTES) {
        got = fread(strbuf_reserve(bytes, 65536), 1, 65536, file);
        strbuf_truncate(bytes, bytes->len + got);
    }
    if (!file || ferror(file))
        rc = error_set(err, "cannot read the request %s: %s", path, strerror(errno));
    else if (bytes->len > MAX_REQUEST_BYTES)
        rc = error_set(err, "the request is over the limit of %d MiB", MAX_REQUEST_BYTES >> 20);
    if (file && file != stdin)
        fclose(file);
    return rc;
}

static const char *keep(struct view *view, const char *text)
{
    return text ? strtab_intern(&view->strings, text) : NULL;
}

/* What the schema would refuse in the answer is dropped, not echoed. */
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

static void start_column(struct reader *reader, struct xml_element *element)
{
    struct view_columns *table = reader->table;
    const char *key = xml_attribute(element, "key"), *width = xml_attribute(element, "width");
    const char *sorted = xml_attribute(element, "sorted");
    int64_t place = text_number(xml_attribute(element, "pos"));
    struct view_column column = {
        .active = !text_in_list("false 0", ' ', text_or(xml_attribute(element, "active"), "true")),
        /* Columns with no place, or the same one, keep the order in which they came. */
        .place =
            (place < 0 || place > UINT16_MAX ? UINT16_MAX : (int)place) * MAX_COLUMNS + table->n,
    };

    reader->column = NULL;
    if (!is_column_key(key) || table->n == MAX_COLUMNS)
        return;
    column.key = keep(reader->view, key);
    for (int i = 0; i < table->n; i++) {
        if (table->v[i].key == column.key)
            return;
    }
    if (is_width(width))
        column.width = keep(reader->view, width);
    if (text_equal(sorted, "asc") || text_equal(sorted, "desc"))
        column.sorted = keep(reader->view, sorted);
    vec_push(table, column);
    reader->column = &table->v[table->n - 1];
}

static void add_filter(struct reader *reader, struct xml_element *element)
{
    struct view_filter filter = { keep(reader->view, text_or(xml_attribute(element, "rel"), "=")),
                                  keep(reader->view, xml_attribute(element, "value")) };

    if (filter.value && text_in_list("= != lt le gt ge =~ !~", ' ', filter.relation) &&
        !strchr(filter.relation, ' '))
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

/* PTP's Perl names its nodes by mask, where we have maps. */
static unsigned level_of(struct xml_element *element)
{
    const char *tag = xml_attribute(element, "tagname");

    if (text_equal(tag, "core") || text_equal(tag, "gpu"))
        return LEVEL_CORE;
    if (!xml_attribute(element, "map"))
        return LEVEL_FOREIGN;
    if (text_equal(tag, "switch") || text_equal(tag, "group"))
        return *tag == 's' ? LEVEL_SWITCH : LEVEL_GROUP;
    return text_equal(tag, "node") ? LEVEL_NODE : LEVEL_FOREIGN;
}

static void start_level(struct reader *reader, int level, struct xml_element *element)
{
    int64_t detail = text_number(xml_attribute(element, "maxlevel"));
    int *kept = &reader->view->detail[level];

    if (reader->in_hint)
        reader->view->levels[level] |= level_of(element);
    else if (detail >= 1 && detail <= LML_LEVELS)
        /* The user's choice goes to a whole level. Where they differ, they are our defaults. */
        *kept = *kept == 0 || *kept == detail ? (int)detail : -1;
}

static int on_start(void *arg, const char *name, int depth, struct xml_element *element,
                    struct error *err)
{
    struct reader *reader = arg;
    int64_t level = text_number(text_after(name, "el"));

    if (depth == 0 && !text_equal(name, "layout") && !text_equal(name, "lgui"))
        return error_set(err, "its root is <%.40s>, not <layout> or <lgui>", name);
    if (depth == 1 && text_equal(name, "tablelayout"))
        start_table(reader, element);
    else if (depth == 1)
        reader->in_display = text_equal(name, "nodedisplaylayout");
    else if (depth == 2 && reader->in_display && level < 0)
        reader->in_hint = text_equal(name, "schemehint");
    else if (reader->in_display && level >= 0 && level <= LML_LEVELS)
        start_level(reader, (int)level, element);
    else if (depth == 2 && reader->table && text_equal(name, "column"))
        start_column(reader, element);
    else if (reader->column && text_equal(name, "select"))
        add_filter(reader, element);
    else if (depth == 3 && text_equal(name, "arg"))
        perl_options_set(reader->args, text_or(xml_attribute(element, "attribute"), ""),
                         text_or(xml_attribute(element, "value"), "1"));
    return 0;
}

static int on_end(void *arg, const char *name, int depth, struct error *err)
{
    struct reader *reader = arg;

    (void)name, (void)err;
    if (depth <= 2) {
        reader->column = NULL;
        reader->in_hint = false;
    }
    if (depth <= 1) {
        reader->table = NULL;
        reader->in_display = false;
    }
    return 0;
}

static int compare_places(const void *a, const void *b)
{
    return ORDER(((const struct view_column *)a)->place, ((const struct view_column *)b)->place);
}

int request_parse(const char *bytes, size_t len, struct view *view, struct perl_options *args,
                  struct error *err)
{
    static const struct xml_handler handler = { on_start, on_end };
    struct reader reader = { .view = view, .args = args };
    struct input *in = input_from_memory("request", bytes, len, err);
    int rc = in ? xml_read(in, &handler, &reader, err) : -1;

    input_close(in);
    if (rc < 0) {
        view_release(view);
        perl_options_release(args);
    }
    for (int t = 0; t < TABLE_COUNT; t++)
        vec_sort(&view->tables[t], compare_places);
    return rc;
}
