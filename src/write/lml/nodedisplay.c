/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The index of a node is its display index, and that of a box is its first node's. */
#include "write/lml/nodedisplay.h"

#include <string.h>

#include "analyse/layout/core_map.h"
#include "util/text.h"

enum {
    MAX_MAP_NAMES = 64 /* PTP splits a map again for every name in it */
};

static void start_range(struct document *doc, int level, int64_t first, int64_t last)
{
    xmlout_start(doc->out, document_level(level));
    xmlout_number(doc->out, "min", first);
    xmlout_number(doc->out, "max", last);
}

/* Whether the node at index next can join the map that starts at first. PTP could not zoom to
 * n100 in a map that also has n1. */
static bool joins_map(const struct document *doc, int first, int next)
{
    const struct node *node = document_node_at(doc, next), *head = document_node_at(doc, first);

    if (next - first == MAX_MAP_NAMES ||
        node_total(node, RESOURCE_CPU) != node_total(head, RESOURCE_CPU) ||
        node_total(node, RESOURCE_GPU) != node_total(head, RESOURCE_GPU))
        return false;
    for (int i = first; i < next; i++) {
        const char *name = document_node_at(doc, i)->name;

        if (text_after(node->name, name) || text_after(name, node->name))
            return false;
    }
    return true;
}

static void write_scheme_cells(struct document *doc, const struct node *node, int level)
{
    start_range(doc, level, 0, node_total(node, RESOURCE_CPU) - 1);
    xmlout_constants(doc->out, " tagname=\"core\" mask=\"-c%02d\"");
    xmlout_end(doc->out, document_level(level));
    for (int first = 0; first < node_total(node, RESOURCE_GPU); first += MAX_MAP_NAMES) {
        int end = node_total(node, RESOURCE_GPU) - first < MAX_MAP_NAMES
                      ? (int)node_total(node, RESOURCE_GPU)
                      : first + MAX_MAP_NAMES;

        strbuf_truncate(&doc->value, 0);
        for (int gpu = first; gpu < end; gpu++) {
            strbuf_separate(&doc->value, ",");
            strbuf_puts(&doc->value, "-gpu");
            strbuf_number(&doc->value, (uint64_t)gpu, node_total(node, RESOURCE_GPU) > 10 ? 2 : 1);
        }
        start_range(doc, level, node_total(node, RESOURCE_CPU) + first,
                    node_total(node, RESOURCE_CPU) + end - 1);
        xmlout_text(doc->out, "tagname", "gpu");
        xmlout_text(doc->out, "map", doc->value.data);
        xmlout_end(doc->out, document_level(level));
    }
}

static void write_scheme_nodes(struct document *doc, const struct box *box, int level)
{
    for (int first = box->first, end = first; first < box->first + box->count; first = end) {
        strbuf_truncate(&doc->value, 0);
        for (; end < box->first + box->count && joins_map(doc, first, end); end++) {
            strbuf_separate(&doc->value, ",");
            strbuf_puts(&doc->value, document_node_at(doc, end)->name);
        }
        start_range(doc, level, first, end - 1);
        xmlout_text(doc->out, "tagname", "node");
        xmlout_text(doc->out, "map", doc->value.data);
        write_scheme_cells(doc, document_node_at(doc, first), level + 1);
        xmlout_end(doc->out, document_level(level));
    }
}

/* PTP joins the names of the levels with nothing between, and parses the result to zoom; hence
 * the slash. A map has no way to hold a comma. */
static const char *map_of(struct document *doc, const struct box *box)
{
    strbuf_truncate(&doc->value, 0);
    strbuf_puts(&doc->value, box->name);
    for (char *comma = doc->value.data; (comma = strchr(comma, ','));)
        *comma = ';';
    strbuf_putc(&doc->value, '/');
    return doc->value.data;
}

/* Write the contents of a box, which are at this level. */
static void write_scheme(struct document *doc, const struct box *box, int level)
{
    if (box->children.n == 0)
        write_scheme_nodes(doc, box, level);
    for (int i = 0; i < box->children.n; i++) {
        const struct box *child = &doc->scheme->boxes.v[box->children.v[i]];

        start_range(doc, level, child->first, child->first);
        xmlout_text(doc->out, "tagname", child->is_group ? "group" : "switch");
        xmlout_text(doc->out, "map", map_of(doc, child));
        write_scheme(doc, child, level + 1);
        xmlout_end(doc->out, document_level(level));
    }
}

/* PTP ignores name, description and status. In a snapshot they spare a stylesheet the scheme. */
static void write_node_data(struct document *doc, int index, int level, struct core_map *core_map)
{
    const struct node *node = document_node_at(doc, index);
    const char *oid = document_oid(doc, record_types[KIND_NODE].oid_prefix, node->name);
    bool annotate = doc->purpose != LML_ANSWER;

    start_range(doc, level, index, index);
    xmlout_text(doc->out, "oid", node->condition == NODE_UP ? OID_IDLE : oid);
    if (annotate) {
        xmlout_text(doc->out, "name", oid);
        xmlout_number(doc->out, "description", node_total(node, RESOURCE_CPU));
        xmlout_text(doc->out, "status", node_condition_name(node->condition));
        xmlout_body(doc->out); /* so that its last job's end changes that job's lines alone */
    }
    core_map_fill(core_map, node);
    for (int i = 0; i < core_map->runs.n; i++) {
        const struct cell_run *run = &core_map->runs.v[i];

        start_range(doc, level + 1, run->first, run->last);
        xmlout_text(doc->out, "oid",
                    run->holder == HELD_BY_HIDDEN
                        ? OID_HIDDEN
                        : document_oid(doc, record_types[KIND_JOB].oid_prefix,
                                       doc->snap->jobs.v[run->holder].id));
        if (annotate)
            xmlout_constants(doc->out,
                             run->kind == RESOURCE_GPU ? " status=\"gpu\"" : " status=\"cpu\"");
        xmlout_end(doc->out, document_level(level + 1));
    }
    xmlout_end(doc->out, document_level(level));
}

static void write_data(struct document *doc, const struct box *box, int level,
                       struct core_map *core_map)
{
    for (int i = 0; box->children.n == 0 && i < box->count; i++)
        write_node_data(doc, box->first + i, level, core_map);
    for (int i = 0; i < box->children.n; i++) {
        const struct box *child = &doc->scheme->boxes.v[box->children.v[i]];

        start_range(doc, level, child->first, child->first);
        xmlout_text(doc->out, "oid", OID_IDLE);
        if (doc->purpose != LML_ANSWER) {
            xmlout_text(doc->out, "description", child->name);
            xmlout_text(doc->out, "status", child->is_group ? "group" : "switch");
        }
        write_data(doc, child, level + 1, core_map);
        xmlout_end(doc->out, document_level(level));
    }
}

void nodedisplay_write(struct document *doc)
{
    const struct box *top = &doc->scheme->boxes.v[doc->scheme->top];
    struct core_map core_map = { 0 };

    xmlout_start(doc->out, "nodedisplay");
    xmlout_text(doc->out, "id", DISPLAY_ID);
    xmlout_text(doc->out, "title", text_or(doc->snap->cluster.name, "cluster"));
    if (top->name && doc->purpose != LML_ANSWER)
        xmlout_text(doc->out, "description", top->name);
    xmlout_start(doc->out, "scheme");
    write_scheme(doc, top, 1);
    xmlout_end(doc->out, "scheme");
    xmlout_start(doc->out, "data");
    write_data(doc, top, 1, &core_map);
    xmlout_end(doc->out, "data");
    xmlout_end(doc->out, "nodedisplay");
    core_map_release(&core_map);
}
