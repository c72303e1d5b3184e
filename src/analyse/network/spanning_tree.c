/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/spanning_tree.h"

#include <stdlib.h>

#include "util/xalloc.h"

/* The switches that have one set of children, and the vertex that stands for them. */
struct parallel_switches {
    int vertex;
    struct ints switches;
};

struct tree_builder {
    const struct snapshot *snap;
    struct spanning_tree *tree;
    int *vertex_of;                                    /* for each switch that has been added */
    struct strtab child_sets;                          /* numbers each set of children */
    struct VEC_OF(struct parallel_switches) parallels; /* by that number */
};

int spanning_tree_primary_leaf(const struct network *network, int node)
{
    const struct ints *uplinks = &network->uplinks[node];

    return uplinks->n > 0 ? uplinks->v[0] : -1;
}

static int add_vertex(struct spanning_tree *tree, const char *name, int sw)
{
    struct vertex vertex = { .name = name, .sw = sw, .parent = -1, .first_node = -1 };

    vec_push(&tree->vertices, vertex);
    return tree->vertices.n - 1;
}

/* The nodes of a leaf must come in rising order. */
static void add_node(struct spanning_tree *tree, int leaf, int node)
{
    struct vertex *vertex = &tree->vertices.v[leaf];

    if (vertex->nodes.n == 0)
        vertex->first_node = node;
    vec_push(&vertex->nodes, node);
    tree->leaf[node] = leaf;
}

/* Add a vertex with the nodes whose primary leaf is sw. */
static int add_leaf(struct tree_builder *builder, int sw)
{
    const struct network *network = &builder->snap->network;
    const struct ints *hosts = &network->switches.v[sw].hosts;
    int leaf = add_vertex(builder->tree, network->switches.v[sw].name, sw);

    for (int i = 0; i < hosts->n; i++) {
        if (spanning_tree_primary_leaf(network, hosts->v[i]) == sw)
            add_node(builder->tree, leaf, hosts->v[i]);
    }
    return leaf;
}

static bool needs_parent(const struct vertex *vertex)
{
    return vertex->parent < 0 && vertex->first_node >= 0;
}

/* Add a vertex for sw, and give it each of the children that has nodes and no parent yet. */
static int add_parent(struct tree_builder *builder, int sw, const struct ints *children)
{
    struct spanning_tree *tree = builder->tree;
    int index = add_vertex(tree, builder->snap->network.switches.v[sw].name, sw);
    struct vertex *parent = &tree->vertices.v[index];

    for (int i = 0; i < children->n; i++) {
        struct vertex *child = &tree->vertices.v[children->v[i]];

        if (!needs_parent(child))
            continue;
        child->parent = index;
        vec_push(&parent->children, children->v[i]);
        if (parent->first_node < 0 || child->first_node < parent->first_node)
            parent->first_node = child->first_node;
    }
    return index;
}

/* For a switch that has children. Returns its vertex, which is new unless a parallel switch was
 * added before. */
static int add_upper_switch(struct tree_builder *builder, int sw)
{
    const struct netswitch *record = &builder->snap->network.switches.v[sw];
    struct ints children = { 0 };
    int number;

    for (int i = 0; i < record->children.n; i++)
        vec_push(&children, builder->vertex_of[record->children.v[i]]);
    if (record->hosts.n > 0)
        vec_push(&children, add_leaf(builder, sw));
    ints_sort_unique(&children);
    number = strtab_add_ints(&builder->child_sets, &children);
    if (number == builder->parallels.n) {
        struct parallel_switches parallel = { .vertex = add_parent(builder, sw, &children) };

        vec_push(&builder->parallels, parallel);
    }
    vec_push(&builder->parallels.v[number].switches, sw);
    free(children.v);
    return builder->parallels.v[number].vertex;
}

static void name_parallels(struct tree_builder *builder, const struct parallel_switches *parallel)
{
    struct spanning_tree *tree = builder->tree;
    struct strbuf name = { 0 };

    snapshot_format(builder->snap, KIND_SWITCH, &parallel->switches, &name);
    tree->vertices.v[parallel->vertex].name = strtab_intern(&tree->names, strbuf_str(&name));
    strbuf_release(&name);
}

/* Switches are added from the bottom up, so that the lowest parent is the first to claim a
 * child. */
static void add_switches(struct spanning_tree *tree, const struct snapshot *snap)
{
    const struct network *network = &snap->network;
    struct tree_builder builder = { snap, tree, .vertex_of = ints_filled(network->switches.n, -1) };

    for (int i = 0; i < network->by_level.n; i++) {
        int sw = network->by_level.v[i];

        if (network->switches.v[sw].children.n == 0)
            builder.vertex_of[sw] = add_leaf(&builder, sw);
        else
            builder.vertex_of[sw] = add_upper_switch(&builder, sw);
    }
    for (int i = 0; i < builder.parallels.n; i++) {
        if (builder.parallels.v[i].switches.n > 1)
            name_parallels(&builder, &builder.parallels.v[i]);
        free(builder.parallels.v[i].switches.v);
    }
    free(builder.parallels.v);
    strtab_release(&builder.child_sets);
    free(builder.vertex_of);
}

static void find_roots_and_depths(struct spanning_tree *tree)
{
    for (int i = tree->vertices.n - 1; i >= 0; i--) {
        struct vertex *vertex = &tree->vertices.v[i];

        if (needs_parent(vertex))
            vec_push(&tree->roots, i);
        else if (vertex->parent >= 0)
            vertex->depth = tree->vertices.v[vertex->parent].depth + 1;
    }
}

static void add_nodes_on_no_switch(struct spanning_tree *tree, int node_count)
{
    int leaf = add_vertex(tree, NO_SWITCH_NAME, -1);

    for (int node = 0; node < node_count; node++) {
        if (tree->leaf[node] < 0)
            add_node(tree, leaf, node);
    }
    if (tree->vertices.v[leaf].nodes.n > 0)
        vec_push(&tree->roots, leaf);
}

struct spanning_tree *spanning_tree_create(const struct snapshot *snap)
{
    struct spanning_tree *tree = xcalloc(1, sizeof *tree);

    tree->leaf = ints_filled(snap->nodes.n, -1);
    add_switches(tree, snap);
    find_roots_and_depths(tree);
    if (tree->roots.n > 0)
        add_nodes_on_no_switch(tree, snap->nodes.n);
    return tree;
}

void spanning_tree_destroy(struct spanning_tree *tree)
{
    if (!tree)
        return;
    for (int i = 0; i < tree->vertices.n; i++) {
        free(tree->vertices.v[i].children.v);
        free(tree->vertices.v[i].nodes.v);
    }
    free(tree->vertices.v);
    free(tree->roots.v);
    free(tree->leaf);
    strtab_release(&tree->names);
    free(tree);
}
