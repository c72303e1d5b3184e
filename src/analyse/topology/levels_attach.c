/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A detached group climbs the real forest until it meets placed leaves, and joins the lowest listed
 * group that has them all. Those that meet on the way become the children of a new group. */
#include "analyse/topology/levels.h"

#include <stdlib.h>

#include "util/xalloc.h"

/* The placed leaves under a real group, and the listed groups that have come to it. */
struct meeting {
    struct levels *levels;
    int real;
    struct ints leaves;
    const struct ints *guests;
};

static void adopt(struct levels *levels, int parent, int child)
{
    vec_push(&levels->listed.list.v[parent].children, child);
    vec_push(&levels->states.v[child].new_parents, parent);
}

static void adopt_all(struct levels *levels, int parent, const struct ints *children)
{
    for (int i = 0; i < children->n; i++)
        adopt(levels, parent, children->v[i]);
}

static void find_placed_leaves(struct meeting *meeting)
{
    const struct levels *levels = meeting->levels;
    struct ints groups = { 0 };

    switch_groups_collect(&levels->real, meeting->real, &groups);
    for (int i = 0; i < groups.n; i++) {
        if (levels->real.list.v[groups.v[i]].is_leaf && levels->placed[groups.v[i]])
            vec_push(&meeting->leaves, groups.v[i]);
    }
    ints_sort_unique(&meeting->leaves);
    free(groups.v);
}

/* How many other placed leaves a listed group has; -1 unless it has all those of the meeting. */
static int count_surplus(const struct meeting *meeting, int listed)
{
    struct ints own = { 0 };
    int found = 0;

    levels_placed_leaves(meeting->levels, listed, &own);
    for (int i = 0; i < own.n && found < meeting->leaves.n; i++) {
        if (own.v[i] == meeting->leaves.v[found])
            found++;
    }
    free(own.v);
    return found == meeting->leaves.n ? own.n - found : -1;
}

/* The lowest group at or under root that has all the leaves of the meeting, which root must have.
 * *parent becomes the one above it, or NO_GROUP. */
static int find_lowest(const struct meeting *meeting, int root, int *parent)
{
    const struct ints *children = &meeting->levels->listed.list.v[root].children;

    for (int i = 0; i < children->n; i++) {
        if (count_surplus(meeting, children->v[i]) >= 0) {
            *parent = root;
            return find_lowest(meeting, children->v[i], parent);
        }
    }
    return root;
}

/* Whether a listed group with all the leaves stands for a real one below the meeting, as the spine
 * of an old pod does when a new pod arrives. */
static bool is_too_low(const struct meeting *meeting, int listed)
{
    if (meeting->levels->listed.list.v[listed].is_leaf)
        return true;
    if (meeting->leaves.n == 1 || count_surplus(meeting, listed) > 0)
        return false;
    return levels_common(meeting->levels, &meeting->leaves) != meeting->real;
}

static bool has_whole_fabric(const struct meeting *meeting)
{
    const struct levels *levels = meeting->levels;

    return levels->placed[levels_branch(levels, levels->top, meeting->real)] == meeting->leaves.n;
}

/* Returns whether the guests got a parent. */
static bool join_tree(const struct meeting *meeting, int root)
{
    struct levels *levels = meeting->levels;
    int above = NO_GROUP;
    int parent = find_lowest(meeting, root, &above);

    if (is_too_low(meeting, parent))
        parent = above;
    if (parent == NO_GROUP && !has_whole_fabric(meeting))
        return false;
    if (parent == NO_GROUP) {
        parent = levels_add(levels, meeting->real);
        levels->states.v[root].is_detached = true;
        adopt(levels, parent, root);
    }
    adopt_all(levels, parent, meeting->guests);
    return true;
}

static void join_placed(struct levels *levels, int real, const struct ints *guests)
{
    struct meeting meeting = { .levels = levels, .real = real, .guests = guests };
    int group_count = levels->listed.list.n; /* without any that this adds */
    bool have_parent = false;

    find_placed_leaves(&meeting);
    for (int root = 0; root < group_count; root++) {
        if (levels_is_root(levels, root) && count_surplus(&meeting, root) >= 0)
            have_parent |= join_tree(&meeting, root);
    }
    for (int i = 0; i < guests->n; i++)
        levels_set_placed(levels, guests->v[i], have_parent);
    free(meeting.leaves.v);
}

/* guests holds those that have come to a real group. Leave in it those that climb on. */
static void meet(struct levels *levels, int real, struct ints *guests)
{
    if (guests->n > 0 && levels->placed[real] > 0) {
        join_placed(levels, real, guests);
        guests->n = 0;
    } else if (guests->n > 1 && !levels->real.list.v[real].is_leaf) {
        int parent = levels_add(levels, real);

        adopt_all(levels, parent, guests);
        ints_reset(guests, 1, parent);
    }
}

/* A listed leaf without a parent, which stands for a real one. */
static bool is_loose(const struct levels *levels, int listed)
{
    const struct listed_state *state = &levels->states.v[listed];

    if (!levels->listed.list.v[listed].is_leaf || state->real == NO_GROUP)
        return false;
    return !state->is_detached && levels_is_root(levels, listed);
}

/* For each fabric that the file has as loose leaves alone, how many those are. The caller frees the
 * array, which goes by real groups. */
static int *count_loose_leaves(const struct levels *levels)
{
    int *counts = ints_filled(levels->real.list.n, 0);

    for (int listed = 0; listed < levels->listed.list.n; listed++) {
        int fabric;

        if (!is_loose(levels, listed))
            continue;
        fabric = levels_branch(levels, levels->top, levels->states.v[listed].real);
        if (levels->placed[fabric] == 0)
            counts[fabric]++;
    }
    return counts;
}

/* For each real group, the listed ones that start to climb there. A fabric that the file has as one
 * leaf is whole, and must stay so: that leaf climbs too. One that it has as several stays flat. */
static struct ints *find_starts(struct levels *levels)
{
    struct ints *starts = xcalloc((size_t)levels->real.list.n, sizeof *starts);
    int *loose_counts = count_loose_leaves(levels);

    for (int listed = 0; listed < levels->listed.list.n; listed++) {
        int real, loose_count;

        if (!levels->states.v[listed].is_detached && !is_loose(levels, listed))
            continue;
        real = levels_common_of(levels, listed);
        if (real == levels->top)
            continue;
        loose_count = loose_counts[levels_branch(levels, levels->top, real)];
        if (loose_count == 1)
            levels->states.v[listed].is_detached = true;
        if (loose_count <= 1 && levels->states.v[listed].is_detached) {
            vec_push(&starts[real], listed);
            levels_set_placed(levels, listed, true); /* until it starts, others may join it */
        }
    }
    free(loose_counts);
    return starts;
}

void levels_attach(struct levels *levels)
{
    struct ints *starts = find_starts(levels);
    struct ints *guests = xcalloc((size_t)levels->real.list.n, sizeof *guests);

    for (int real = 0; real < levels->top; real++) {
        for (int i = 0; i < starts[real].n; i++)
            levels_set_placed(levels, starts[real].v[i], false);
        ints_append(&guests[real], &starts[real]);
        meet(levels, real, &guests[real]);
        ints_append(&guests[levels->real.list.v[real].parent], &guests[real]);
    }
    ints_free_each(starts, levels->real.list.n);
    ints_free_each(guests, levels->real.list.n);
}
