/* SPDX-License-Identifier: GPL-2.0-or-later */
/* No element of a layout inherits anything, so each says it all. Neighbours that look alike share
 * one.
 *
 * What PTP does not draw down to its cores is a usage bar, in which each job has a black frame as
 * wide as the border. A few pixels have room for nothing else, so most borders are 0. */
#include "write/lml/layout.h"

#include "write/lml/colour.h"

enum {
    MAX_NODES_WITH_GAPS = 2000,
    MAX_NODES_IN_SHARED_ELEMENT = 1024 /* PTP searches its children anew for each of them */
};

static int cell_count(const struct place *place)
{
    return place->cells.cores + place->cells.gpus;
}

/* Near the square root, with a liking for rows that come out full. */
static int cell_columns(int count)
{
    int columns = 1;

    while (columns * columns < count)
        columns++;
    for (int wider = columns; wider <= columns + columns / 3; wider++) {
        if (count % wider == 0)
            return wider;
    }
    return columns;
}

/* Names are wider than they are high, and the view is seldom wide: boxes of boxes round down. */
static int box_columns(const struct place *box)
{
    int spare_rows = box->height > 1 && box->children.n > 2 ? 1 : 0;
    int columns = 1;

    while (columns * (columns + spare_rows) < box->children.n)
        columns++;
    return columns;
}

int layout_columns(const struct place *place)
{
    return place->children.n > 0 ? box_columns(place) : cell_columns(cell_count(place));
}

static const char *title_colour(const struct place *place)
{
    if (place->height == 0)
        return "#E8E8E8";
    if (place->kind == PLACE_GROUP || place->kind == PLACE_OTHERS)
        return "#DCE2E8";
    return place->height > 1 ? "#92B4DA" : "#C4D7EC";
}

void layout_write_title(struct document *doc, const struct place *place)
{
    xmlout_constants(doc->out, " showtitle=\"true\" showfulltitle=\"false\"");
    xmlout_text(doc->out, "titlebackground", title_colour(place));
    xmlout_text(doc->out, "background", place->height == 0 ? "#C8C8C8" : "#D9DEE3");
}

static bool is_small_cluster(const struct document *doc)
{
    return doc->snap->nodes.n <= DETAIL_MAX_NODES_WITH_CORES;
}

/* A faulty node that is full has no cell left to show its condition, so it gets a frame. The others
 * count as up here. */
static enum node_condition frame_of(const struct place *place)
{
    enum node_condition condition = place->node->condition;
    bool is_faulty =
        condition == NODE_DOWN || condition == NODE_DRAINED || condition == NODE_DRAINING;

    return is_faulty ? condition : NODE_UP;
}

/* The element for the nodes from first to last, which look alike. */
static void write_node_run(struct document *doc, const struct place *first,
                           const struct place *last, int level, const struct detail *chosen)
{
    document_start_range(doc, level, first->index, last->index);
    xmlout_number(doc->out, "cols", layout_columns(first));
    xmlout_number(doc->out, "maxlevel", detail_max_level(chosen, first, level));
    layout_write_title(doc, first);
    if (frame_of(first) == NODE_UP) {
        xmlout_number(doc->out, "border", 0);
    } else {
        xmlout_number(doc->out, "border", is_small_cluster(doc) ? 2 : 1);
        xmlout_text(doc->out, "bordercolor", colour_of_condition(frame_of(first)));
    }
    document_start_range(doc, level + 1, 0, cell_count(first) - 1);
    xmlout_constants(doc->out, " border=\"0\" mouseborder=\"1\"");
    document_end_level(doc, level + 1);
    document_end_level(doc, level);
}

/* The nodes of some leaves. Their indices ascend from one leaf to the next. */
static void write_nodes(struct document *doc, const struct place *leaves, int leaf_count, int level,
                        const struct detail *chosen)
{
    const struct place *first = leaves->children.v, *last = first;

    for (int leaf = 0; leaf < leaf_count; leaf++) {
        for (int i = 0; i < leaves[leaf].children.n; i++) {
            const struct place *node = &leaves[leaf].children.v[i];

            if (cell_count(node) != cell_count(first) || frame_of(node) != frame_of(first)) {
                write_node_run(doc, first, last, level, chosen);
                first = node;
            }
            last = node;
        }
    }
    write_node_run(doc, first, last, level, chosen);
}

/* Gaps that set off sixty nodes would leave no room for ten thousand. */
static int gap_in(const struct document *doc, const struct place *box)
{
    int between_nodes = doc->snap->nodes.n <= MAX_NODES_WITH_GAPS ? 1 : 0;

    if (is_small_cluster(doc))
        return 3;
    return box->height > 1 ? between_nodes + 1 : between_nodes;
}

static bool has_border(const struct document *doc, const struct place *box)
{
    if (box->height > 1)
        return is_small_cluster(doc);
    return doc->snap->nodes.n <= DETAIL_MAX_NODES_SHOWN;
}

/* How many of so many boxes, from the first on, can share an element. Only leaves can: they have
 * too few nodes to differ in their level of detail. */
static int count_alike(const struct place *boxes, int available)
{
    int nodes = boxes->node_count;
    int count = 1;

    for (; count < available && boxes->height == 1; count++) {
        const struct place *next = &boxes[count];

        nodes += next->node_count;
        if (next->height != 1 || next->kind != boxes->kind || nodes > MAX_NODES_IN_SHARED_ELEMENT)
            break;
        if (box_columns(next) != box_columns(boxes))
            break;
    }
    return count;
}

static void write_grid(struct document *doc, const struct place *box, int gap, int max_level)
{
    xmlout_number(doc->out, "cols", box_columns(box));
    xmlout_number(doc->out, "maxlevel", max_level);
    xmlout_number(doc->out, "hgap", gap);
    xmlout_number(doc->out, "vgap", gap);
}

static void write_box_run(struct document *doc, const struct place *boxes, int count, int level,
                          const struct detail *chosen);

/* The children, which are on this level, of a run of boxes. */
static void write_contents(struct document *doc, const struct place *boxes, int count, int level,
                           const struct detail *chosen)
{
    const struct places *children = &boxes->children;

    if (boxes->height == 1) {
        write_nodes(doc, boxes, count, level, chosen);
        return;
    }
    for (int first = 0; first < children->n;) {
        int alike = count_alike(&children->v[first], children->n - first);

        write_box_run(doc, &children->v[first], alike, level, chosen);
        first += alike;
    }
}

static void write_box_run(struct document *doc, const struct place *boxes, int count, int level,
                          const struct detail *chosen)
{
    document_start_range(doc, level, boxes[0].index, boxes[count - 1].index);
    write_grid(doc, boxes, gap_in(doc, boxes), detail_max_level(chosen, boxes, level));
    layout_write_title(doc, boxes);
    xmlout_constants(doc->out,
                     has_border(doc, boxes) ? " bordercolor=\"#445566\"" : " border=\"0\"");
    write_contents(doc, boxes, count, level + 1, chosen);
    document_end_level(doc, level);
}

void layout_write_box(struct document *doc, const struct place *box, const struct detail *chosen)
{
    write_box_run(doc, box, 1, 1, chosen);
}

void layout_write(struct document *doc)
{
    const struct place *top = &doc->scheme->top;
    struct detail chosen = detail_for_switches(&doc->view->display, doc->scheme);

    xmlout_start(doc->out, "nodedisplaylayout");
    xmlout_constants(doc->out, " id=\"" LAYOUT_ID_SWITCHES "\" gid=\"" DISPLAY_ID "\"");
    document_start_level(doc, 0);
    write_grid(doc, top, gap_in(doc, top) + 2, detail_max_level(&chosen, top, 0));
    xmlout_number(doc->out, "border", 0);
    write_contents(doc, top, 1, 1, &chosen);
    document_end_level(doc, 0);
    xmlout_end(doc->out, "nodedisplaylayout");
}
