/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/digest_map.h"

#include "analyse/layout/scheme.h"
#include "util/text.h"
#include "write/html/element.h"
#include "write/html/node_facts.h"
#include "write/lml/colour.h"

struct map {
    struct sheet *boxes, *nodes;
    struct shown_node shown; /* the one in hand */
    struct usage total;
};

/* A line of the sheet of boxes. Those come in display order, each before the boxes in it. */
struct box {
    const char *name;
    bool is_switch;
    int depth;
    int node_count; /* in it and below */
};

static void format_name(struct strbuf *out, const void *subject)
{
    const struct box *box = subject;

    strbuf_puts(out, box->name);
}

static void format_kind(struct strbuf *out, const void *subject)
{
    const struct box *box = subject;

    strbuf_puts(out, box->is_switch ? "switch" : "group");
}

static void format_depth(struct strbuf *out, const void *subject)
{
    const struct box *box = subject;

    strbuf_number(out, (uint64_t)box->depth, 0);
}

static void format_node_count(struct strbuf *out, const void *subject)
{
    const struct box *box = subject;

    strbuf_number(out, (uint64_t)box->node_count, 0);
}

static const struct fact box_facts[] = {
    { "name", format_name, .is_plain = true },
    { "kind", format_kind, .is_plain = true },
    { "depth", .format = format_depth },
    { "nodes", .format = format_node_count },
    { 0 },
};

/* For the map without a script: which percents of the node's CPUs have which job's colour. */
static void add_fills(xmlNode *element, const struct shown_node *shown)
{
    int64_t cpus = MAX(node_total(shown->node, RESOURCE_CPU), 1);

    for (int i = 0; i < shown->core_map.runs.n; i++) {
        const struct cell_run *run = &shown->core_map.runs.v[i];
        const struct job *job = shown_node_holder(shown, run);
        struct colour colour = job ? colour_of_job(job->id) : (struct colour){ COLOUR_HIDDEN };
        bool is_held = run->holder >= 0 || run->holder == HELD_BY_HIDDEN;
        int64_t from = INT64_C(100) * run->first / cpus;
        int64_t to = INT64_C(100) * (run->last + 1) / cpus;
        xmlNode *fill;

        if (run->kind != RESOURCE_CPU || !is_held || from == to)
            continue;
        fill = element_add(element, "fill");
        element_set(fill, "colour", colour.text);
        element_set_number(fill, "from", from);
        element_set_number(fill, "to", to);
    }
}

static void add_node(struct map *map, xmlNode *parent, const struct node *node)
{
    struct shown_node *shown = &map->shown;
    xmlNode *element = element_add(parent, "node");
    bool is_up = node->condition == NODE_UP; /* else its state says that the rest is not free */

    shown->node = node;
    shown->usage = usage_of_node(shown->snap, node);
    core_map_fill(&shown->core_map, node, is_up ? shown->usage.amounts : NULL);
    sheet_add(map->nodes, node, shown, element);
    add_fills(element, shown);
    usage_add(&map->total, &shown->usage);
    usage_release(&shown->usage);
}

static void add_item(struct map *map, xmlNode *parent, const struct scheme_item *item, int depth);

static void add_box(struct map *map, xmlNode *parent, const struct scheme_item *item, int depth)
{
    struct box box = {
        .name = item->name,
        .is_switch = item->kind == ITEM_SWITCH && !text_equal(item->name, NO_SWITCH_NAME),
        .depth = depth,
        .node_count = item->node_count,
    };
    xmlNode *element = element_add(parent, "box");
    const struct amounts *cpus = &map->total.amounts[RESOURCE_CPU];
    struct amounts cpus_before = *cpus;

    sheet_add(map->boxes, NULL, &box, element);
    for (int i = 0; i < item->children.n; i++)
        add_item(map, element, &item->children.v[i], depth + 1);
    element_set_number(element, "used", cpus->used - cpus_before.used);
    element_set_number(element, "total", cpus->total - cpus_before.total);
}

static void add_item(struct map *map, xmlNode *parent, const struct scheme_item *item, int depth)
{
    if (item->node)
        add_node(map, parent, item->node);
    else
        add_box(map, parent, item, depth);
}

/* Where one switch is above all others, the scheme has no box for it, and only gives its name to
 * the top. The page gives it a box, which must leave out the nodes on no switch. Those are in the
 * last place. If that is a group, which holds switches too, the page does without the box. */
static void add_top(struct map *map, xmlNode *parent, const struct scheme *scheme,
                    bool has_unconnected)
{
    const struct scheme_items *items = &scheme->top.children;
    struct scheme_item root = scheme->top;

    if (root.name && has_unconnected) {
        const struct scheme_item *last = &items->v[items->n - 1];

        root.children.n--;
        root.node_count -= last->node_count;
        if (last->kind == ITEM_GROUP)
            root.name = NULL;
    }
    if (root.name)
        add_box(map, parent, &root, 0);
    for (int i = root.name ? root.children.n : 0; i < items->n; i++)
        add_item(map, parent, &items->v[i], 0);
}

static void add_total(xmlNode *digest, const char *resource, const struct amounts *amounts)
{
    xmlNode *element = element_add(digest, resource);

    element_set_number(element, "total", amounts->total);
    for (enum amount_part part = 0; part < AMOUNT_PART_COUNT; part++)
        element_set_number(element, amount_part_name(part), amounts_part(amounts, part));
}

void digest_add_map(xmlNode *digest, const struct snapshot *snap, const struct selection *selection)
{
    struct display *display = display_create_shown(snap, selection->has_node);
    struct scheme *scheme = scheme_of_switches(snap, display);
    struct map map = {
        .boxes = sheet_create(snap, KIND_SWITCH, box_facts),
        .nodes = sheet_create(snap, KIND_NODE, node_facts),
        .shown = { .snap = snap, .selection = selection },
    };

    add_top(&map, element_add(digest, "map"), scheme, display->roots.n > 1);
    add_total(digest, "cpus", &map.total.amounts[RESOURCE_CPU]);
    add_total(digest, "gpus", &map.total.amounts[RESOURCE_GPU]);
    add_total(digest, "memory", &map.total.amounts[RESOURCE_MEMORY]);
    sheet_finish(map.boxes, digest, "boxes");
    sheet_finish(map.nodes, digest, "nodes");
    core_map_release(&map.shown.core_map);
    usage_release(&map.total);
    scheme_destroy(scheme);
    display_destroy(display);
}
