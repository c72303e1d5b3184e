/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/display.h"

#include <limits.h>
#include <stdlib.h>

#include "analyse/network/spanning_tree.h"
#include "util/text.h"
#include "util/xalloc.h"

struct display_builder {
    const struct spanning_tree *tree;
    enum switch_order order;
    struct display *display;
    int placed; /* how many nodes have their display index */
};

struct sibling {
    const struct vertex *vertex;
    int rank; /* the lowest is shown first */
};

/* Switches and nodes are numbered in natural order, so their indices order them by name. */
static int rank_of(const struct vertex *vertex, enum switch_order order)
{
    if (vertex->sw < 0)
        return INT_MAX;
    return order == SWITCHES_BY_NAME ? vertex->sw : vertex->first_node;
}

static int compare_ranks(const void *a, const void *b)
{
    const struct sibling *x = a, *y = b;

    return ORDER(x->rank, y->rank);
}

static void place_node(struct display_builder *builder, int node, int leaf)
{
    struct display *display = builder->display;

    display->leaf[node] = leaf;
    display->index[node] = builder->placed;
    display->order[builder->placed] = node;
    builder->placed++;
}

static void add_siblings(struct display_builder *builder, const struct ints *vertices, int parent);

static void add_branch(struct display_builder *builder, const struct vertex *vertex, int parent)
{
    struct display *display = builder->display;
    int index = display->branches.n;
    struct branch branch = {
        .name = strtab_intern(&display->names, vertex->name),
        .sw = vertex->sw,
        .parent = parent,
        .depth = vertex->depth,
        .first = builder->placed,
    };

    vec_push(&display->branches, branch);
    if (parent < 0)
        vec_push(&display->roots, index);
    else
        vec_push(&display->branches.v[parent].children, index);
    for (int i = 0; i < vertex->nodes.n; i++)
        place_node(builder, vertex->nodes.v[i], index);
    add_siblings(builder, &vertex->children, index);
    display->branches.v[index].count = builder->placed - branch.first;
}

/* Add a branch for each vertex, in display order. parent is a branch, or -1 for the roots. */
static void add_siblings(struct display_builder *builder, const struct ints *vertices, int parent)
{
    struct VEC_OF(struct sibling) siblings = { 0 };

    for (int i = 0; i < vertices->n; i++) {
        const struct vertex *vertex = &builder->tree->vertices.v[vertices->v[i]];

        vec_push(&siblings, (struct sibling){ vertex, rank_of(vertex, builder->order) });
    }
    vec_sort(&siblings, compare_ranks);
    for (int i = 0; i < siblings.n; i++)
        add_branch(builder, siblings.v[i].vertex, parent);
    free(siblings.v);
}

enum switch_order display_order_of(const struct snapshot *snap)
{
    if (text_equal(snap->cluster.switch_order, "name"))
        return SWITCHES_BY_NAME;
    return SWITCHES_BY_FIRST_HOST;
}

struct display *display_create(const struct snapshot *snap, enum switch_order order)
{
    struct spanning_tree *tree = spanning_tree_create(snap);
    struct display *display = xcalloc(1, sizeof *display);
    struct display_builder builder = { .tree = tree, .order = order, .display = display };

    display->order = ints_filled(snap->nodes.n, 0);
    display->index = ints_filled(snap->nodes.n, 0);
    display->leaf = ints_filled(snap->nodes.n, -1);
    if (tree->roots.n > 0) {
        add_siblings(&builder, &tree->roots, -1);
    } else {
        for (int node = 0; node < snap->nodes.n; node++)
            place_node(&builder, node, -1);
    }
    spanning_tree_destroy(tree);
    return display;
}

void display_destroy(struct display *display)
{
    if (!display)
        return;
    for (int i = 0; i < display->branches.n; i++)
        free(display->branches.v[i].children.v);
    free(display->branches.v);
    free(display->roots.v);
    free(display->order);
    free(display->index);
    free(display->leaf);
    strtab_release(&display->names);
    free(display);
}

struct ints display_sorted(const struct display *display, const struct ints *nodes)
{
    struct ints sorted = { 0 };

    for (int i = 0; i < nodes->n; i++)
        vec_push(&sorted, display->index[nodes->v[i]]);
    ints_sort_unique(&sorted);
    for (int i = 0; i < sorted.n; i++)
        sorted.v[i] = display->order[sorted.v[i]];
    return sorted;
}
