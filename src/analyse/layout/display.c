/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/display.h"

#include <limits.h>
#include <stdlib.h>

#include "analyse/network/spanning_tree.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

#define NO_GROUP_NAME "(other)"

struct display_builder {
    const struct spanning_tree *tree;
    enum switch_order order;
    struct display *display;
    const bool *is_shown; /* NULL for all */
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

    if (builder->is_shown && !builder->is_shown[node])
        return;
    display->leaf[node] = leaf;
    display->index[node] = display->node_count;
    display->order[display->node_count] = node;
    display->node_count++;
}

static void add_siblings(struct display_builder *builder, const struct ints *vertices, int parent);

static void add_box(struct display_builder *builder, const struct vertex *vertex, int parent)
{
    struct display *display = builder->display;
    int index = display->boxes.n;
    struct display_box box = {
        .name = strtab_intern(&display->names, vertex->name),
        .sw = vertex->sw,
        .parent = parent,
        .depth = vertex->depth,
        .first = display->node_count,
    };

    vec_push(&display->boxes, box);
    for (int i = 0; i < vertex->nodes.n; i++)
        place_node(builder, vertex->nodes.v[i], index);
    add_siblings(builder, &vertex->children, index);
    display->boxes.v[index].count = display->node_count - box.first;
    if (display->boxes.v[index].count == 0)
        display->boxes.n--; /* the box is empty, and its children are already gone */
    else if (parent < 0)
        vec_push(&display->roots, index);
    else
        vec_push(&display->boxes.v[parent].children, index);
}

/* Add a box for each vertex, in display order. parent is a box, or -1 for the roots. */
static void add_siblings(struct display_builder *builder, const struct ints *vertices, int parent)
{
    struct VEC_OF(struct sibling) siblings = { 0 };

    for (int i = 0; i < vertices->n; i++) {
        const struct vertex *vertex = &builder->tree->vertices.v[vertices->v[i]];

        vec_push(&siblings, (struct sibling){ vertex, rank_of(vertex, builder->order) });
    }
    vec_sort(&siblings, compare_ranks);
    for (int i = 0; i < siblings.n; i++)
        add_box(builder, siblings.v[i].vertex, parent);
    free(siblings.v);
}

enum switch_order display_order_of(const struct snapshot *snap)
{
    if (text_equal(snap->cluster.switch_order, "name"))
        return SWITCHES_BY_NAME;
    return SWITCHES_BY_FIRST_HOST;
}

static void add_switches(struct display_builder *builder, const struct snapshot *snap)
{
    struct spanning_tree *tree = spanning_tree_create(snap);

    builder->tree = tree;
    if (tree->roots.n > 0) {
        add_siblings(builder, &tree->roots, -1);
    } else {
        for (int node = 0; node < snap->nodes.n; node++)
            place_node(builder, node, -1);
    }
    spanning_tree_destroy(tree);
}

static int compare_names(const void *a, const void *b)
{
    const struct vertex *x = a, *y = b;

    return natsort_compare(x->name, y->name);
}

static void add_groups(struct display_builder *builder, const struct snapshot *snap,
                       const struct groups *groups)
{
    int count = groups->names.strings.n;
    struct vertex *vertices = xcalloc((size_t)count + 1, sizeof *vertices);

    for (int i = 0; i <= count; i++)
        vertices[i] =
            (struct vertex){ .name = i < count ? groups->names.strings.v[i] : NO_GROUP_NAME,
                             .sw = -1 };
    for (int node = 0; node < snap->nodes.n; node++)
        vec_push(&vertices[groups->of_node[node] < 0 ? count : groups->of_node[node]].nodes, node);
    if (builder->order == SWITCHES_BY_NAME)
        vec_qsort(vertices, count, sizeof *vertices, compare_names);
    for (int i = 0; i <= count; i++) {
        add_box(builder, &vertices[i], -1);
        free(vertices[i].nodes.v);
    }
    builder->display->has_groups = true;
    free(vertices);
}

static struct display *create_empty(int node_count)
{
    struct display *display = xcalloc(1, sizeof *display);

    display->order = ints_filled(node_count, 0);
    display->index = ints_filled(node_count, -1);
    display->leaf = ints_filled(node_count, -1);
    return display;
}

struct display *display_create(const struct snapshot *snap, enum switch_order order)
{
    struct display_builder builder = { .order = order, .display = create_empty(snap->nodes.n) };

    add_switches(&builder, snap);
    return builder.display;
}

struct display *display_create_shown(const struct snapshot *snap, const bool *is_shown)
{
    struct display_builder builder = {
        .order = display_order_of(snap),
        .display = create_empty(snap->nodes.n),
        .is_shown = is_shown,
    };
    struct groups groups = { 0 };

    if (groups_find(&groups, snap))
        add_groups(&builder, snap, &groups);
    else
        add_switches(&builder, snap);
    groups_release(&groups);
    return builder.display;
}

void display_destroy(struct display *display)
{
    if (!display)
        return;
    for (int i = 0; i < display->boxes.n; i++)
        free(display->boxes.v[i].children.v);
    free(display->boxes.v);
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
