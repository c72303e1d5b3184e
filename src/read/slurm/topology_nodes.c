/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node's Topology= is a list of TOPOLOGY:PATH, with commas. A path is the name of a block or a
 * leaf, or several names such as core:spine:leaf, of which only the first switch need exist. */
#include "read/slurm/topology.h"

#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

#define NAME_OF_TOPOLOGY_CONF "default"

struct edited_switch {
    struct netswitch record;
    struct names new_nodes, new_children;
};

/* A copy of the builder's switches, with the changes so far. */
struct edits {
    struct strtab names; /* numbers the switches */
    struct VEC_OF(struct edited_switch) switches;
    struct strtab moved; /* the nodes that leave the switch that the file gives them */
};

/* The path that a node's setting gives for a topology, for the caller to free; else NULL. */
static char *find_path(const char *setting, const char *topology)
{
    for (const char *pair = text_or(setting, ""); *pair; pair += strspn(pair, ",")) {
        const char *rest = text_after(pair, topology);

        if (rest && *rest == ':')
            return xstrndup(rest + 1, strcspn(rest + 1, ","));
        pair += strcspn(pair, ",");
    }
    return NULL;
}

static bool is_leaf(const struct edited_switch *sw)
{
    return !sw->record.switchlist && sw->new_children.n == 0;
}

static int add_child(struct edits *edits, int parent, const char *name)
{
    struct edited_switch child = { 0 };

    record_init(KIND_SWITCH, &child.record);
    child.record.name = strtab_intern(&edits->names, name);
    vec_push(&edits->switches, child);
    vec_push(&edits->switches.v[parent].new_children, child.record.name);
    return edits->switches.n - 1;
}

/* Add the switches of a path that are new. Returns the last switch, or -1 if that is no leaf. */
static int follow_path(struct edits *edits, char *path)
{
    int sw = strtab_find(&edits->names, strsep(&path, ":"));

    while (sw >= 0 && path) {
        const char *name = strsep(&path, ":");
        int child = strtab_find(&edits->names, name);

        if (edits->switches.v[sw].record.kind) /* in a ring or torus, a position follows */
            break;
        if (!hostlist_is_name(name))
            return -1;
        sw = child >= 0 ? child : add_child(edits, sw, name);
    }
    return sw >= 0 && is_leaf(&edits->switches.v[sw]) ? sw : -1;
}

static void move_nodes(struct edits *edits, struct builder *builder)
{
    const char *topology = text_or(builder_cluster(builder)->topology, NAME_OF_TOPOLOGY_CONF);
    struct names without_leaf = { 0 };

    for (int i = 0; i < builder_count(builder, KIND_NODE); i++) {
        const struct node *node = builder_record(builder, KIND_NODE, i);
        char *path = find_path(node->topology, topology);
        int leaf = path ? follow_path(edits, path) : -1;

        if (leaf >= 0) {
            strtab_add(&edits->moved, node->name);
            vec_push(&edits->switches.v[leaf].new_nodes, node->name);
        } else if (path) {
            vec_push(&without_leaf, node->name);
        }
        free(path);
    }
    notes_add_names(builder_warnings(builder), &without_leaf, "node",
                    "whose Topology= names no leaf of this topology");
    free(without_leaf.v);
}

/* Append the names in list, less the names in without, and then the names in added. */
static void rewrite_list(struct strbuf *out, const char *list, const struct strtab *without,
                         const struct names *added)
{
    struct strtab names = { 0 };
    struct hostlist_walk walk;

    hostlist_begin(&walk, list);
    for (const char *name = hostlist_next(&walk); name; name = hostlist_next(&walk)) {
        if (strtab_find(without, name) < 0)
            strtab_add(&names, name);
    }
    for (int i = 0; i < added->n; i++)
        strtab_add(&names, added->v[i]);
    hostlist_format(out, &names.strings);
    strtab_release(&names);
}

static int add_edited(struct builder *builder, const struct edits *edits,
                      const struct edited_switch *sw, struct error *err)
{
    const struct strtab none = { 0 };
    struct netswitch record = sw->record;
    struct strbuf nodes = { 0 }, children = { 0 };
    int rc;

    rewrite_list(&nodes, record.nodelist, &edits->moved, &sw->new_nodes);
    rewrite_list(&children, record.switchlist, &none, &sw->new_children);
    record.nodelist = nodes.data;
    record.switchlist = children.data;
    rc = builder_add(builder, KIND_SWITCH, &record, err);
    strbuf_release(&nodes);
    strbuf_release(&children);
    return rc;
}

static int replace_switches(struct builder *builder, const struct edits *edits, struct error *err)
{
    struct cluster cluster = *builder_cluster(builder);

    builder_drop_switches(builder);
    *builder_cluster(builder) = cluster; /* it is still the same topology */
    for (int i = 0; i < edits->switches.n; i++) {
        if (add_edited(builder, edits, &edits->switches.v[i], err) < 0)
            return -1;
    }
    return 0;
}

int topology_move_nodes(struct builder *builder, struct error *err)
{
    struct edits edits = { 0 };
    int switch_count = builder_count(builder, KIND_SWITCH);
    int rc = 0;

    /* A scanned fabric shows where the nodes really are, whatever Slurm is told. */
    if (switch_count < 1 || builder_count(builder, KIND_PHYSICAL_SWITCH) > 0)
        return 0;
    for (int i = 0; i < switch_count; i++) {
        const struct netswitch *sw = builder_record(builder, KIND_SWITCH, i);

        strtab_add(&edits.names, sw->name);
        vec_push(&edits.switches, (struct edited_switch){ .record = *sw });
    }
    move_nodes(&edits, builder);
    if (edits.moved.strings.n > 0)
        rc = replace_switches(builder, &edits, err);
    for (int i = 0; i < edits.switches.n; i++) {
        free(edits.switches.v[i].new_nodes.v);
        free(edits.switches.v[i].new_children.v);
    }
    free(edits.switches.v);
    strtab_release(&edits.names);
    strtab_release(&edits.moved);
    return rc;
}
