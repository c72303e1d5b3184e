/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/scheme.h"

#include <stdlib.h>

#include "util/xalloc.h"

enum {
    MAX_CHILDREN = 100,
    BOX_LEVELS = LML_LEVELS - 2
};

struct builder {
    const struct snapshot *snap;
    const struct display *display;
    struct scheme *scheme;
    int *heights; /* of each branch, were none of it folded */
};

/* The levels of groups that count children need above them. */
static int group_levels(int count)
{
    int levels = 0;

    for (; count > MAX_CHILDREN; count = (count + MAX_CHILDREN - 1) / MAX_CHILDREN)
        levels++;
    return levels;
}

static void measure_branches(struct builder *builder)
{
    for (int i = builder->display->branches.n - 1; i >= 0; i--) {
        const struct branch *branch = &builder->display->branches.v[i];
        int below = 0;

        for (int c = 0; c < branch->children.n; c++) {
            if (builder->heights[branch->children.v[c]] > below)
                below = builder->heights[branch->children.v[c]];
        }
        builder->heights[i] =
            1 + group_levels(branch->children.n ? branch->children.n : branch->count) + below;
    }
}

static int add_box(struct builder *builder, struct box box)
{
    const struct box *boxes = builder->scheme->boxes.v;

    box.height = 1;
    for (int i = 0; i < box.children.n; i++) {
        if (boxes[box.children.v[i]].height >= box.height)
            box.height = boxes[box.children.v[i]].height + 1;
    }
    vec_push(&builder->scheme->boxes, box);
    return builder->scheme->boxes.n - 1;
}

static const char *node_name(const struct builder *builder, int index)
{
    return builder->snap->nodes.v[builder->display->order[index]].name;
}

static int add_group(struct builder *builder, struct ints children, int first, int count)
{
    char *name =
        xasprintf("%s..%s", node_name(builder, first), node_name(builder, first + count - 1));
    struct box group = {
        strtab_intern(&builder->scheme->names, name), true, children, first, count, 0
    };

    free(name);
    return add_box(builder, group);
}

/* Put the boxes into groups, and those into groups, until they are few enough. */
static void bundle(struct builder *builder, struct ints *boxes)
{
    while (boxes->n > MAX_CHILDREN) {
        int groups = 0;

        for (int start = 0; start < boxes->n; start += MAX_CHILDREN) {
            int first = builder->scheme->boxes.v[boxes->v[start]].first, count = 0;
            struct ints members = { 0 };

            for (int i = start; i < boxes->n && i < start + MAX_CHILDREN; i++) {
                vec_push(&members, boxes->v[i]);
                count += builder->scheme->boxes.v[boxes->v[i]].count;
            }
            boxes->v[groups++] = add_group(builder, members, first, count);
        }
        boxes->n = groups;
    }
}

static int add_branch(struct builder *builder, const struct branch *branch)
{
    struct box box = { .name = branch->name, .first = branch->first, .count = branch->count };
    bool is_crowded_leaf = !branch->children.n && box.count > MAX_CHILDREN;

    for (int i = 0; i < branch->children.n; i++) {
        int child = add_branch(builder, &builder->display->branches.v[branch->children.v[i]]);

        vec_push(&box.children, child);
    }
    for (int i = 0; is_crowded_leaf && i < box.count; i += MAX_CHILDREN) {
        int count = box.count - i < MAX_CHILDREN ? box.count - i : MAX_CHILDREN;
        int group = add_group(builder, (struct ints){ 0 }, box.first + i, count);

        vec_push(&box.children, group);
    }
    bundle(builder, &box.children);
    return add_box(builder, box);
}

/* Replace each branch higher than height by its children. Returns whether there was one. */
static bool fold(const struct builder *builder, struct ints *branches, int height)
{
    struct ints kept = { 0 };
    bool folded = false;

    for (int i = 0; i < branches->n; i++) {
        const struct ints *children = &builder->display->branches.v[branches->v[i]].children;

        if (builder->heights[branches->v[i]] <= height || children->n == 0) {
            vec_push(&kept, branches->v[i]);
            continue;
        }
        for (int c = 0; c < children->n; c++)
            vec_push(&kept, children->v[c]);
        folded = true;
    }
    free(branches->v);
    *branches = kept;
    return folded;
}

static void note_levels(struct scheme *scheme, const struct box *box, int level)
{
    if (box->children.n == 0) {
        scheme->levels[level + 1] |= LEVEL_NODE;
        scheme->levels[level + 2] |= LEVEL_CORE;
    }
    for (int i = 0; i < box->children.n; i++) {
        const struct box *child = &scheme->boxes.v[box->children.v[i]];

        scheme->levels[level + 1] |= child->is_group ? LEVEL_GROUP : LEVEL_SWITCH;
        note_levels(scheme, child, level + 1);
    }
}

struct scheme *scheme_create(const struct snapshot *snap, const struct display *display)
{
    struct builder builder = { snap, display, xcalloc(1, sizeof(struct scheme)),
                               ints_filled(display->branches.n, 0) };
    struct branch top = { .count = snap->nodes.n };
    int fabrics = 0;

    measure_branches(&builder);
    ints_copy(&top.children, &display->roots);
    for (int i = 0; i < display->roots.n; i++)
        fabrics += display->branches.v[display->roots.v[i]].sw >= 0;
    if (fabrics == 1) /* a root above all other switches says nothing, and costs a level */
        fold(&builder, &top.children, 0);
    while (fold(&builder, &top.children, BOX_LEVELS - group_levels(top.children.n)))
        continue;
    if (fabrics == 1 && display->branches.v[display->roots.v[0]].children.n)
        top.name = display->branches.v[display->roots.v[0]].name;
    builder.scheme->top = add_branch(&builder, &top);
    note_levels(builder.scheme, &builder.scheme->boxes.v[builder.scheme->top], 0);
    free(top.children.v);
    free(builder.heights);
    return builder.scheme;
}

void scheme_destroy(struct scheme *scheme)
{
    for (int i = 0; i < scheme->boxes.n; i++)
        free(scheme->boxes.v[i].children.v);
    free(scheme->boxes.v);
    strtab_release(&scheme->names);
    free(scheme);
}
