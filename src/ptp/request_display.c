/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/request_display.h"

#include <stdlib.h>
#include <string.h>

#include "ptp/request_values.h"
#include "util/text.h"
#include "util/xalloc.h"

#define DEFAULT_MASK "%d-" /* as in LML's schema */

enum {
    MAX_ELEMENTS = 1000000 /* more than PTP can fit into the largest request */
};

struct attribute_rule {
    const char *name;
    bool (*allows)(const char *value); /* NULL if any will do */
};

static const struct attribute_rule layout_rules[] = {
    { "min", request_is_number },
    { "max", request_is_number },
    { "list", request_is_number_list },
    { "rows", request_is_number },
    { "hgap", request_is_number },
    { "vgap", request_is_number },
    { "border", request_is_number },
    { "mouseborder", request_is_number },
    { "cols", request_is_positive }, /* PTP divides by it */
    { "maxlevel", request_is_number },
    { "highestrowfirst", request_is_boolean },
    { "highestcolfirst", request_is_boolean },
    { "showtitle", request_is_boolean },
    { "showfulltitle", request_is_boolean },
    { "titlebackground", request_is_colour },
    { "background", request_is_colour },
    { "bordercolor", request_is_colour },
    { "transparent", request_is_boolean },
    { "fontsize", request_is_number },
    { "fontfamily", NULL },
    { 0 },
};

static const struct attribute_rule image_rules[] = {
    { "src", request_is_url },
    { "align", request_is_alignment },
    { "inneralign", request_is_alignment },
    { "width", request_is_fraction },
    { "height", request_is_fraction },
    { 0 },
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

    return request_is_number(text) ? (int)text_number(text) : otherwise;
}

/* Returns whether the element stands for any index. */
static bool read_indices(struct schemehint *hint, struct xml_element *element)
{
    const char *list = xml_attribute(element, "list");
    int step = number_or(element, "step", 1);

    hint->min = number_or(element, "min", NONE);
    hint->max = number_or(element, "max", hint->min);
    hint->step = MAX(step, 1);
    if (request_is_number_list(list))
        request_read_number_list(list, &hint->list);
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
    if (request_is_name(tagname))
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
    if (request_is_url(xml_attribute(element, "src")))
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

/* An answer puts the layout of the box of other nodes first. index is that box's. */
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

/* PTP sends back the box of other nodes, which the last answer added to a site's scheme. Take it
 * out, as each answer makes it anew. */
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
