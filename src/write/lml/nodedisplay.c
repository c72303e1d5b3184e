/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A place with no entry in <data> has the colour of its box. PTP ignores an entry's name,
 * description and status; in a snapshot they spare a stylesheet the scheme. */
#include "write/lml/nodedisplay.h"

#include "analyse/layout/core_map.h"
#include "util/text.h"
#include "write/lml/nodedisplay_scheme.h"

static bool is_annotated(const struct document *doc)
{
    return doc->purpose != LML_ANSWER;
}

static const char *oid_of_holder(struct document *doc, int holder)
{
    if (holder < 0)
        return oid_of_unshown_holder(holder);
    return document_record_oid(doc, KIND_JOB, &doc->snap->jobs.v[holder]);
}

/* A snapshot maps jobs alone, so that a new one changes no line but its own. A node that is not up
 * says by its colour that the rest of it is not free. */
static void map_cells(struct core_map *core_map, const struct document *doc,
                      const struct node *node)
{
    struct amounts amounts[RESOURCE_KIND_COUNT];

    if (doc->purpose == LML_SNAPSHOT || node->condition != NODE_UP) {
        core_map_fill(core_map, node, NULL);
        return;
    }
    usage_amounts_of_node(doc->snap, node, amounts);
    core_map_fill(core_map, node, amounts);
}

static void write_cell_run(struct document *doc, const struct cell_run *run, int offset, int level)
{
    document_start_range(doc, level, offset + run->first, offset + run->last);
    xmlout_text(doc->out, "oid", oid_of_holder(doc, run->holder));
    if (is_annotated(doc))
        xmlout_text(doc->out, "status", run->kind == RESOURCE_GPU ? "gpu" : "cpu");
    document_end_level(doc, level);
}

static void write_node(struct document *doc, const struct place *place, int level,
                       struct core_map *core_map)
{
    const struct node *node = place->node;
    bool is_up = node->condition == NODE_UP;
    bool needs_entry = is_annotated(doc) || level == 1; /* PTP draws nothing if one is missing */
    const char *oid;

    map_cells(core_map, doc, node);
    if (is_up && core_map->runs.n == 0 && !needs_entry)
        return;
    oid = document_record_oid(doc, KIND_NODE, node);
    document_start_range(doc, level, place->index, place->index);
    xmlout_text(doc->out, "oid", is_up ? OID_IDLE : oid);
    if (is_annotated(doc)) {
        xmlout_text(doc->out, "name", oid);
        xmlout_number(doc->out, "description", place->cells.cores);
        xmlout_text(doc->out, "status", node_condition_name(node->condition));
        xmlout_body(doc->out); /* so that its last job's end changes that job's lines alone */
    }
    for (int i = 0; i < core_map->runs.n; i++)
        write_cell_run(doc, &core_map->runs.v[i], place->cells.first_index, level + 1);
    document_end_level(doc, level);
}

/* Write one entry for the places without nodes that come first. Returns how many those are. */
static int write_vacancies(struct document *doc, const struct place *places, int available,
                           int level)
{
    int count = 1;

    while (count < available && places[count].node_count == 0 &&
           places[count].index == places->index + count)
        count++;
    document_start_range(doc, level, places->index, places->index + count - 1);
    xmlout_text(doc->out, "oid", OID_VACANT);
    document_end_level(doc, level);
    return count;
}

static void write_places(struct document *doc, const struct places *places, int level,
                         struct core_map *core_map);

static void write_box(struct document *doc, const struct place *box, int level,
                      struct core_map *core_map)
{
    document_start_range(doc, level, box->index, box->index);
    xmlout_text(doc->out, "oid", OID_IDLE);
    if (is_annotated(doc)) {
        xmlout_text(doc->out, "description", box->name);
        xmlout_text(doc->out, "status", nodedisplay_scheme_tagname(box));
    }
    write_places(doc, &box->children, level + 1, core_map);
    document_end_level(doc, level);
}

static void write_places(struct document *doc, const struct places *places, int level,
                         struct core_map *core_map)
{
    for (int next = 0; next < places->n;) {
        const struct place *place = &places->v[next];

        if (place->node_count == 0) {
            next += write_vacancies(doc, place, places->n - next, level);
            continue;
        }
        if (place->node)
            write_node(doc, place, level, core_map);
        else
            write_box(doc, place, level, core_map);
        next++;
    }
}

void nodedisplay_write(struct document *doc)
{
    const struct place *top = &doc->scheme->top;
    struct core_map core_map = { 0 };

    xmlout_start(doc->out, "nodedisplay");
    xmlout_text(doc->out, "id", document_display_id(doc));
    xmlout_text(doc->out, "title", snapshot_title(doc->snap));
    if (top->name && is_annotated(doc))
        xmlout_text(doc->out, "description", top->name);
    nodedisplay_scheme_write(doc);
    xmlout_start(doc->out, "data");
    write_places(doc, &top->children, 1, &core_map);
    xmlout_end(doc->out, "data");
    xmlout_end(doc->out, "nodedisplay");
    core_map_release(&core_map);
}
