/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <nodedisplaylayout>: how PTP draws the scheme. No element of a layout inherits anything, so each
 * element has all its attributes. Neighbours that look alike share one element.
 *
 * An item that PTP does not draw down to its cores is a usage bar, in which each job has a black
 * frame as wide as the border. A bar of a few pixels would be all frame, so most borders are 0. */
#include "write/lml/document.h"

#include <string.h>

#include "analyse/usage/problems.h"
#include "util/text.h"
#include "write/lml/colour.h"

/* --- The level of detail: how deep PTP draws, in the whole view and once zoomed into a box */

enum {
    MAX_NODES_WITH_CORES = 128, /* in one view; with more, each node is a usage bar */
    MAX_NODES_SHOWN = 12000     /* with more, each box of nodes is a usage bar */
};

/* The depth that a user has chosen for the items of each level; 0 where there is no choice. */
struct detail {
    int max_level[LML_LEVELS + 1];
};

enum {
    CHOICES_DIFFER = -1
};

/* The kinds of element that a level of a scheme has. */
enum {
    LEVEL_SWITCH = 1,
    LEVEL_GROUP = 2,
    LEVEL_NODE = 4,
    LEVEL_CORE = 8, /* or GPU */
    LEVEL_FOREIGN = 16
};

/* PTP applies a user's choice to a whole level. So if the elements of a level differ, the user has
 * not chosen, and the values are our defaults. */
static void add_choices(struct detail *detail, const struct view_element *element, int level)
{
    int64_t max_level = text_number(view_attribute(element, "maxlevel"));
    int *chosen = &detail->max_level[level];

    if (max_level >= 1 && max_level <= LML_LEVELS)
        *chosen = *chosen == 0 || *chosen == max_level ? (int)max_level : CHOICES_DIFFER;
    for (int i = 0; i < element->children.n; i++)
        add_choices(detail, &element->children.v[i], level + 1);
}

/* The choices in an element of this level, and in the elements below it. */
static struct detail detail_of_layout(const struct view_element *element, int level)
{
    struct detail detail = { 0 };

    add_choices(&detail, element, level);
    return detail;
}

/* The elements that we write have a map of names; those of PTP's Perl server have a mask. */
static unsigned kind_of_hint(const struct schemehint *hint)
{
    if (text_equal(hint->tagname, "core") || text_equal(hint->tagname, "gpu"))
        return LEVEL_CORE;
    if (hint->map.n == 0)
        return LEVEL_FOREIGN;
    if (text_equal(hint->tagname, "switch"))
        return LEVEL_SWITCH;
    if (text_equal(hint->tagname, "group"))
        return LEVEL_GROUP;
    return text_equal(hint->tagname, "node") ? LEVEL_NODE : LEVEL_FOREIGN;
}

/* In both of the next functions, kinds starts at the level of the children. */
static void add_hinted_kinds(unsigned *kinds, const struct schemehint *hint)
{
    for (int i = 0; i < hint->children.n; i++) {
        kinds[0] |= kind_of_hint(&hint->children.v[i]);
        add_hinted_kinds(kinds + 1, &hint->children.v[i]);
    }
}

static void add_kinds(unsigned *kinds, const struct scheme_item *item)
{
    if (item->node)
        kinds[0] |= LEVEL_CORE;
    for (int i = 0; i < item->children.n; i++) {
        const struct scheme_item *child = &item->children.v[i];

        if (child->node)
            kinds[0] |= LEVEL_NODE;
        else
            kinds[0] |= child->kind == ITEM_GROUP ? LEVEL_GROUP : LEVEL_SWITCH;
        add_kinds(kinds + 1, child);
    }
}

/* The choices in a request, if they were made for a scheme with the same levels as this scheme. */
static struct detail detail_for_switches(const struct view_display *display,
                                         const struct scheme *scheme)
{
    unsigned then[LML_LEVELS] = { 0 }, now[LML_LEVELS] = { 0 };

    add_hinted_kinds(then, &display->hint);
    add_kinds(now, &scheme->top);
    if (memcmp(then, now, sizeof now) != 0)
        return (struct detail){ 0 };
    return detail_of_layout(&display->layout, 0);
}

/* The deepest level to draw when zoomed into an item on this level. */
static int detail_max_level(const struct detail *chosen, const struct scheme_item *item, int level)
{
    int level_of_nodes = level + item->height;

    if (chosen->max_level[level] > 0)
        return chosen->max_level[level];
    if (item->node_count <= MAX_NODES_WITH_CORES)
        return level_of_nodes + 1;
    return item->node_count <= MAX_NODES_SHOWN ? level_of_nodes : level_of_nodes - 1;
}

/* --- The layout of the boxes that we have made, and of their nodes */

enum {
    MAX_NODES_WITH_GAPS = 2000,
    MAX_NODES_IN_SHARED_ELEMENT = 1024 /* PTP searches the element anew for each node */
};

#define WORTHWHILE_GAIN 1.1 /* in the size of a node */

/* The room that PTP has for an item. Only the proportions matter. */
struct area {
    double width, height;
};

static const struct area whole_view = { 800, 900 }; /* the right half of Eclipse's window */

/* Near the square root of the number of cores, with a liking for rows that come out full. The GPUs
 * then have a row of their own. */
static int cell_columns(const struct scheme_cells *cells)
{
    int columns = 1;

    while (columns * columns < cells->cores)
        columns++;
    for (int wider = columns; wider <= columns + columns / 3; wider++) {
        if (cells->cores % wider == 0)
            return wider;
    }
    return columns;
}

/* The area of each of count items in a grid. PTP gives all the same, whatever they hold. */
static struct area share_of(struct area area, int count, int columns)
{
    int rows = howmany(count, columns);

    return (struct area){ area.width / columns, area.height / rows };
}

/* The side of the largest squares of which count fit into the area. */
static double square_size(struct area area, int count)
{
    double size = 0;

    for (int columns = 1; columns <= count && area.width / columns > size; columns++) {
        struct area share = share_of(area, count, columns);

        size = MAX(size, MIN(share.width, share.height));
    }
    return size;
}

/* Names are wider than they are high, and the view is seldom wide. So a box of boxes rounds its
 * columns down. */
static int square_columns(const struct scheme_item *box)
{
    int spare_rows = box->height > 1 && box->children.n > 2 ? 1 : 0;
    int columns = 1;

    while (columns * (columns + spare_rows) < box->children.n)
        columns++;
    return columns;
}

/* A square grid looks best once the user has zoomed into the box. Another grid is taken if it
 * leaves clearly more room for each node of the box's fullest child. So three groups of 8, 12 and
 * 40 nodes lie in three wide rows, and not in three of four quarters. */
static int box_columns(const struct scheme_item *box, struct area area)
{
    int count = box->children.n;
    int best_columns = square_columns(box);
    int most_nodes = 1;
    double size_to_beat;

    for (int i = 0; i < count; i++)
        most_nodes = MAX(most_nodes, box->children.v[i].node_count);
    size_to_beat = WORTHWHILE_GAIN * square_size(share_of(area, count, best_columns), most_nodes);
    for (int columns = 1; columns <= count; columns++) {
        double size = square_size(share_of(area, count, columns), most_nodes);

        if (size > size_to_beat) {
            size_to_beat = size;
            best_columns = columns;
        }
    }
    return best_columns;
}

/* How many columns suit the children or the cells of an item. */
static int columns_of(const struct scheme_item *item)
{
    return item->children.n > 0 ? square_columns(item) : cell_columns(&item->cells);
}

static const char *title_colour(const struct scheme_item *item)
{
    if (item->height == 0)
        return "#E8E8E8";
    if (item->kind == ITEM_GROUP || item->kind == ITEM_OTHERS)
        return "#DCE2E8";
    return item->height > 1 ? "#92B4DA" : "#C4D7EC";
}

/* Write the attributes of an item that shows its name. */
static void write_title(struct document *doc, const struct scheme_item *item)
{
    xmlout_constants(doc->out, " showtitle=\"true\" showfulltitle=\"false\"");
    xmlout_text(doc->out, "titlebackground", title_colour(item));
    xmlout_text(doc->out, "background", item->height == 0 ? "#C8C8C8" : "#D9DEE3");
}

static bool is_small_cluster(const struct document *doc)
{
    return doc->snap->nodes.n <= MAX_NODES_WITH_CORES;
}

/* A faulty node that is full has no cell left to show its state, so the node gets a frame. Returns
 * NODE_UP for a node that gets none. */
static enum node_condition frame_of(const struct scheme_item *item)
{
    return problems_has_outage(item->node) ? item->node->condition : NODE_UP;
}

/* A GPU has a dark frame, and shows its name once its node fills the view. */
static void write_cell_looks(struct document *doc, const struct scheme_cells *cells, int level)
{
    document_start_range(doc, level, 0, cells->cores - 1);
    xmlout_constants(doc->out, " border=\"0\" mouseborder=\"1\"");
    document_end_level(doc, level);
    if (cells->gpus == 0)
        return;
    document_start_range(doc, level, cells->cores, cells->cores + cells->gpus - 1);
    xmlout_constants(doc->out,
                     " border=\"2\" mouseborder=\"3\" showtitle=\"true\" showfulltitle=\"false\"");
    document_end_level(doc, level);
}

static bool look_alike(const struct scheme_item *a, const struct scheme_item *b)
{
    return a->cells.cores == b->cells.cores && a->cells.gpus == b->cells.gpus &&
           frame_of(a) == frame_of(b);
}

/* The element for the nodes from first to last, which look alike. */
static void write_node_run(struct document *doc, const struct scheme_item *first,
                           const struct scheme_item *last, int level, const struct detail *chosen)
{
    document_start_range(doc, level, first->index, last->index);
    xmlout_number(doc->out, "cols", columns_of(first));
    xmlout_number(doc->out, "maxlevel", detail_max_level(chosen, first, level));
    write_title(doc, first);
    if (frame_of(first) == NODE_UP) {
        xmlout_number(doc->out, "border", 0);
    } else {
        xmlout_number(doc->out, "border", is_small_cluster(doc) ? 2 : 1);
        xmlout_text(doc->out, "bordercolor", colour_of_condition(frame_of(first)));
    }
    write_cell_looks(doc, &first->cells, level + 1);
    document_end_level(doc, level);
}

/* Write the nodes of some leaves. The nodes' indices ascend from one leaf to the next. */
static void write_nodes(struct document *doc, const struct scheme_item *leaves, int leaf_count,
                        int level, const struct detail *chosen)
{
    const struct scheme_item *first = leaves->children.v, *last = first;

    for (int leaf = 0; leaf < leaf_count; leaf++) {
        for (int i = 0; i < leaves[leaf].children.n; i++) {
            const struct scheme_item *node = &leaves[leaf].children.v[i];

            if (!look_alike(node, first)) {
                write_node_run(doc, first, last, level, chosen);
                first = node;
            }
            last = node;
        }
    }
    write_node_run(doc, first, last, level, chosen);
}

/* Gaps that set off sixty nodes would leave no room for ten thousand. */
static int gap_in(const struct document *doc, const struct scheme_item *box)
{
    int between_nodes = doc->snap->nodes.n <= MAX_NODES_WITH_GAPS ? 1 : 0;

    if (is_small_cluster(doc))
        return 3;
    return box->height > 1 ? between_nodes + 1 : between_nodes;
}

static bool has_border(const struct document *doc, const struct scheme_item *box)
{
    if (box->height > 1)
        return is_small_cluster(doc);
    return doc->snap->nodes.n <= MAX_NODES_SHOWN;
}

/* How many consecutive boxes, from the first on, can share an element. Only leaves can share one,
 * as they have too few nodes to differ in their level of detail. */
static int count_alike(const struct scheme_item *boxes, int available, struct area area)
{
    int nodes = boxes->node_count;
    int count = 1;

    for (; count < available && boxes->height == 1; count++) {
        const struct scheme_item *next = &boxes[count];

        nodes += next->node_count;
        if (next->height != 1 || next->kind != boxes->kind || nodes > MAX_NODES_IN_SHARED_ELEMENT)
            break;
        if (next->children.n != boxes->children.n &&
            box_columns(next, area) != box_columns(boxes, area))
            break;
    }
    return count;
}

static void write_grid(struct document *doc, int columns, int gap, int max_level)
{
    xmlout_number(doc->out, "cols", columns);
    xmlout_number(doc->out, "maxlevel", max_level);
    xmlout_number(doc->out, "hgap", gap);
    xmlout_number(doc->out, "vgap", gap);
}

static void write_box_run(struct document *doc, const struct scheme_item *boxes, int count,
                          struct area area, int level, const struct detail *chosen);

/* Write the children of a run of boxes. area and level are those of a child. */
static void write_contents(struct document *doc, const struct scheme_item *boxes, int count,
                           struct area area, int level, const struct detail *chosen)
{
    const struct scheme_items *children = &boxes->children;

    if (boxes->height == 1) {
        write_nodes(doc, boxes, count, level, chosen);
        return;
    }
    for (int first = 0; first < children->n;) {
        int alike = count_alike(&children->v[first], children->n - first, area);

        write_box_run(doc, &children->v[first], alike, area, level, chosen);
        first += alike;
    }
}

static void write_box_run(struct document *doc, const struct scheme_item *boxes, int count,
                          struct area area, int level, const struct detail *chosen)
{
    int columns = box_columns(boxes, area);

    document_start_range(doc, level, boxes[0].index, boxes[count - 1].index);
    write_grid(doc, columns, gap_in(doc, boxes), detail_max_level(chosen, boxes, level));
    write_title(doc, boxes);
    xmlout_constants(doc->out,
                     has_border(doc, boxes) ? " bordercolor=\"#445566\"" : " border=\"0\"");
    write_contents(doc, boxes, count, share_of(area, boxes->children.n, columns), level + 1,
                   chosen);
    document_end_level(doc, level);
}

static void write_switch_layout(struct document *doc)
{
    const struct scheme_item *top = &doc->scheme->top;
    struct detail chosen = detail_for_switches(&doc->view->display, doc->scheme);
    int columns = box_columns(top, whole_view);

    xmlout_constants(doc->out, " id=\"" LAYOUT_ID_SWITCHES "\" gid=\"" DISPLAY_ID "\"");
    document_start_level(doc, 0);
    write_grid(doc, columns, gap_in(doc, top) + 2, detail_max_level(&chosen, top, 0));
    xmlout_number(doc->out, "border", 0);
    write_contents(doc, top, 1, share_of(whole_view, top->children.n, columns), 1, &chosen);
    document_end_level(doc, 0);
}

/* --- The layout of a site's scheme: the site's own, and what PTP needs beside it */

/* All that a site's scheme has on one level. */
struct level {
    int first_index, last_index;
    const struct scheme_item *widest; /* the item with the most columns; NULL on a level of cells */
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

/* levels starts at the level of the item's children or cells. */
static void collect_levels(struct level *levels, const struct scheme_item *item)
{
    const struct scheme_cells *cells = &item->cells;

    if (item->children.n == 0)
        add_indices(levels, cells->first_index,
                    cells->first_index + cells->cores + cells->gpus - 1);
    for (int i = 0; i < item->children.n; i++) {
        const struct scheme_item *child = &item->children.v[i];

        if (child->kind == ITEM_OTHERS)
            continue;
        add_indices(levels, child->index, child->index);
        if (!levels->widest || columns_of(child) > columns_of(levels->widest))
            levels->widest = child;
        collect_levels(levels + 1, child);
    }
}

/* For a site that gives no layout for its levels: write an element for each level, with titles to
 * zoom by. PTP will send these elements back as the site's own, so they must not depend on the
 * state of a node. */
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
            xmlout_number(doc->out, "cols", columns_of(level->widest));
            write_title(doc, level->widest);
        }
    }
    for (; depth > 0; depth--)
        document_end_level(doc, depth);
}

static void start_top(struct document *doc, const struct view_element *layout)
{
    const struct detail no_choice = { 0 };
    const struct scheme_item *top = &doc->scheme->top;

    document_start_level(doc, 0);
    write_attributes(doc, &layout->attributes);
    if (!view_attribute(layout, "cols"))
        xmlout_number(doc->out, "cols", columns_of(top));
    if (!view_attribute(layout, "maxlevel"))
        xmlout_number(doc->out, "maxlevel", detail_max_level(&no_choice, top, 0));
    write_images(doc, layout);
}

static void write_site_layout(struct document *doc)
{
    const struct view_display *asked = &doc->view->display;
    const struct scheme_item *others = scheme_site_others(doc->scheme);

    xmlout_text(doc->out, "id", LAYOUT_ID_SITE);
    xmlout_text(doc->out, "gid", document_display_id(doc));
    start_top(doc, &asked->layout);
    if (others) { /* first, since PTP takes the first element whose range has the index */
        struct detail chosen = detail_of_layout(&asked->layout_of_others, 1);

        write_box_run(doc, others, 1, whole_view, 1, &chosen);
    }
    if (asked->layout.children.n > 0)
        repeat_children(doc, &asked->layout, 1);
    else
        write_default_levels(doc);
    document_end_level(doc, 0);
}

void layout_write(struct document *doc)
{
    xmlout_start(doc->out, "nodedisplaylayout");
    if (doc->view->site_scheme)
        write_site_layout(doc);
    else
        write_switch_layout(doc);
    xmlout_end(doc->out, "nodedisplaylayout");
}
