/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/layout_site.h"

#include "analyse/layout/scheme_site.h"
#include "write/lml/layout.h"

/* All that a site's scheme has on one level. */
struct level {
    int first_index, last_index;
    const struct place *widest; /* the place with the most columns; NULL if there are only cells */
    bool is_used;
};

static void write_attributes(struct document *doc, const struct view_attributes *attributes)
{
    for (int i = 0; i < attributes->n; i++)
        xmlout_text(doc->out, attributes->v[i].name, attributes->v[i].value);
}

static void write_images(struct document *doc, const struct view_element *element)
{
    for (int i = 0; i < element->images.n; i++) {
        xmlout_start(doc->out, "img");
        write_attributes(doc, &element->images.v[i]);
        xmlout_end(doc->out, "img");
    }
}

/* Repeat the children of parent, which are on this level. */
static void repeat_children(struct document *doc, const struct view_element *parent, int level)
{
    for (int i = 0; i < parent->children.n; i++) {
        const struct view_element *element = &parent->children.v[i];

        document_start_level(doc, level);
        write_attributes(doc, &element->attributes);
        write_images(doc, element);
        repeat_children(doc, element, level + 1);
        document_end_level(doc, level);
    }
}

static void add_indices(struct level *level, int first, int last)
{
    level->first_index = level->is_used ? MIN(level->first_index, first) : first;
    level->last_index = MAX(level->last_index, last);
    level->is_used = true;
}

/* levels starts at that of the children or cells of place. */
static void collect_levels(struct level *levels, const struct place *place)
{
    const struct place_cells *cells = &place->cells;

    if (place->children.n == 0)
        add_indices(levels, cells->first_index,
                    cells->first_index + cells->cores + cells->gpus - 1);
    for (int i = 0; i < place->children.n; i++) {
        const struct place *child = &place->children.v[i];

        if (child->kind == PLACE_OTHERS)
            continue;
        add_indices(levels, child->index, child->index);
        if (!levels->widest || layout_columns(child) > layout_columns(levels->widest))
            levels->widest = child;
        collect_levels(levels + 1, child);
    }
}

/* For a site that says nothing of its levels: an element for each, with titles to zoom by. It will
 * come back as the site's own, so nothing in it may depend on the state of a node. */
static void write_default_levels(struct document *doc)
{
    struct level levels[LML_LEVELS + 1] = { 0 };
    int depth = 0;

    collect_levels(&levels[1], &doc->scheme->top);
    while (depth < LML_LEVELS && levels[depth + 1].is_used) {
        const struct level *level = &levels[++depth];

        document_start_range(doc, depth, level->first_index, level->last_index);
        xmlout_constants(doc->out, " border=\"0\" mouseborder=\"1\"");
        if (level->widest) {
            xmlout_number(doc->out, "cols", layout_columns(level->widest));
            layout_write_title(doc, level->widest);
        }
    }
    for (; depth > 0; depth--)
        document_end_level(doc, depth);
}

static void start_top(struct document *doc, const struct view_element *layout)
{
    const struct detail no_choice = { 0 };
    const struct place *top = &doc->scheme->top;

    document_start_level(doc, 0);
    write_attributes(doc, &layout->attributes);
    if (!view_attribute(layout, "cols"))
        xmlout_number(doc->out, "cols", layout_columns(top));
    if (!view_attribute(layout, "maxlevel"))
        xmlout_number(doc->out, "maxlevel", detail_max_level(&no_choice, top, 0));
    write_images(doc, layout);
}

void layout_site_write(struct document *doc)
{
    const struct view_display *asked = &doc->view->display;
    const struct place *others = scheme_site_others(doc->scheme);

    xmlout_start(doc->out, "nodedisplaylayout");
    xmlout_text(doc->out, "id", LAYOUT_ID_SITE);
    xmlout_text(doc->out, "gid", document_display_id(doc));
    start_top(doc, &asked->layout);
    if (others) { /* first, since PTP takes the first element whose range has the index */
        struct detail chosen = detail_of_layout(&asked->layout_of_others, 1);

        layout_write_box(doc, others, &chosen);
    }
    if (asked->layout.children.n > 0)
        repeat_children(doc, &asked->layout, 1);
    else
        write_default_levels(doc);
    document_end_level(doc, 0);
    xmlout_end(doc->out, "nodedisplaylayout");
}
