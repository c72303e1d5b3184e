/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <nodedisplay>: <scheme> gives the tree and its names, and <data> gives the colours. */
#include "write/lml/document.h"

#include <string.h>

#include "analyse/layout/core_map.h"
#include "util/text.h"

/* --- <scheme>: one element stands for a run of siblings that differ only in their names */

#define CORE_MASK "-c%02d"

enum {
    MAX_MAP_NAMES = 64 /* PTP splits a map again for every name in it */
};

/* What an item is called in the scheme: "switch", "node", a site's word, or NULL. */
static const char *tagname_of(const struct scheme_item *item)
{
    switch (item->kind) {
    case ITEM_SWITCH:
        return "switch";
    case ITEM_NAMED_BOX:
        return "box";
    case ITEM_GROUP:
        return "group";
    case ITEM_OTHERS:
        return TAGNAME_OTHERS;
    case ITEM_SITE_BOX:
        return item->tagname;
    default:
        return text_or(item->tagname, "node");
    }
}

static bool have_same_cells(const struct scheme_cells *a, const struct scheme_cells *b)
{
    if (a->cores != b->cores || a->gpus != b->gpus || a->first_index != b->first_index)
        return false;
    return text_equal(text_or(a->mask, CORE_MASK), text_or(b->mask, CORE_MASK));
}

/* Whether two items differ in no more than their own index and name. */
static bool are_alike(const struct scheme_item *a, const struct scheme_item *b)
{
    if (!text_equal(tagname_of(a), tagname_of(b)))
        return false;
    if (!text_equal(a->mask, b->mask) || !have_same_cells(&a->cells, &b->cells))
        return false;
    if (a->children.n != b->children.n)
        return false;
    for (int i = 0; i < a->children.n; i++) {
        const struct scheme_item *x = &a->children.v[i], *y = &b->children.v[i];

        if (x->index != y->index || !text_equal(x->name, y->name) || !are_alike(x, y))
            return false;
    }
    return true;
}

/* PTP could not zoom to n100 in a map that also has n1. */
static bool clashes_in_map(const struct scheme_item *run, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (text_after(name, run[i].name) || text_after(run[i].name, name))
            return true;
    }
    return false;
}

/* How many consecutive items, from the first on, one element can stand for. */
static int run_length(const struct scheme_item *items, int available)
{
    bool may_clash = false; /* host names of one length do not clash */
    int count = 1;

    for (; count < available; count++) {
        const struct scheme_item *next = &items[count];

        if (next->index != items->index + count || !are_alike(items, next))
            break;
        if (next->mask)
            continue;
        if (!next->node || !items->node || strlen(next->name) != strlen(items->name))
            may_clash = true;
        if (count == MAX_MAP_NAMES || (may_clash && clashes_in_map(items, count, next->name)))
            break;
    }
    return count;
}

/* A map has no way to hold a comma. PTP joins the names of the levels with nothing between, and
 * parses the result to zoom; so the names of our boxes end in a slash. */
static void add_to_map(struct strbuf *map, const struct scheme_item *item)
{
    bool is_our_box = item->children.n > 0 && item->kind != ITEM_SITE_BOX;
    size_t start = map->len;

    strbuf_puts(map, item->name);
    for (char *comma = strchr(map->data + start, ','); comma; comma = strchr(comma, ','))
        *comma = ';';
    if (is_our_box)
        strbuf_putc(map, '/');
}

static void write_names(struct document *doc, const struct scheme_item *run, int count)
{
    if (run->mask) {
        xmlout_text(doc->out, "mask", run->mask);
        return;
    }
    strbuf_truncate(&doc->value, 0);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            strbuf_putc(&doc->value, ',');
        add_to_map(&doc->value, &run[i]);
    }
    xmlout_text(doc->out, "map", strbuf_str(&doc->value));
}

static void write_gpus(struct document *doc, const struct scheme_cells *cells, int level)
{
    int offset = cells->first_index + cells->cores;
    int digits = cells->gpus > 10 ? 2 : 1;

    for (int first = 0; first < cells->gpus; first += MAX_MAP_NAMES) {
        int end = MIN(first + MAX_MAP_NAMES, cells->gpus);

        strbuf_truncate(&doc->value, 0);
        for (int gpu = first; gpu < end; gpu++) {
            strbuf_separate(&doc->value, ",");
            strbuf_puts(&doc->value, "-gpu");
            strbuf_number(&doc->value, (uint64_t)gpu, digits);
        }
        document_start_range(doc, level, offset + first, offset + end - 1);
        xmlout_text(doc->out, "tagname", "gpu");
        xmlout_text(doc->out, "map", doc->value.data);
        document_end_level(doc, level);
    }
}

/* PTP formats the name of each core of each usage bar, and never shows that name. A map that
 * has run out of names costs PTP far less than a mask. A site's scheme must come back unchanged. */
static void write_cells(struct document *doc, const struct scheme_cells *cells, int level)
{
    document_start_range(doc, level, cells->first_index, cells->first_index + cells->cores - 1);
    xmlout_text(doc->out, "tagname", "core");
    if (doc->is_brief && !doc->view->site_scheme)
        xmlout_text(doc->out, "map", "-c00");
    else
        xmlout_text(doc->out, "mask", text_or(cells->mask, CORE_MASK));
    document_end_level(doc, level);
    write_gpus(doc, cells, level);
}

static void write_scheme_items(struct document *doc, const struct scheme_items *items, int level)
{
    for (int first = 0; first < items->n;) {
        const struct scheme_item *run = &items->v[first];
        const char *tagname = tagname_of(run);
        int count = run_length(run, items->n - first);

        document_start_range(doc, level, run->index, run->index + count - 1);
        if (tagname)
            xmlout_text(doc->out, "tagname", tagname);
        write_names(doc, run, count);
        if (run->children.n > 0)
            write_scheme_items(doc, &run->children, level + 1);
        else
            write_cells(doc, &run->cells, level + 1);
        document_end_level(doc, level);
        first += count;
    }
}

/* --- <data>: an item with no entry has the colour of its box. PTP ignores an entry's name,
 * description and status; a snapshot has them so that a stylesheet need not expand the scheme. */

static bool is_annotated(const struct document *doc)
{
    return doc->purpose != LML_ANSWER;
}

static const char *oid_of_holder(struct document *doc, int holder)
{
    if (holder == HELD_BY_NOBODY)
        return OID_IDLE;
    if (holder < 0)
        return oid_of_unshown_holder(holder);
    return document_record_oid(doc, KIND_JOB, &doc->snap->jobs.v[holder]);
}

/* Spare cells that are all in one part need no runs, as they inherit from the node's entry. */
static void map_cells(struct core_map *core_map, const struct document *doc,
                      const struct node *node)
{
    struct amounts amounts[RESOURCE_KIND_COUNT];

    if (!node_info_spare(doc, node)->has_other_parts) {
        core_map_fill(core_map, node, NULL);
        return;
    }
    usage_amounts_of_node(doc->snap, node, amounts);
    core_map_fill(core_map, node, amounts);
}

static bool is_fully_mapped(const struct core_map *core_map, const struct scheme_cells *cells)
{
    int mapped = 0;

    for (int i = 0; i < core_map->runs.n; i++)
        mapped += core_map->runs.v[i].last - core_map->runs.v[i].first + 1;
    return mapped > 0 && mapped == cells->cores + cells->gpus;
}

/* The holder whose cells inherit from the node's entry. In an answer that is the first job of a
 * full node: PTP walks through all cells of each node whose entry has ranges. */
static int inheriting_holder(const struct document *doc, const struct scheme_item *item,
                             const struct core_map *core_map)
{
    enum amount_part part = node_info_spare(doc, item->node)->part;

    if (node_info_has_hidden_cells(doc, item->node))
        return HELD_BY_HIDDEN;
    if (part == PART_STRANDED)
        return CELL_STRANDED;
    if (part == PART_UNKNOWN)
        return CELL_UNKNOWN;
    if (is_annotated(doc) || item->node->condition != NODE_UP || part != PART_USED)
        return HELD_BY_NOBODY;
    return is_fully_mapped(core_map, &item->cells) ? core_map->runs.v[0].holder : HELD_BY_NOBODY;
}

static void write_cell_run(struct document *doc, const struct cell_run *run, int offset, int level)
{
    document_start_range(doc, level, offset + run->first, offset + run->last);
    xmlout_text(doc->out, "oid", oid_of_holder(doc, run->holder));
    if (is_annotated(doc))
        xmlout_text(doc->out, "status", run->kind == RESOURCE_GPU ? "gpu" : "cpu");
    document_end_level(doc, level);
}

static void write_node(struct document *doc, const struct scheme_item *item, int level,
                       struct core_map *core_map)
{
    const struct node *node = item->node;
    const struct node *shown = node_info_shown_for(doc, node);
    bool needs_entry = is_annotated(doc) || level == 1; /* else PTP draws nothing */
    int heir;

    map_cells(core_map, doc, node);
    if (!shown && core_map->runs.n == 0 && !needs_entry)
        return;
    heir = inheriting_holder(doc, item, core_map);
    document_start_range(doc, level, item->index, item->index);
    xmlout_text(doc->out, "oid",
                shown ? document_record_oid(doc, KIND_NODE, shown) : oid_of_holder(doc, heir));
    if (is_annotated(doc)) {
        xmlout_text(doc->out, "name", document_record_oid(doc, KIND_NODE, node));
        xmlout_number(doc->out, "description", item->cells.cores);
        xmlout_text(doc->out, "status", node_condition_name(node->condition));
        xmlout_body(doc->out); /* so that a job's start or end changes only the job's lines */
    }
    for (int i = 0; i < core_map->runs.n; i++) {
        if (core_map->runs.v[i].holder != heir)
            write_cell_run(doc, &core_map->runs.v[i], item->cells.first_index, level + 1);
    }
    document_end_level(doc, level);
}

/* Write one entry for the leading items that have no nodes. Returns the number of those items. */
static int write_vacancies(struct document *doc, const struct scheme_item *items, int available,
                           int level)
{
    int count = 1;

    while (count < available && items[count].node_count == 0 &&
           items[count].index == items->index + count)
        count++;
    document_start_range(doc, level, items->index, items->index + count - 1);
    xmlout_text(doc->out, "oid", OID_VACANT);
    document_end_level(doc, level);
    return count;
}

static void write_data_items(struct document *doc, const struct scheme_items *items, int level,
                             struct core_map *core_map);

static void write_box(struct document *doc, const struct scheme_item *box, int level,
                      struct core_map *core_map)
{
    document_start_range(doc, level, box->index, box->index);
    xmlout_text(doc->out, "oid", OID_IDLE);
    if (is_annotated(doc)) {
        xmlout_text(doc->out, "description", box->name);
        xmlout_text(doc->out, "status", tagname_of(box));
    }
    write_data_items(doc, &box->children, level + 1, core_map);
    document_end_level(doc, level);
}

static void write_data_items(struct document *doc, const struct scheme_items *items, int level,
                             struct core_map *core_map)
{
    for (int next = 0; next < items->n;) {
        const struct scheme_item *item = &items->v[next];

        if (item->node_count == 0) {
            next += write_vacancies(doc, item, items->n - next, level);
            continue;
        }
        if (item->node)
            write_node(doc, item, level, core_map);
        else
            write_box(doc, item, level, core_map);
        next++;
    }
}

void nodedisplay_write(struct document *doc)
{
    const struct scheme_item *top = &doc->scheme->top;
    struct core_map core_map = { 0 };

    xmlout_start(doc->out, "nodedisplay");
    xmlout_text(doc->out, "id", document_display_id(doc));
    xmlout_text(doc->out, "title", snapshot_title(doc->snap));
    if (top->name && is_annotated(doc))
        xmlout_text(doc->out, "description", top->name);
    xmlout_start(doc->out, "scheme");
    write_scheme_items(doc, &top->children, 1);
    xmlout_end(doc->out, "scheme");
    xmlout_start(doc->out, "data");
    write_data_items(doc, &top->children, 1, &core_map);
    xmlout_end(doc->out, "data");
    xmlout_end(doc->out, "nodedisplay");
    core_map_release(&core_map);
}
