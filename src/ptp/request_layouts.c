/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/request_layouts.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

/* --- Values. An answer repeats much of its request, so these functions tell whether LML's schema
 * allows a value, and PTP can use it. Each is false for NULL. */

enum {
    MAX_NUMBER = 2000000000 /* PTP has only ints */
};

static bool is_one_of(const char *words, const char *text)
{
    return text && !strchr(text, ' ') && text_in_list(words, ' ', text);
}

/* Whether text has only letters, digits and the characters of others. */
static bool is_alnum_or(const char *others, const char *text)
{
    for (; *text; text++) {
        if (!text_is_alnum(*text) && !strchr(others, *text))
            return false;
    }
    return true;
}

/* A name of XML, in ASCII. */
static bool is_name(const char *text)
{
    return text && (text_is_alpha(*text) || *text == '_') && is_alnum_or("_.-", text);
}

/* A number from 0 to 1. */
static bool is_fraction(const char *text)
{
    char *end;
    double value;

    if (!text || !*text || text[strspn(text, "0123456789.Ee-")])
        return false;
    value = strtod(text, &end);
    return !*end && value >= 0 && value <= 1;
}

static bool is_boolean(const char *text)
{
    return is_one_of("true false 1 0", text);
}

static bool is_colour(const char *text)
{
    size_t digits;

    if (!text || *text != '#')
        return false;
    digits = strspn(text + 1, "0123456789abcdefABCDEF");
    return (digits == 3 || digits == 6) && !text[1 + digits];
}

static bool is_relation(const char *text)
{
    return is_one_of("= != lt le gt ge =~ !~", text);
}

static bool is_alignment(const char *text)
{
    return is_one_of("WEST EAST NORTH SOUTH CENTER", text);
}

static bool is_url(const char *text)
{
    return text && *text && is_alnum_or(" -._~:/?#@!$&'()*+,;=%", text);
}

static bool is_number(const char *text)
{
    int64_t number = text_number(text);

    return number >= 0 && number <= MAX_NUMBER;
}

static bool is_positive(const char *text)
{
    return is_number(text) && text_number(text) > 0;
}

/* numbers may be NULL. Returns whether all of text is a list. */
static bool scan_number_list(const char *text, struct ints *numbers)
{
    for (;;) {
        int64_t number;

        text = text_skip_blanks(text);
        number = text_scan_number(&text);
        if (number < 0 || number > MAX_NUMBER)
            return false;
        if (numbers)
            vec_push(numbers, (int)number);
        if (!*text)
            return true;
        text = text_after(text_skip_blanks(text), ",");
        if (!text)
            return false;
    }
}

static bool is_number_list(const char *text)
{
    return text && scan_number_list(text, NULL);
}

/* --- <tablelayout> */

#define DEFAULT_RELATION "=~" /* as in LML's schema */

enum {
    MAX_COLUMNS = 128, /* each costs a cell for every job; PTP's own layouts have under 30 */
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

    if (!is_name(key) || table->n == MAX_COLUMNS || view_find_column(table, key))
        return;
    column.key = strtab_intern(reader->strings, key);
    column.active = !text_in_list("false 0", ' ', active);
    column.sort_key = sort_key_of_next_column(table, element);
    if (is_fraction(width))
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

    if (!value || !is_relation(relation))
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

/* --- <nodedisplaylayout> */

#define DEFAULT_MASK "%d-" /* as in LML's schema */

enum {
    MAX_ELEMENTS = 1000000 /* more than PTP can fit into the largest request */
};

struct attribute_rule {
    const char *name;
    bool (*allows)(const char *value); /* NULL if any value will do */
};

static const struct attribute_rule layout_rules[] = {
    { "min", is_number },
    { "max", is_number },
    { "list", is_number_list },
    { "rows", is_number },
    { "hgap", is_number },
    { "vgap", is_number },
    { "border", is_number },
    { "mouseborder", is_number },
    { "cols", is_positive }, /* PTP divides by cols */
    { "maxlevel", is_number },
    { "highestrowfirst", is_boolean },
    { "highestcolfirst", is_boolean },
    { "showtitle", is_boolean },
    { "showfulltitle", is_boolean },
    { "titlebackground", is_colour },
    { "background", is_colour },
    { "bordercolor", is_colour },
    { "transparent", is_boolean },
    { "fontsize", is_number },
    { "fontfamily", NULL },
    { 0 },
};

static const struct attribute_rule image_rules[] = {
    { "src", is_url },        { "align", is_alignment }, { "inneralign", is_alignment },
    { "width", is_fraction }, { "height", is_fraction }, { 0 },
};

static const char *keep(struct display_reader *reader, const char *text)
{
    return text ? strtab_intern(&reader->view->strings, text) : NULL;
}

struct display_reader display_reader_begin(struct view *view, struct xml_element *layout)
{
    struct display_reader reader = { .view = view };

    view_display_release(&view->display);
    view->display.id = keep(&reader, xml_attribute(layout, "id"));
    view->display.gid = keep(&reader, xml_attribute(layout, "gid"));
    return reader;
}

static int number_or(struct xml_element *element, const char *name, int otherwise)
{
    const char *text = xml_attribute(element, name);

    return is_number(text) ? (int)text_number(text) : otherwise;
}

/* Returns whether the element stands for any index. */
static bool read_indices(struct schemehint *hint, struct xml_element *element)
{
    const char *list = xml_attribute(element, "list");
    int step = number_or(element, "step", 1);

    hint->min = number_or(element, "min", NONE);
    hint->max = number_or(element, "max", hint->min);
    hint->step = MAX(step, 1);
    if (is_number_list(list))
        scan_number_list(list, &hint->list);
    return hint->list.n > 0 || (hint->min != NONE && hint->max >= hint->min);
}

static void read_map(struct display_reader *reader, struct schemehint *hint, const char *map)
{
    char *copy = xstrdup(map), *rest = copy;

    while (rest && hint->map.n < schemehint_count(hint))
        vec_push(&hint->map, keep(reader, text_skip_blanks(strsep(&rest, ","))));
    free(copy);
}

/* Returns the new child of parent, or NULL if the element stands for nothing. */
static struct schemehint *add_hint(struct display_reader *reader, struct schemehint *parent,
                                   struct xml_element *element)
{
    const char *tagname = xml_attribute(element, "tagname");
    const char *mask = text_or(xml_attribute(element, "mask"), DEFAULT_MASK);
    const char *map = xml_attribute(element, "map");
    struct schemehint hint = { 0 };

    if (!read_indices(&hint, element))
        return NULL;
    if (is_name(tagname))
        hint.tagname = keep(reader, tagname);
    hint.mask = keep(reader, text_skip_blanks(mask));
    if (map)
        read_map(reader, &hint, map);
    vec_push(&parent->children, hint);
    return &parent->children.v[parent->children.n - 1];
}

static struct view_attributes read_attributes(struct display_reader *reader,
                                              struct xml_element *element,
                                              const struct attribute_rule *rules)
{
    struct view_attributes attributes = { 0 };

    for (const struct attribute_rule *rule = rules; rule->name; rule++) {
        const char *value = xml_attribute(element, rule->name);

        if (value && (!rule->allows || rule->allows(value)))
            vec_push(&attributes, (struct view_attribute){ rule->name, keep(reader, value) });
    }
    return attributes;
}

static struct view_element *add_element(struct display_reader *reader, struct view_element *parent,
                                        struct xml_element *element)
{
    struct view_element child = { .attributes = read_attributes(reader, element, layout_rules) };

    vec_push(&parent->children, child);
    return &parent->children.v[parent->children.n - 1];
}

static void add_image(struct display_reader *reader, struct view_element *parent,
                      struct xml_element *element)
{
    if (is_url(xml_attribute(element, "src")))
        vec_push(&parent->images, read_attributes(reader, element, image_rules));
}

static void take_root(struct display_reader *reader, const char *name, struct xml_element *element)
{
    struct view_display *display = &reader->view->display;

    reader->hints[0] = text_equal(name, "schemehint") ? &display->hint : NULL;
    reader->elements[0] = text_equal(name, "el0") ? &display->layout : NULL;
    if (reader->elements[0] && display->layout.attributes.n == 0)
        display->layout.attributes = read_attributes(reader, element, layout_rules);
}

static void take_child(struct display_reader *reader, const char *name, int level,
                       struct xml_element *element)
{
    struct schemehint *parent_hint = reader->hints[level - 1];
    struct view_element *parent = reader->elements[level - 1];
    bool is_level = text_number(text_after(name, "el")) == level;

    if (parent && text_equal(name, "img"))
        add_image(reader, parent, element);
    if (level > LML_LEVELS)
        return;
    reader->hints[level] = parent_hint && is_level ? add_hint(reader, parent_hint, element) : NULL;
    reader->elements[level] = parent && is_level ? add_element(reader, parent, element) : NULL;
}

int display_reader_take(struct display_reader *reader, const char *name, int depth,
                        struct xml_element *element, struct error *err)
{
    int level = depth - 1;

    reader->element_count++;
    if (reader->element_count > MAX_ELEMENTS)
        return error_set(err, "the node display is over the limit of %d elements", MAX_ELEMENTS);
    if (level == 0)
        take_root(reader, name, element);
    else if (level - 1 <= LML_LEVELS)
        take_child(reader, name, level, element);
    return 0;
}

/* An answer puts the layout of the box of other nodes first. index is the index of that box. */
static void set_aside_layout_of_others(struct view_display *display, int index)
{
    struct view_element *top = &display->layout;

    if (top->children.n == 0 || text_number(view_attribute(top->children.v, "min")) != index)
        return;
    display->layout_of_others = top->children.v[0];
    top->children.n--;
    memmove(top->children.v, top->children.v + 1,
            (size_t)top->children.n * sizeof *top->children.v);
}

/* PTP sends back the box of other nodes, which the last answer added to a site's scheme. Take the
 * box out, as each answer makes it anew. */
void display_reader_finish(struct display_reader *reader)
{
    struct view_display *display = &reader->view->display;
    struct schemehints *boxes = &display->hint.children;
    struct schemehint *last = boxes->n > 0 ? &boxes->v[boxes->n - 1] : NULL;

    if (!last || !text_equal(last->tagname, TAGNAME_OTHERS))
        return;
    set_aside_layout_of_others(display, last->min);
    schemehint_release(last);
    boxes->n--;
}
