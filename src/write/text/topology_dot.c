/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches and their cables as a graph for Graphviz. */
#include "write/text/topology.h"

#include <stdlib.h>

#define INDENT "    "

/* Write text as it must stand between quotes. */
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

/* A switch with hosts is a rounded box, with those on a second line. */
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

/* dot draws the first end of an edge higher, so the one with more hosts goes second. */
static void write_cable(FILE *stream, const struct netswitch *parent, const struct netswitch *child)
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
    fputs(";\n", stream);
}

void topology_write_dot(FILE *stream, const struct topology_report *report)
{
    const struct network *network = snapshot_cabling(report->snap);

    fputs("graph topology {\n", stream);
    fputs(INDENT "node [shape=box];\n", stream);
    for (int i = 0; i < network->switches.n; i++) {
        const struct netswitch *sw = &network->switches.v[i];

        write_switch(stream, report, sw);
        for (int c = 0; c < sw->children.n; c++)
            write_cable(stream, sw, &network->switches.v[sw->children.v[c]]);
    }
    fputs("}\n", stream);
}
