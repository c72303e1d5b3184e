/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/digest.h"

#include <stdlib.h>

#include "analyse/layout/core_map.h"
#include "analyse/layout/scheme.h"
#include "analyse/network/spanning_tree.h"
#include "analyse/usage/problems.h"
#include "model/filter.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/html/sheet.h"
#include "write/lml/colour.h"
#include "write/lml/oid.h"

/* A node, with what the page tells of it. */
struct shown_node {
    const struct snapshot *snap;
    const struct selection *selection;
    const struct node *node;
    struct usage usage;
    struct core_map core_map;
};

/* The job that the page shows on these cells; NULL if the page does not list that job. */
static const struct job *shown_node_holder(const struct shown_node *shown,
                                           const struct cell_run *run)
{
    if (run->holder < 0 || !shown->selection->has_job[run->holder])
        return NULL;
    return &shown->snap->jobs.v[run->holder];
}

static void add_number(struct strbuf *out, int64_t number)
{
    strbuf_number(out, (uint64_t)number, 0);
    strbuf_putc(out, ' ');
}

/* "USED FREE STRANDED UNAVAILABLE UNKNOWN " */
static void add_amounts(struct strbuf *out, const struct amounts *amounts)
{
    for (enum amount_part part = 0; part < AMOUNT_PART_COUNT; part++)
        add_number(out, amounts_part(amounts, part));
}

static void format_oid(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    oid_format(out, record_types[KIND_NODE].oid_prefix, shown->node->name);
}

/* The node's condition; but in place of "up", whether the node is in use. */
static void format_status(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;
    const struct amounts *cpus = &shown->usage.amounts[RESOURCE_CPU];

    if (shown->node->condition != NODE_UP)
        strbuf_puts(out, node_condition_name(shown->node->condition));
    else if (shown->usage.idle)
        strbuf_puts(out, "idle");
    else if (cpus->used == 0 && (cpus->unknown > 0 || cpus->total == 0))
        strbuf_puts(out, "unknown");
    else
        strbuf_puts(out, "busy");
}

/* For the list of nodes that are out of service: the reason, or else what the state tells. */
static void format_outage(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;
    const struct node *node = shown->node;

    if (!problems_has_outage(node))
        return;
    if (node->reason)
        strbuf_puts(out, node->reason);
    else if (node->state.flags & NODE_FLAG_NOT_RESPONDING)
        strbuf_puts(out, "It does not respond, and Slurm gives no reason");
    else
        strbuf_printf(out, "It is %s, and Slurm gives no reason", node->state.text);
}

/* For the list of nodes that are out of service. The node's box on the map may be a group. */
static void format_leaf_of_outage(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;
    const struct network *network = &shown->snap->network;
    int leaf = spanning_tree_primary_leaf(network, (int)(shown->node - shown->snap->nodes.v));

    if (problems_has_outage(shown->node) && leaf >= 0)
        strbuf_puts(out, network->switches.v[leaf].name);
}

static void format_cpu_use(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    add_amounts(out, &shown->usage.amounts[RESOURCE_CPU]);
}

static void format_gpu_use(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    if (shown->usage.amounts[RESOURCE_GPU].total > 0)
        add_amounts(out, &shown->usage.amounts[RESOURCE_GPU]);
}

static void format_memory_use(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    add_amounts(out, &shown->usage.amounts[RESOURCE_MEMORY]);
}

/* The amounts and the name of each type, with commas. */
static void format_gpu_types(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    for (int i = 0; i < shown->usage.gpu_types.n; i++) {
        const struct gpu_usage *gpus = &shown->usage.gpu_types.v[i];

        strbuf_separate(out, ",");
        add_amounts(out, &gpus->amounts);
        strbuf_puts(out, text_or(gpus->type, ""));
    }
}

/* "FIRST COUNT HOLDER" for each run, with commas. */
static void format_cells(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    for (int i = 0; i < shown->core_map.runs.n; i++) {
        const struct cell_run *run = &shown->core_map.runs.v[i];
        const struct job *job = shown_node_holder(shown, run);

        strbuf_separate(out, ",");
        add_number(out, run->first);
        add_number(out, run->last - run->first + 1);
        if (job)
            oid_format_job(out, job);
        else
            strbuf_puts(out, oid_of_unshown_holder(run->holder));
    }
}

/* "CPUS GPUS MIB JOB" for each listed job, with commas. Cells do not tell this where jobs share. */
static void format_allocations(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    for (int i = 0; i < shown->node->allocations.n; i++) {
        const struct allocation *allocation = &shown->node->allocations.v[i];

        if (!shown->selection->has_job[allocation->job])
            continue;
        strbuf_separate(out, ",");
        add_number(out, resources_at_least(allocation->resources, RESOURCE_CPU));
        add_number(out, resources_at_least(allocation->resources, RESOURCE_GPU));
        add_number(out, resources_at_least(allocation->resources, RESOURCE_MEMORY));
        oid_format_job(out, &shown->snap->jobs.v[allocation->job]);
    }
}

static const struct fact node_facts[] = {
    { "oid", format_oid, .is_plain = true },
    { "node", .is_plain = true },
    { .key = "hostname" },
    { "status", format_status, .is_plain = true },
    { .key = "state" },
    { .key = "reason" },
    { "outage", format_outage, .is_plain = true },
    { "leaf", format_leaf_of_outage, .is_plain = true },
    { "reason_user", .is_plain = true },
    { "reason_time", .is_plain = true },
    { .key = "partitions" },
    { .key = "features" },
    { .key = "gres" },
    { .key = "load" },
    { .key = "free_memory" },
    { .key = "hidden_cpus" },
    { "cpu_use", .format = format_cpu_use },
    { "gpu_use", .format = format_gpu_use },
    { "memory_use", .format = format_memory_use },
    { "gpu_types", .format = format_gpu_types },
    { "cells", .format = format_cells },
    { "allocations", .format = format_allocations },
    { 0 },
};

struct map {
    struct sheet *boxes, *nodes;
    struct shown_node shown; /* the node at hand */
    struct usage total;
};

const char *digest_switch_word(const struct snapshot *snap)
{
    const struct network *network = &snap->network;

    return text_or(network->switches.n > 0 ? network->switches.v[0].kind : NULL, "switch");
}

/* A line of the sheet of boxes. Boxes come in display order, each before the boxes within it. */
struct box {
    const char *name;
    const char *kind; /* "group", or digest_switch_word() */
    int depth;
    int node_count; /* in the box and in the boxes within it */
};

static void format_name(struct strbuf *out, const void *subject)
{
    const struct box *box = subject;

    strbuf_puts(out, box->name);
}

static void format_kind(struct strbuf *out, const void *subject)
{
    const struct box *box = subject;

    strbuf_puts(out, box->kind);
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
        struct colour colour =
            job ? colour_of_job_never_green(job->id) : (struct colour){ COLOUR_HIDDEN };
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
    /* The state of a node that is not up already says that its other cores are not free. */
    bool is_up = node->condition == NODE_UP;

    shown->node = node;
    shown->usage = usage_of_node(shown->snap, node);
    core_map_fill(&shown->core_map, node, is_up ? shown->usage.amounts : NULL);
    if (node_is_bare(node) && node->allocations.n == 0) { /* its one CPU is only a placeholder */
        shown->usage.amounts[RESOURCE_CPU] = (struct amounts){ 0 };
        shown->core_map.runs.n = 0;
    }
    sheet_add(map->nodes, node, shown, element);
    add_fills(element, shown);
    usage_add(&map->total, &shown->usage);
    usage_release(&shown->usage);
}

static void add_item(struct map *map, xmlNode *parent, const struct scheme_item *item, int depth);

static void add_box(struct map *map, xmlNode *parent, const struct scheme_item *item, int depth)
{
    const char *switch_word = digest_switch_word(map->shown.snap);
    bool is_outside = text_equal(item->name, NO_SWITCH_NAME);
    char *name = is_outside ? xasprintf("(no %s)", switch_word) : xstrdup(item->name);
    struct box box = {
        .name = name,
        .kind = item->kind == ITEM_SWITCH && !is_outside ? switch_word : "group",
        .depth = depth,
        .node_count = item->node_count,
    };
    xmlNode *element = element_add(parent, "box");
    const struct amounts *cpus = &map->total.amounts[RESOURCE_CPU];
    struct amounts cpus_before = *cpus;
    int idle_before = map->total.idle;

    sheet_add(map->boxes, NULL, &box, element);
    free(name);
    for (int i = 0; i < item->children.n; i++)
        add_item(map, element, &item->children.v[i], depth + 1);
    element_set_number(element, "used", cpus->used - cpus_before.used);
    element_set_number(element, "unknown", cpus->unknown - cpus_before.unknown);
    element_set_number(element, "total", cpus->total - cpus_before.total);
    element_set_number(element, "nodes", item->node_count);
    element_set_number(element, "idle", map->total.idle - idle_before);
}

static void add_item(struct map *map, xmlNode *parent, const struct scheme_item *item, int depth)
{
    if (item->node)
        add_node(map, parent, item->node);
    else
        add_box(map, parent, item, depth);
}

/* Where one switch is above all others, the scheme has no box for that switch, and only gives its
 * name to the top. The page gives the switch a box, which must leave out the nodes on no switch.
 * Those nodes come last. If they lie in a group that holds switches too, the page does without the
 * box. */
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
