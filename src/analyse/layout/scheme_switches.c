/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/scheme_switches.h"

#include <stdlib.h>

#include "util/xalloc.h"

enum {
    BOX_LEVELS = LML_LEVELS - 2 /* nodes and cores take one each */
};

/* The levels of boxes that each branch needs, groups included. The caller frees the array. */
static int *measure_heights(const struct display *display)
{
    int *heights = ints_filled(display->branches.n, 0);

    for (int i = display->branches.n - 1; i >= 0; i--) {
        const struct branch *branch = &display->branches.v[i];
        int members = branch->children.n > 0 ? branch->children.n : branch->count;
        int below = 0;

        for (int c = 0; c < branch->children.n; c++)
            below = MAX(below, heights[branch->children.v[c]]);
        heights[i] = 1 + scheme_group_levels(members) + below;
    }
    return heights;
}

/* Replace each of the branches that is higher than limit by its children. Returns whether there
 * was one. */
static bool unwrap(const struct display *display, const int *heights, int limit,
                   struct ints *branches)
{
    struct ints kept = { 0 };
    bool has_changed = false;

    for (int i = 0; i < branches->n; i++) {
        const struct ints *children = &display->branches.v[branches->v[i]].children;

        if (heights[branches->v[i]] > limit && children->n > 0) {
            ints_append(&kept, children);
            has_changed = true;
        } else {
            vec_push(&kept, branches->v[i]);
        }
    }
    free(branches->v);
    *branches = kept;
    return has_changed;
}

/* The nodes on no switch make a root too, but no fabric. */
static bool has_one_fabric(const struct display *display)
{
    int fabrics = 0;

    for (int i = 0; i < display->roots.n; i++)
        fabrics += display->branches.v[display->roots.v[i]].sw >= 0;
    return fabrics == 1;
}

/* A branch for the whole view. The caller frees its children. */
static struct branch make_top(const struct display *display)
{
    struct branch top = { .count = display->node_count };
    int *heights = measure_heights(display);

    ints_copy(&top.children, &display->roots);
    /* A root above all other switches says nothing, and costs a level. */
    if (has_one_fabric(display) && unwrap(display, heights, 0, &top.children))
        top.name = display->branches.v[display->roots.v[0]].name;
    while (
        unwrap(display, heights, BOX_LEVELS - scheme_group_levels(top.children.n), &top.children))
        continue;
    free(heights);
    return top;
}

static struct place make_box(struct scheme *scheme, const struct snapshot *snap,
                             const struct display *display, const struct branch *branch)
{
    struct place box = { .kind = display->has_groups ? PLACE_NAMED_BOX : PLACE_SWITCH,
                         .index = branch->first,
                         .name = branch->name };

    for (int i = 0; i < branch->children.n; i++) {
        const struct branch *child = &display->branches.v[branch->children.v[i]];

        place_add(&box, make_box(scheme, snap, display, child));
    }
    if (branch->children.n == 0) {
        for (int index = branch->first; index < branch->first + branch->count; index++)
            place_add(&box, place_of_node(&snap->nodes.v[display->order[index]], index));
    }
    scheme_group_children(scheme, &box);
    return box;
}

struct scheme *scheme_of_switches(const struct snapshot *snap, const struct display *display)
{
    struct scheme *scheme = xcalloc(1, sizeof *scheme);
    struct branch top = make_top(display);

    scheme->top = make_box(scheme, snap, display, &top);
    free(top.children.v);
    return scheme;
}
