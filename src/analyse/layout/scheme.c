/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What all schemes share, and the scheme that follows the switches. */
#include "analyse/layout/scheme.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

static void release_item(struct scheme_item *item)
{
    for (int i = 0; i < item->children.n; i++)
        release_item(&item->children.v[i]);
    free(item->children.v);
}

void scheme_destroy(struct scheme *scheme)
{
    if (!scheme)
        return;
    release_item(&scheme->top);
    strtab_release(&scheme->names);
    free(scheme);
}

struct scheme_item scheme_item_of_node(const struct node *node, int index)
{
    return (struct scheme_item){
        .kind = ITEM_NODE,
        .index = index,
        .name = node->name,
        .node = node,
        .cells.cores = (int)node_total(node, RESOURCE_CPU),
        .cells.gpus = (int)node_total(node, RESOURCE_GPU),
        .node_count = 1,
    };
}

void scheme_item_add(struct scheme_item *box, struct scheme_item child)
{
    vec_push(&box->children, child);
    box->node_count += child.node_count;
    box->height = MAX(box->height, child.height + 1);
}

static const char *first_host(const struct scheme_item *item)
{
    while (item->children.n > 0)
        item = &item->children.v[0];
    return item->name;
}

static const char *last_host(const struct scheme_item *item)
{
    while (item->children.n > 0)
        item = &item->children.v[item->children.n - 1];
    return item->name;
}

static struct scheme_item make_group(struct scheme *scheme, const struct scheme_item *members,
                                     int count)
{
    struct scheme_item group = { .kind = ITEM_GROUP, .index = members[0].index };

    group.name = strtab_printf(&scheme->names, "%s..%s", first_host(&members[0]),
                               last_host(&members[count - 1]));
    for (int i = 0; i < count; i++)
        scheme_item_add(&group, members[i]);
    return group;
}

void scheme_group_children(struct scheme *scheme, struct scheme_item *box)
{
    while (box->children.n > SCHEME_MAX_CHILDREN) {
        struct scheme_items members = box->children;

        box->children = (struct scheme_items){ 0 };
        box->node_count = 0;
        for (int first = 0; first < members.n; first += SCHEME_MAX_CHILDREN) {
            int count = MIN(members.n - first, SCHEME_MAX_CHILDREN);

            scheme_item_add(box, make_group(scheme, &members.v[first], count));
        }
        free(members.v);
    }
}

/* How many levels of groups scheme_group_children() makes for so many children. */
static int scheme_group_levels(int children)
{
    int levels = 0;

    for (; children > SCHEME_MAX_CHILDREN; levels++)
        children = (children + SCHEME_MAX_CHILDREN - 1) / SCHEME_MAX_CHILDREN;
    return levels;
}

/* --- The scheme of the switches */

enum {
    BOX_LEVELS = LML_LEVELS - 2 /* nodes and cores take one each */
};

/* The levels that each box of the display needs, groups included. The caller frees the array. */
static int *measure_heights(const struct display *display)
{
    int *heights = ints_filled(display->boxes.n, 0);

    for (int i = display->boxes.n - 1; i >= 0; i--) {
        const struct display_box *box = &display->boxes.v[i];
        int members = box->children.n > 0 ? box->children.n : box->count;
        int below = 0;

        for (int c = 0; c < box->children.n; c++)
            below = MAX(below, heights[box->children.v[c]]);
        heights[i] = 1 + scheme_group_levels(members) + below;
    }
    return heights;
}

/* Replace each box that is higher than limit by its children. Returns whether any was replaced. */
static bool unwrap(const struct display *display, const int *heights, int limit, struct ints *boxes)
{
    struct ints kept = { 0 };
    bool has_changed = false;

    for (int i = 0; i < boxes->n; i++) {
        const struct ints *children = &display->boxes.v[boxes->v[i]].children;

        if (heights[boxes->v[i]] > limit && children->n > 0) {
            ints_append(&kept, children);
            has_changed = true;
        } else {
            vec_push(&kept, boxes->v[i]);
        }
    }
    free(boxes->v);
    *boxes = kept;
    return has_changed;
}

/* The box of the nodes on no switch is a root too, but does not count as a fabric. */
static bool has_one_fabric(const struct display *display)
{
    int fabrics = 0;

    for (int i = 0; i < display->roots.n; i++)
        fabrics += display->boxes.v[display->roots.v[i]].sw >= 0;
    return fabrics == 1;
}

/* A box for the whole view. The caller frees its children. */
static struct display_box make_top(const struct display *display)
{
    struct display_box top = { .count = display->node_count };
    int *heights = measure_heights(display);

    ints_copy(&top.children, &display->roots);
    /* A root above all other switches says nothing, and costs a level. */
    if (has_one_fabric(display) && unwrap(display, heights, 0, &top.children))
        top.name = display->boxes.v[display->roots.v[0]].name;
    while (
        unwrap(display, heights, BOX_LEVELS - scheme_group_levels(top.children.n), &top.children))
        continue;
    free(heights);
    return top;
}

static struct scheme_item convert_box(struct scheme *scheme, const struct snapshot *snap,
                                      const struct display *display, const struct display_box *box)
{
    struct scheme_item item = { .kind = display->has_groups ? ITEM_NAMED_BOX : ITEM_SWITCH,
                                .index = box->first,
                                .name = box->name };

    for (int i = 0; i < box->children.n; i++) {
        const struct display_box *child = &display->boxes.v[box->children.v[i]];

        scheme_item_add(&item, convert_box(scheme, snap, display, child));
    }
    if (box->children.n == 0) {
        for (int index = box->first; index < box->first + box->count; index++)
            scheme_item_add(&item,
                            scheme_item_of_node(&snap->nodes.v[display->order[index]], index));
    }
    scheme_group_children(scheme, &item);
    return item;
}

/* A lone box around everything would only cost a click. */
static void drop_lone_boxes(struct scheme_item *top)
{
    while (top->children.n == 1 && top->height > 1) {
        struct scheme_item lone = top->children.v[0];

        free(top->children.v);
        top->children = lone.children;
        top->height = lone.height;
        top->name = text_or(top->name, lone.name);
    }
}

struct scheme *scheme_of_switches(const struct snapshot *snap, const struct display *display)
{
    struct scheme *scheme = xcalloc(1, sizeof *scheme);
    struct display_box top = make_top(display);

    scheme->top = convert_box(scheme, snap, display, &top);
    drop_lone_boxes(&scheme->top);
    free(top.children.v);
    return scheme;
}
