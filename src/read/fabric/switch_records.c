/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/switch_records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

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

/* A link between two switches is stored once, with the first of them. */
static const char *format_later_neighbours(struct recorder *recorder,
                                           const struct physical_switches *switches, int index)
{
    const struct ints *neighbours = &switches->v[index].neighbours;
    struct names *names = &recorder->switch_names;

    names->n = 0;
    for (int i = 0; i < neighbours->n; i++) {
        if (neighbours->v[i] > index)
            vec_push(names, switches->v[neighbours->v[i]].name);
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
                    const struct physical_switches *switches, struct error *err)
{
    for (int i = 0; i < tree->n; i++) {
        const struct tree_switch *sw = &tree->v[i];
        const struct physical_switch *hardware = &switches->v[sw->named_after];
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

static int add_physical_switches(struct recorder *recorder,
                                 const struct physical_switches *switches, struct error *err)
{
    for (int i = 0; i < switches->n; i++) {
        const struct physical_switch *sw = &switches->v[i];
        struct netswitch record;

        record_init(KIND_PHYSICAL_SWITCH, &record);
        record.name = sw->name;
        record.nodelist = format_hosts(recorder, &sw->hosts);
        record.switchlist = format_later_neighbours(recorder, switches, i);
        if (add_record(recorder->builder, KIND_PHYSICAL_SWITCH, record, sw, err) < 0)
            return -1;
    }
    return 0;
}

int switch_records_add(struct builder *builder, const struct switch_tree *tree,
                       const struct physical_switches *switches, const struct fabric_hosts *hosts,
                       struct error *err)
{
    struct recorder recorder = { .builder = builder, .hosts = hosts };
    int rc = add_tree(&recorder, tree, switches, err);

    if (rc == 0)
        rc = add_physical_switches(&recorder, switches, err);
    free(recorder.host_names.v);
    free(recorder.switch_names.v);
    strbuf_release(&recorder.nodelist);
    strbuf_release(&recorder.switchlist);
    return rc;
}
