/* SPDX-License-Identifier: GPL-2.0-or-later */
/* No element of a layout inherits anything, so each says it all. */
#include "write/lml/layout.h"

#include <string.h>

#include "write/lml/colour.h"

enum {
    MAX_NODES_WITH_CORES = 128, /* in one view; beyond, nodes are usage bars */
    MAX_NODES_WITH_GAPS = 2000,
    MAX_NODES_SHOWN = 12000 /* beyond, only the boxes that hold them are */
};

#define TITLED " showtitle=\"true\" showfulltitle=\"false\""

static int64_t cell_count(const struct node *node)
{
    return node_total(node, RESOURCE_CPU) +
           (node_total(node, RESOURCE_GPU) > 0 ? node_total(node, RESOURCE_GPU) : 0);
}

/* Near the square root, with a liking for rows that come out full. */
static int64_t cell_columns(int64_t count)
{
    int64_t columns = 1;

    while (columns * columns < count)
        columns++;
    for (int64_t wider = columns; wider <= columns + columns / 3; wider++) {
        if (count % wider == 0)
            return wider;
    }
    return columns;
}

/* Names are wider than they are high, and the view is seldom wide: boxes of boxes round down. */
static int64_t box_columns(const struct box *box)
{
    int64_t count = box->children.n ? box->children.n : box->count, columns = 1;

    while (columns * (columns + (box->children.n > 2)) < count)
        columns++;
    return columns;
}

/* How deep to draw when zoomed into a box at this level. The user's choice counts only if it
 * was made for a scheme with the same levels as this one. */
static int detail_for(const struct document *doc, int level, int nodes, int height)
{
    if (doc->view->detail[level] > 0 &&
        memcmp(doc->view->levels, doc->scheme->levels, sizeof doc->view->levels) == 0)
        return doc->view->detail[level];
    return level + height + (nodes <= MAX_NODES_WITH_CORES) - (nodes > MAX_NODES_SHOWN);
}

/* A node that is full has no cell left to show its condition, so its frame does too. */
static void write_nodes(struct document *doc, const struct box *box, int level)
{
    for (int first = box->first, end = first; first < box->first + box->count; first = end) {
        const struct node *node = document_node_at(doc, first);

        while (end < box->first + box->count &&
               cell_count(document_node_at(doc, end)) == cell_count(node) &&
               document_node_at(doc, end)->condition == node->condition)
            end++;
        xmlout_start(doc->out, document_level(level));
        xmlout_number(doc->out, "min", first);
        xmlout_number(doc->out, "max", end - 1);
        xmlout_number(doc->out, "cols", cell_columns(cell_count(node)));
        xmlout_number(doc->out, "maxlevel", detail_for(doc, level, 1, 0));
        xmlout_constants(doc->out, TITLED " titlebackground=\"#E8E8E8\" background=\"#C8C8C8\"");
        if (node->condition == NODE_UP) {
            xmlout_constants(doc->out, " bordercolor=\"#999999\"");
        } else {
            xmlout_text(doc->out, "bordercolor", colour_of_condition(node->condition));
            xmlout_constants(doc->out, " border=\"2\"");
        }
        xmlout_start(doc->out, document_level(level + 1));
        xmlout_number(doc->out, "min", 0);
        xmlout_number(doc->out, "max", cell_count(node) - 1);
        xmlout_constants(doc->out, " border=\"0\" mouseborder=\"1\"");
        xmlout_end(doc->out, document_level(level + 1));
        xmlout_end(doc->out, document_level(level));
    }
}

static void write_box(struct document *doc, const struct box *box, int level)
{
    /* Gaps that set off sixty nodes would leave no room for ten thousand. */
    int nodes = doc->snap->nodes.n;
    int gap =
        nodes <= MAX_NODES_WITH_CORES ? 3 : (nodes <= MAX_NODES_WITH_GAPS) + (box->height > 1);

    xmlout_start(doc->out, document_level(level));
    if (level > 0) {
        xmlout_number(doc->out, "min", box->first);
        xmlout_number(doc->out, "max", box->first);
    }
    xmlout_number(doc->out, "cols", box_columns(box));
    xmlout_number(doc->out, "maxlevel", detail_for(doc, level, box->count, box->height));
    xmlout_number(doc->out, "hgap", level ? gap : gap + 2);
    xmlout_number(doc->out, "vgap", level ? gap : gap + 2);
    if (level == 0) {
        xmlout_constants(doc->out, " border=\"0\"");
    } else {
        xmlout_constants(doc->out, TITLED " background=\"#F4F6F8\" bordercolor=\"#445566\"");
        xmlout_text(doc->out, "titlebackground",
                    box->is_group     ? "#DCE2E8"
                    : box->height > 1 ? "#92B4DA"
                                      : "#C4D7EC");
    }
    if (box->children.n == 0)
        write_nodes(doc, box, level + 1);
    for (int i = 0; i < box->children.n; i++)
        write_box(doc, &doc->scheme->boxes.v[box->children.v[i]], level + 1);
    xmlout_end(doc->out, document_level(level));
}

void layout_write(struct document *doc)
{
    xmlout_start(doc->out, "nodedisplaylayout");
    xmlout_constants(doc->out, " id=\"nodedisplay\" gid=\"" DISPLAY_ID "\"");
    write_box(doc, &doc->scheme->boxes.v[doc->scheme->top], 0);
    xmlout_end(doc->out, "nodedisplaylayout");
}
