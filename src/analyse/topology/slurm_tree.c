/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A snapshot's switches as the lines of a topology.conf. */
#include "analyse/topology/topology.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/natsort.h"

enum {
    GUID_DIGITS = 16,
    NO_NODE = INT_MAX /* as a first node, this sorts after all real nodes */
};

struct tree_builder {
    struct slurm_tree *tree;
    const struct snapshot *snap;
    const struct selection *selection;
    int *first_node; /* the first selected node under each switch, or NO_NODE */
};

void slurm_tree_selected_hosts(const struct netswitch *sw, const struct selection *selection,
                               struct ints *hosts)
{
    hosts->n = 0;
    for (int i = 0; i < sw->hosts.n; i++) {
        if (selection->has_node[sw->hosts.v[i]])
            vec_push(hosts, sw->hosts.v[i]);
    }
}

/* Returns a copy of the text that the tree owns, and releases text. */
static const char *keep_text(struct slurm_tree *tree, struct strbuf *text)
{
    const char *kept = strtab_intern(&tree->strings, strbuf_str(text));

    strbuf_release(text);
    return kept;
}

/* A switch with both hosts and children keeps its name for the line with the children, so the line
 * with the hosts needs another name. */
static const char *leaf_name(struct tree_builder *builder, const struct netswitch *sw)
{
    struct strbuf name = { 0 };

    if (sw->children.n == 0)
        return sw->name;
    strbuf_puts(&name, sw->name);
    while (snapshot_find(builder->snap, KIND_SWITCH, name.data) >= 0)
        strbuf_puts(&name, "-hosts");
    return keep_text(builder->tree, &name);
}

/* Returns the name of the leaf. */
static const char *add_leaf(struct tree_builder *builder, const struct netswitch *sw,
                            const struct ints *hosts)
{
    struct slurm_tree_switch leaf = {
        .name = leaf_name(builder, sw),
        .source = sw,
        .level = 0,
        .first_node = hosts->v[0],
    };
    struct strbuf list = { 0 };

    snapshot_format(builder->snap, KIND_NODE, hosts, &list);
    leaf.nodes = keep_text(builder->tree, &list);
    vec_push(&builder->tree->switches, leaf);
    return leaf.name;
}

static bool contains_guid(const char *name)
{
    for (const char *dash = strchr(name, '-'); dash; dash = strchr(dash + 1, '-')) {
        if (strspn(dash + 1, "0123456789abcdef") == GUID_DIGITS)
            return true;
    }
    return false;
}

static bool any_contains_guid(const struct names *names)
{
    for (int i = 0; i < names->n; i++) {
        if (contains_guid(names->v[i]))
            return true;
    }
    return false;
}

void slurm_tree_format_switches(struct strbuf *out, const struct names *names)
{
    if (!any_contains_guid(names)) {
        hostlist_format(out, names);
        return;
    }
    for (int i = 0; i < names->n; i++) {
        if (i > 0)
            strbuf_putc(out, ',');
        strbuf_puts(out, names->v[i]);
    }
}

/* Sorts the names in children. */
static void add_upper_switch(struct slurm_tree *tree, const struct netswitch *sw,
                             struct names *children, int first_node)
{
    struct slurm_tree_switch upper = {
        .name = sw->name,
        .source = sw,
        .level = sw->level,
        .first_node = first_node,
    };
    struct strbuf list = { 0 };

    vec_sort(children, natsort_compare_first);
    slurm_tree_format_switches(&list, children);
    upper.children = keep_text(tree, &list);
    vec_push(&tree->switches, upper);
}

/* The children of sw must have been added. Returns the first selected node under sw, or NO_NODE. */
static int add_switch(struct tree_builder *builder, const struct netswitch *sw)
{
    struct ints hosts = { 0 };
    struct names children = { 0 };
    int first_node = NO_NODE;

    slurm_tree_selected_hosts(sw, builder->selection, &hosts);
    if (hosts.n > 0) {
        const char *leaf = add_leaf(builder, sw, &hosts);

        first_node = hosts.v[0];
        if (sw->children.n > 0)
            vec_push(&children, leaf);
    }
    for (int i = 0; i < sw->children.n; i++) {
        int child = sw->children.v[i];

        if (builder->first_node[child] == NO_NODE)
            continue;
        vec_push(&children, builder->snap->network.switches.v[child].name);
        first_node = MIN(first_node, builder->first_node[child]);
    }
    if (children.n > 0)
        add_upper_switch(builder->tree, sw, &children, first_node);
    free(children.v);
    free(hosts.v);
    return first_node;
}

static void note_unused_physical_switches(struct slurm_tree *tree, const struct snapshot *snap)
{
    for (int i = 0; i < snap->fabric.switches.n; i++) {
        const char *name = snap->fabric.switches.v[i].name;

        if (snapshot_find(snap, KIND_SWITCH, name) < 0)
            vec_push(&tree->left_out, name);
    }
}

static int compare_switches(const void *a, const void *b)
{
    const struct slurm_tree_switch *x = a, *y = b;

    if (x->level != y->level)
        return ORDER(x->level, y->level);
    if (x->first_node != y->first_node)
        return ORDER(x->first_node, y->first_node);
    return natsort_compare(x->name, y->name);
}

void slurm_tree_fill(struct slurm_tree *tree, const struct snapshot *snap,
                     const struct selection *selection)
{
    const struct network *network = &snap->network;
    struct tree_builder builder = {
        .tree = tree,
        .snap = snap,
        .selection = selection,
        .first_node = ints_filled(network->switches.n, NO_NODE),
    };

    for (int i = 0; i < network->by_level.n; i++) {
        int index = network->by_level.v[i];
        const struct netswitch *sw = &network->switches.v[index];

        builder.first_node[index] = add_switch(&builder, sw);
        if (builder.first_node[index] == NO_NODE)
            vec_push(&tree->left_out, sw->name);
        else if (sw->parents.n == 0)
            tree->root_count++;
    }
    note_unused_physical_switches(tree, snap);
    vec_sort(&tree->switches, compare_switches);
    free(builder.first_node);
}

void slurm_tree_release(struct slurm_tree *tree)
{
    free(tree->switches.v);
    free(tree->left_out.v);
    strtab_release(&tree->strings);
}
