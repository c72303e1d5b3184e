/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the steps from a fabric to its tree, and turns the switches and cables into records. */
#include "read/fabric/fabric_topology.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "read/fabric/fabric_hosts.h"
#include "read/fabric/switch_graph.h"
#include "read/fabric/switch_names.h"
#include "read/fabric/switch_tree.h"
#include "util/hostlist.h"
#include "util/natsort.h"

struct recorder {
    struct builder *builder;
    const struct fabric_hosts *hosts;

    /* The lists of the record in hand. */
    struct names host_names, switch_names;
    struct strbuf nodelist, switchlist;
};

/* The names as a host list in buffer; NULL if there are none. */
static const char *format_list(struct strbuf *buffer, const struct names *names)
{
    if (names->n == 0)
        return NULL;
    strbuf_truncate(buffer, 0);
    hostlist_format(buffer, names);
    return buffer->data;
}

static const char *format_hosts(struct recorder *recorder, const struct ints *hosts)
{
    struct names *names = &recorder->host_names;

    names->n = 0;
    for (int i = 0; i < hosts->n; i++) {
        const struct names *nodes = &recorder->hosts->nodes.v[hosts->v[i]];

        for (int n = 0; n < nodes->n; n++)
            vec_push(names, nodes->v[n]);
    }
    vec_sort(names, natsort_compare_first);
    return format_list(&recorder->nodelist, names);
}

static const char *format_children(struct recorder *recorder, const struct switch_tree *tree,
                                   int parent)
{
    const struct ints *children = &tree->v[parent].children;
    struct names *names = &recorder->switch_names;

    names->n = 0;
    for (int i = 0; i < children->n; i++)
        vec_push(names, tree->v[children->v[i]].name);
    return format_list(&recorder->switchlist, names);
}

/* A link between two switches is stored once, with the switch that comes first. */
static const char *format_later_neighbours(struct recorder *recorder,
                                           const struct switch_graph *graph, int index)
{
    const struct ints *neighbours = &graph->switches.v[index].neighbours;
    struct names *names = &recorder->switch_names;

    names->n = 0;
    for (int i = 0; i < neighbours->n; i++) {
        if (neighbours->v[i] > index)
            vec_push(names, graph->switches.v[neighbours->v[i]].name);
    }
    return format_list(&recorder->switchlist, names);
}

/* Add the record, with the description and the GUID of a physical switch. */
static int add_record(struct builder *builder, enum kind kind, struct netswitch record,
                      const struct physical_switch *hardware, struct error *err)
{
    char guid[sizeof "0x0123456789abcdef"];

    snprintf(guid, sizeof guid, "0x%016" PRIx64, hardware->guid);
    record.guid = hardware->guid ? guid : NULL;
    record.description = hardware->description;
    record.origin = "the fabric";
    return builder_add(builder, kind, &record, err);
}

static int add_tree(struct recorder *recorder, const struct switch_tree *tree,
                    const struct switch_graph *graph, struct error *err)
{
    for (int i = 0; i < tree->n; i++) {
        const struct tree_switch *sw = &tree->v[i];
        const struct physical_switch *hardware = &graph->switches.v[sw->named_after];
        struct netswitch record;

        record_init(KIND_SWITCH, &record);
        record.name = sw->name;
        record.nodelist = format_hosts(recorder, &sw->hosts);
        record.switchlist = format_children(recorder, tree, i);
        if (add_record(recorder->builder, KIND_SWITCH, record, hardware, err) < 0)
            return -1;
    }
    return 0;
}

static int add_physical_switches(struct recorder *recorder, const struct switch_graph *graph,
                                 struct error *err)
{
    for (int i = 0; i < graph->switches.n; i++) {
        const struct physical_switch *sw = &graph->switches.v[i];
        struct netswitch record;

        record_init(KIND_PHYSICAL_SWITCH, &record);
        record.name = sw->name;
        record.nodelist = format_hosts(recorder, &sw->hosts);
        record.switchlist = format_later_neighbours(recorder, graph, i);
        if (add_record(recorder->builder, KIND_PHYSICAL_SWITCH, record, sw, err) < 0)
            return -1;
    }
    return 0;
}

/* Add a record for each switch of the tree, and for each physical switch. */
static int add_switches(struct builder *builder, const struct switch_tree *tree,
                        const struct switch_graph *graph, const struct fabric_hosts *hosts,
                        struct error *err)
{
    struct recorder recorder = { .builder = builder, .hosts = hosts };
    int rc = add_tree(&recorder, tree, graph, err);

    if (rc == 0)
        rc = add_physical_switches(&recorder, graph, err);
    free(recorder.host_names.v);
    free(recorder.switch_names.v);
    strbuf_release(&recorder.nodelist);
    strbuf_release(&recorder.switchlist);
    return rc;
}

static struct cable_end end_at(struct fabric_port port, const struct switch_graph *graph,
                               const struct fabric_hosts *hosts)
{
    const struct adapter *adapter = &hosts->adapters[port.device];
    int sw = graph->switch_of_device[port.device];

    if (sw >= 0)
        return (struct cable_end){ .name = graph->switches.v[sw].name, .port = port.number };
    return (struct cable_end){ .name = adapter->host_name,
                               .adapter = adapter->name,
                               .port = port.number };
}

/* A cable to an ignored adapter is left out. */
static void add_cables(struct builder *builder, const struct fabric *fabric,
                       const struct switch_graph *graph, const struct fabric_hosts *hosts)
{
    for (int i = 0; i < fabric->cables.n; i++) {
        const struct fabric_port *ports = fabric->cables.v[i].ends;
        struct cable cable = { .rate = fabric->cables.v[i].rate };

        if (hosts->adapters[ports[0].device].is_ignored ||
            hosts->adapters[ports[1].device].is_ignored)
            continue;
        cable.ends[0] = end_at(ports[0], graph, hosts);
        cable.ends[1] = end_at(ports[1], graph, hosts);
        builder_add_cable(builder, &cable);
    }
}

static int refuse_without_hosts(const struct fabric *fabric, const struct fabric_options *options,
                                struct error *err)
{
    if (fabric->scan_error)
        return error_set(err, "no nodes: the fabric is incomplete: %.200s", fabric->scan_error);
    if (fabric->cables.n == 0)
        return error_set(err, "no nodes: the fabric has no cables: the adapter's link is down, "
                              "or the dump is truncated");
    return error_set(err, "no nodes: no switch of the fabric has an adapter with a host name%s",
                     options->adapters.n > 0 ? " that --adapter matches"
                                             : "; --node-name-map can give them names");
}

int fabric_topology_add(struct builder *builder, struct fabric *fabric,
                        const struct fabric_options *options, struct error *err)
{
    struct fabric_hosts hosts = { 0 };
    struct switch_names names = { 0 };
    struct switch_graph graph = { 0 };
    struct switch_tree tree = { 0 };
    struct error gaps;
    int rc;

    if (name_map_apply_file(fabric, options->name_map, err) < 0)
        return -1;
    if (fabric_is_incomplete(fabric, &gaps))
        builder_cluster(builder)->fabric_gaps = pool_text(builder_pool(builder), gaps.text);

    fabric_hosts_match(&hosts, fabric, &options->adapters, options->hosts, builder);
    switch_graph_build(&graph, fabric, &hosts, &names);
    switch_tree_add_leaves(&tree, &graph, &names, builder_warnings(builder));
    switch_tree_add_parents(&tree, &graph, &names);
    add_cables(builder, fabric, &graph, &hosts);

    if (tree.n == 0)
        builder_warn(builder, NO_HOST_MATCHES);
    if (tree.n == 0 && builder_count(builder, KIND_NODE) == 0)
        rc = refuse_without_hosts(fabric, options, err);
    else
        rc = add_switches(builder, &tree, &graph, &hosts, err);

    for (int i = 0; i < tree.n; i++) {
        free(tree.v[i].hosts.v);
        free(tree.v[i].children.v);
    }
    free(tree.v);
    switch_graph_release(&graph);
    strtab_release(&names.taken);
    fabric_hosts_release(&hosts);
    return rc;
}
