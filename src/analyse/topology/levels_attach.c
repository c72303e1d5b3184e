/* SPDX-License-Identifier: GPL-2.0-or-later */
/* New parents for the listed groups that are detached or new. Such an orphan climbs the real forest
 * until it comes to a real group with attached leaves, and then joins the lowest listed group that
 * has all those leaves. Orphans that meet earlier on the way become the children of a new group,
 * which climbs on as one orphan. */
#include "analyse/topology/levels.h"

#include <stdlib.h>

#include "util/xalloc.h"

/* Orphans that have climbed to a real group with attached leaves. */
struct arrival {
    struct levels *levels;
    int real;
    struct ints leaves; /* the attached leaves under real, in rising order */
    const struct ints *orphans;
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

static void find_attached_leaves(struct arrival *arrival)
{
    const struct levels *levels = arrival->levels;
    struct ints groups = { 0 };

    switch_groups_collect(&levels->real, arrival->real, &groups);
    for (int i = 0; i < groups.n; i++) {
        if (levels->real.list.v[groups.v[i]].is_leaf && levels->attached[groups.v[i]])
            vec_push(&arrival->leaves, groups.v[i]);
    }
    ints_sort_unique(&arrival->leaves);
    free(groups.v);
}

/* How many attached leaves a listed group has besides arrival->leaves; -1 if the group lacks any of
 * arrival->leaves. */
static int count_other_leaves(const struct arrival *arrival, int listed)
{
    struct ints own = { 0 };
    int found = 0;

    levels_attached_leaves(arrival->levels, listed, &own);
    for (int i = 0; i < own.n && found < arrival->leaves.n; i++) {
        if (own.v[i] == arrival->leaves.v[found])
            found++;
    }
    free(own.v);
    return found == arrival->leaves.n ? own.n - found : -1;
}

/* The lowest listed group at or under root that has all of arrival->leaves, as root must. *parent
 * becomes the parent of the result, and stays unchanged if the result is root. */
static int find_lowest(const struct arrival *arrival, int root, int *parent)
{
    const struct ints *children = &arrival->levels->listed.list.v[root].children;

    for (int i = 0; i < children->n; i++) {
        if (count_other_leaves(arrival, children->v[i]) >= 0) {
            *parent = root;
            return find_lowest(arrival, children->v[i], parent);
        }
    }
    return root;
}

/* Whether a listed group that has all of arrival->leaves stands for a real group below
 * arrival->real, and so cannot be the parent. An example is the spine of an old pod, when the
 * orphans are a new pod. */
static bool is_too_low(const struct arrival *arrival, int listed)
{
    if (arrival->levels->listed.list.v[listed].is_leaf)
        return true;
    if (arrival->leaves.n == 1 || count_other_leaves(arrival, listed) > 0)
        return false;
    return levels_common(arrival->levels, &arrival->leaves) != arrival->real;
}

static bool has_whole_fabric(const struct arrival *arrival)
{
    const struct levels *levels = arrival->levels;

    return levels->attached[levels_child_towards(levels, levels->top, arrival->real)] ==
           arrival->leaves.n;
}

/* Find the orphans a parent in the listed tree of root, or add a parent above root. Returns whether
 * the orphans got a parent. */
static bool join_tree(const struct arrival *arrival, int root)
{
    struct levels *levels = arrival->levels;
    int above = NO_GROUP;
    int parent = find_lowest(arrival, root, &above);

    if (is_too_low(arrival, parent))
        parent = above;
    if (parent == NO_GROUP && !has_whole_fabric(arrival))
        return false;
    if (parent == NO_GROUP) {
        parent = levels_add(levels, arrival->real);
        levels->states.v[root].is_detached = true;
        adopt(levels, parent, root);
    }
    adopt_all(levels, parent, arrival->orphans);
    return true;
}

static void join_attached(struct levels *levels, int real, const struct ints *orphans)
{
    struct arrival arrival = { .levels = levels, .real = real, .orphans = orphans };
    int group_count = levels->listed.list.n; /* without the groups that the loop adds */
    bool have_parent = false;

    find_attached_leaves(&arrival);
    for (int root = 0; root < group_count; root++) {
        if (levels_is_root(levels, root) && count_other_leaves(&arrival, root) >= 0)
            have_parent |= join_tree(&arrival, root);
    }
    for (int i = 0; i < orphans->n; i++)
        levels_set_attached(levels, orphans->v[i], have_parent);
    free(arrival.leaves.v);
}

/* The orphans have climbed to a real group. Attach them if that group has attached leaves, or else
 * combine several orphans under one new group. Afterwards *orphans holds the groups that must climb
 * further. */
static void attach_or_combine(struct levels *levels, int real, struct ints *orphans)
{
    if (orphans->n > 0 && levels->attached[real] > 0) {
        join_attached(levels, real, orphans);
        orphans->n = 0;
    } else if (orphans->n > 1 && !levels->real.list.v[real].is_leaf) {
        int parent = levels_add(levels, real);

        adopt_all(levels, parent, orphans);
        ints_reset(orphans, 1, parent);
    }
}

/* Whether the group is a leaf that has no parent in the file, and that stands for a real leaf. */
static bool is_root_leaf(const struct levels *levels, int listed)
{
    const struct listed_state *state = &levels->states.v[listed];

    if (!levels->listed.list.v[listed].is_leaf || state->real == NO_GROUP)
        return false;
    return !state->is_detached && levels_is_root(levels, listed);
}

/* For each fabric of which the file has only root leaves, how many root leaves those are. The array
 * is indexed by the fabric's real group, and the caller frees it. */
static int *count_root_leaves(const struct levels *levels)
{
    int *counts = ints_filled(levels->real.list.n, 0);

    for (int listed = 0; listed < levels->listed.list.n; listed++) {
        int fabric;

        if (!is_root_leaf(levels, listed))
            continue;
        fabric = levels_child_towards(levels, levels->top, levels->states.v[listed].real);
        if (levels->attached[fabric] == 0)
            counts[fabric]++;
    }
    return counts;
}

/* For each real group, the orphans that start to climb there. If the file has a fabric as one root
 * leaf, that leaf is an orphan too, so that the fabric stays under one root when leaves are added.
 * If the file has a fabric as several root leaves, the fabric stays flat. */
static struct ints *find_starts(struct levels *levels)
{
    struct ints *starts = xcalloc((size_t)levels->real.list.n, sizeof *starts);
    int *root_leaf_counts = count_root_leaves(levels);

    for (int listed = 0; listed < levels->listed.list.n; listed++) {
        int real, root_leaf_count;

        if (!levels->states.v[listed].is_detached && !is_root_leaf(levels, listed))
            continue;
        real = levels_common_of(levels, listed);
        if (real == levels->top)
            continue;
        root_leaf_count = root_leaf_counts[levels_child_towards(levels, levels->top, real)];
        if (root_leaf_count == 1)
            levels->states.v[listed].is_detached = true;
        if (root_leaf_count <= 1 && levels->states.v[listed].is_detached) {
            vec_push(&starts[real], listed);
            /* Until this orphan starts to climb, other orphans may join it. */
            levels_set_attached(levels, listed, true);
        }
    }
    free(root_leaf_counts);
    return starts;
}

void levels_attach(struct levels *levels)
{
    struct ints *starts = find_starts(levels);
    struct ints *orphans = xcalloc((size_t)levels->real.list.n, sizeof *orphans);

    for (int real = 0; real < levels->top; real++) {
        for (int i = 0; i < starts[real].n; i++)
            levels_set_attached(levels, starts[real].v[i], false);
        ints_append(&orphans[real], &starts[real]);
        attach_or_combine(levels, real, &orphans[real]);
        ints_append(&orphans[levels->real.list.v[real].parent], &orphans[real]);
    }
    ints_free_each(starts, levels->real.list.n);
    ints_free_each(orphans, levels->real.list.n);
}
