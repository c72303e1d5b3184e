/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/digest.h"

#include <stdlib.h>

#include "analyse/usage/problems.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/html/sheet.h"

struct shown_cluster {
    const struct snapshot *snap;
    const struct selection *selection;
};

static void format_cluster_name(struct strbuf *out, const void *subject)
{
    const struct shown_cluster *shown = subject;

    strbuf_puts(out, snapshot_title(shown->snap));
}

static void format_switch_word(struct strbuf *out, const void *subject)
{
    const struct shown_cluster *shown = subject;

    strbuf_puts(out, digest_switch_word(shown->snap));
}

/* The kinds of record that the input does not list, or the page would say that there are none. */
static void format_lacks(struct strbuf *out, const void *subject)
{
    const struct shown_cluster *shown = subject;
    const struct snapshot *snap = shown->snap;

    if (!snapshot_lists(snap, KIND_JOB))
        strbuf_puts(out, "jobs ");
    if (!snapshot_lists(snap, KIND_RESERVATION))
        strbuf_puts(out, "reservations ");
    if (snap->cables.n == 0)
        strbuf_puts(out, "cables ");
}

/* Add nothing unless a filter has left something out. */
static void format_part(struct strbuf *out, const void *subject)
{
    const struct shown_cluster *shown = subject;
    const struct snapshot *snap = shown->snap;
    int nodes = shown->selection->nodes.n;
    int jobs = 0;

    for (int i = 0; i < snap->jobs.n; i++)
        jobs += shown->selection->has_job[i];
    if (nodes < snap->nodes.n || jobs < snap->jobs.n)
        strbuf_printf(out, "Only %d of %d nodes, and %d of %d jobs", nodes, snap->nodes.n, jobs,
                      snap->jobs.n);
}

static void add_cluster(xmlNode *digest, const struct snapshot *snap,
                        const struct selection *selection)
{
    static const struct fact facts[] = {
        { "name", format_cluster_name, .is_plain = true },
        { "time", .is_plain = true },
        { .key = "time_epoch" },
        { "switch_word", format_switch_word, .is_plain = true },
        { "lacks", format_lacks, .is_plain = true },
        { "part", format_part, .is_plain = true },
        { 0 },
    };
    struct sheet *sheet = sheet_create(snap, KIND_CLUSTER, facts);
    struct shown_cluster shown = { snap, selection };

    sheet_add(sheet, &snap->cluster, &shown, element_add(digest, "cluster"));
    sheet_finish(sheet, digest, "cluster");
}

/* The map shows a tree, which lacks a host's other leaves and a switch's other parents. */
static const struct fact switch_facts[] = {
    { .key = "switch" },
    { .key = "nodelist" },
    { .key = "switches" },
    { 0 },
};

/* For an input in which nodes do not name their partitions. */
static const struct fact partition_facts[] = {
    { .key = "partition" },
    { .key = "nodelist" },
    { 0 },
};

/* A sheet of all records of a kind. */
static void add_records(xmlNode *digest, const struct snapshot *snap, enum kind kind,
                        const struct fact *facts)
{
    struct sheet *sheet = sheet_create(snap, kind, facts);

    for (int i = 0; i < snapshot_count(snap, kind); i++)
        sheet_add(sheet, snapshot_record(snap, kind, i), NULL, NULL);
    sheet_finish(sheet, digest, record_types[kind].plural);
}

static void format_reservation_span(struct strbuf *out, const void *subject)
{
    const struct reservation_span *reserved = subject;

    digest_format_span(out, reserved->span);
}

static const struct fact reservation_facts[] = {
    { "reservation", .is_plain = true },
    { "state", .is_plain = true },
    { "startdate", .is_plain = true },
    { "enddate", .is_plain = true },
    { "nodelist", .is_plain = true },
    { "licenses", .is_plain = true },
    { "users", .is_plain = true },
    { "groups", .is_plain = true },
    { "accounts", .is_plain = true },
    { "flags", .is_plain = true },
    { .key = "partial_nodes" },
    { "span", .format = format_reservation_span },
    { 0 },
};

static void add_reservations(xmlNode *digest, const struct timeline *timeline)
{
    const struct snapshot *snap = timeline->snap;
    struct sheet *sheet = sheet_create(snap, KIND_RESERVATION, reservation_facts);

    for (int i = 0; i < snap->reservations.n; i++)
        sheet_add(sheet, &snap->reservations.v[i], &timeline->reservations[i],
                  element_add(digest, "reservation"));
    sheet_finish(sheet, digest, "reservations");
}

struct faulty_cable {
    const struct snapshot *snap;
    const struct link_problem *problem;
};

static void format_cable_kind(struct strbuf *out, const void *subject)
{
    const struct faulty_cable *cable = subject;

    strbuf_puts(out, link_problem_kind_name(cable->problem->kind));
}

static void format_cable_text(struct strbuf *out, const void *subject)
{
    const struct faulty_cable *cable = subject;

    strbuf_puts(out, cable->problem->text);
}

static void format_cable_host(struct strbuf *out, const void *subject)
{
    const struct faulty_cable *cable = subject;
    const struct cable_end *end = &cable->problem->ends[0];

    if (!cable_end_is_switch(end) && end->name)
        strbuf_puts(out, end->name);
}

/* Only a faulty uplink marks a switch. A host's cable harms none of the leaf's other hosts. */
static void format_cable_leaf(struct strbuf *out, const void *subject)
{
    const struct faulty_cable *cable = subject;
    const struct link_problem *problem = cable->problem;

    if (cable_end_is_switch(&problem->ends[0]) && problem->leaf >= 0)
        strbuf_puts(out, cable->snap->network.switches.v[problem->leaf].name);
}

static void format_nodes_below_cable(struct strbuf *out, const void *subject)
{
    const struct faulty_cable *cable = subject;
    struct ints nodes = { 0 };

    link_problem_nodes_below(cable->problem, cable->snap, &nodes);
    snapshot_format(cable->snap, KIND_NODE, &nodes, out);
    free(nodes.v);
}

static void add_faulty_cables(xmlNode *digest, const struct snapshot *snap,
                              const struct selection *selection)
{
    static const struct fact facts[] = {
        { "kind", format_cable_kind, .is_plain = true },
        { "text", format_cable_text, .is_plain = true },
        { "host", .format = format_cable_host },
        { "leaf", .format = format_cable_leaf },
        { "nodes_below", .format = format_nodes_below_cable },
        { 0 },
    };
    struct sheet *sheet = sheet_create(snap, KIND_PHYSICAL_SWITCH, facts);
    struct problems problems = { 0 };

    problems_find(&problems, snap, selection);
    for (int i = 0; i < problems.links.list.n; i++) {
        struct faulty_cable cable = { snap, &problems.links.list.v[i] };

        sheet_add(sheet, NULL, &cable, element_add(digest, "cable"));
    }
    problems_release(&problems);
    sheet_finish(sheet, digest, "cables");
}

xmlDoc *digest_create(const struct snapshot *snap, const struct selection *selection)
{
    xmlDoc *doc = xcheck(xmlNewDoc(NULL));
    struct timeline *timeline = timeline_create(snap);
    xmlNode *digest;

    doc->dict = xcheck(xmlDictCreate()); /* for one copy of each name */
    digest = xcheck(xmlNewDocNode(doc, NULL, (const xmlChar *)"digest", NULL));
    xmlDocSetRootElement(doc, digest);
    add_cluster(digest, snap, selection);
    digest_add_map(digest, snap, selection);
    digest_add_jobs(digest, timeline, selection);
    add_records(digest, snap, KIND_SWITCH, switch_facts);
    add_records(digest, snap, KIND_PARTITION, partition_facts);
    add_reservations(digest, timeline);
    add_faulty_cables(digest, snap, selection);
    timeline_destroy(timeline);
    return doc;
}
