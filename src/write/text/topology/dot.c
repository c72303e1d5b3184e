/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches and their cables as a graph for Graphviz. */
#include "write/text/topology/topology.h"

#include <stdlib.h>

#include "analyse/links/value_groups.h"
#include "util/text.h"
#include "util/xalloc.h"

#define INDENT "    "
#define RED "color=red, fontcolor=red"

struct faults {
    const struct link_problems *problems;
    struct value_groups by_switches; /* problems between two switches, by pair_of() */
    bool *is_drawn;                  /* for each problem */
};

/* Write text with the escapes that are needed between quotes. */
static void write_escaped(FILE *stream, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            putc('\\', stream);
        putc(*text, stream);
    }
}

static void write_quoted(FILE *stream, const char *text)
{
    putc('"', stream);
    write_escaped(stream, text);
    putc('"', stream);
}

/* A switch with hosts is a rounded box, with the hosts on a second line. */
static void write_leaf_attributes(FILE *stream, const struct snapshot *snap,
                                  const struct netswitch *sw, const struct ints *hosts)
{
    struct strbuf list = { 0 };

    snapshot_format(snap, KIND_NODE, hosts, &list);
    fputs(" [style=rounded, label=\"", stream);
    write_escaped(stream, sw->name);
    fputs("\\n", stream);
    write_escaped(stream, strbuf_str(&list));
    fputs("\"]", stream);
    strbuf_release(&list);
}

static void write_switch(FILE *stream, const struct topology_report *report,
                         const struct netswitch *sw)
{
    struct ints hosts = { 0 };

    slurm_tree_selected_hosts(sw, report->selection, &hosts);
    fputs(INDENT, stream);
    write_quoted(stream, sw->name);
    if (hosts.n > 0)
        write_leaf_attributes(stream, report->snap, sw, &hosts);
    fputs(";\n", stream);
    free(hosts.v);
}

/* dot draws the first end of an edge higher, so the switch with more hosts goes second. */
static void begin_edge(FILE *stream, const struct netswitch *parent, const struct netswitch *child)
{
    const struct netswitch *upper = parent;
    const struct netswitch *lower = child;

    if (parent->hosts.n > child->hosts.n) {
        upper = child;
        lower = parent;
    }
    fputs(INDENT, stream);
    write_quoted(stream, upper->name);
    fputs(" -- ", stream);
    write_quoted(stream, lower->name);
}

static struct group_key pair_of(int a, int b)
{
    return (struct group_key){ MIN(a, b), MAX(a, b) };
}

static void faults_fill(struct faults *faults, const struct link_problems *problems)
{
    faults->problems = problems;
    faults->is_drawn = xcalloc((size_t)problems->list.n, sizeof *faults->is_drawn);
    for (int i = 0; i < problems->list.n; i++) {
        const struct link_problem *problem = &problems->list.v[i];
        const struct cable_end *ends = problem->ends;

        if (problem->end_count == 2 && cable_end_is_switch(&ends[0]))
            value_groups_add(&faults->by_switches, pair_of(ends[0].index, ends[1].index), 0, i);
    }
    value_groups_sort(&faults->by_switches);
}

static void faults_release(struct faults *faults)
{
    free(faults->by_switches.v);
    free(faults->is_drawn);
}

static void end_with_tooltip(FILE *stream, const struct link_problem *problem)
{
    fputs(", tooltip=", stream);
    write_quoted(stream, problem->text);
    fputs("];\n", stream);
}

static void end_faulty_edge(FILE *stream, const struct link_problem *problem, bool is_connected)
{
    struct strbuf label = { 0 };

    strbuf_puts(&label, link_problem_kind_name(problem->kind));
    if (problem->cable) {
        strbuf_puts(&label, ": ");
        link_rate_format(&label, problem->cable->rate);
    }
    fprintf(stream, " [" RED "%s, label=\"%s\"", is_connected ? "" : ", style=dashed", label.data);
    end_with_tooltip(stream, problem);
    strbuf_release(&label);
}

/* One edge for all the cables between two switches or, if some are faulty, an edge for each
 * fault. */
static void write_cables(FILE *stream, const struct network *network, int parent, int child,
                         struct faults *faults)
{
    struct value_group own = value_groups_find(&faults->by_switches, pair_of(parent, child));

    if (own.n == 0) {
        begin_edge(stream, &network->switches.v[parent], &network->switches.v[child]);
        fputs(";\n", stream);
    }
    for (int i = 0; i < own.n; i++) {
        begin_edge(stream, &network->switches.v[parent], &network->switches.v[child]);
        end_faulty_edge(stream, &faults->problems->list.v[own.v[i].item], true);
        faults->is_drawn[own.v[i].item] = true;
    }
}

/* The id of an adapter has a blank, and so cannot be mistaken for the name of a switch. */
static void write_end(FILE *stream, const struct cable_end *end)
{
    putc('"', stream);
    write_escaped(stream, text_or(end->name, ""));
    if (end->adapter) {
        putc(' ', stream);
        write_escaped(stream, end->adapter);
    }
    putc('"', stream);
}

/* A fault that is not drawn on an existing edge between two switches. */
static void write_other_fault(FILE *stream, const struct link_problem *problem)
{
    const struct cable_end *lower = &problem->ends[0];

    if (problem->end_count == 1 || !cable_end_is_switch(lower)) {
        fputs(INDENT, stream);
        write_end(stream, lower);
        fprintf(stream, " [" RED "%s", cable_end_is_switch(lower) ? "" : ", shape=ellipse");
        end_with_tooltip(stream, problem);
    }
    if (problem->end_count == 2) {
        fputs(INDENT, stream);
        write_end(stream, &problem->ends[1]);
        fputs(" -- ", stream);
        write_end(stream, lower);
        end_faulty_edge(stream, problem, problem->kind != LINK_MISSING);
    }
}

static bool is_selected(const struct topology_report *report, const struct cable_end *end)
{
    return cable_end_is_switch(end) || end->index < 0 || report->selection->has_node[end->index];
}

void topology_write_dot(FILE *stream, const struct topology_report *report)
{
    const struct network *network = snapshot_cabling(report->snap);
    struct faults faults = { 0 };

    faults_fill(&faults, report->faults);
    fputs("graph topology {\n", stream);
    fputs(INDENT "node [shape=box];\n", stream);
    for (int i = 0; i < network->switches.n; i++) {
        const struct netswitch *sw = &network->switches.v[i];

        write_switch(stream, report, sw);
        for (int c = 0; c < sw->children.n; c++)
            write_cables(stream, network, i, sw->children.v[c], &faults);
    }
    for (int i = 0; i < report->faults->list.n; i++) {
        const struct link_problem *problem = &report->faults->list.v[i];

        if (!faults.is_drawn[i] && is_selected(report, &problem->ends[0]))
            write_other_fault(stream, problem);
    }
    faults_release(&faults);
    fputs("}\n", stream);
}
