/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each unit starts as a group of its own. Level by level, from the leaves up, the cables of that
 * level merge groups, and the subtrees that meet in a group get a parent. Groups only ever merge,
 * so the result is a forest, and parallel spines become one switch. */
#include "read/fabric/tree_parents.h"

#include <stdlib.h>

#include "util/unionfind.h"
#include "util/xalloc.h"

struct group {
    struct ints roots; /* the switches of the tree in it that have no parent yet */
    int named_after;   /* the physical switch that would give its name to their parent */
};

struct grouping {
    const struct physical_switches *switches;
    const struct switch_levels *levels;
    struct switch_names *names;
    struct switch_tree *tree;

    /* for each physical switch */
    int *sets;            /* the groups, for unionfind.h */
    struct group *groups; /* valid at the root of each set */
    bool *joins_groups;   /* it is cabled down to several groups, as a spine is */
    int *parents_named;   /* how many are named after it so far */
};

static struct group *group_of(struct grouping *grouping, int sw)
{
    int root = unionfind_root(grouping->sets, sw);

    return &grouping->groups[root];
}

/* The highest switch that joins groups names their parent, or failing that the lowest of the
 * others. Level alone will not do: a leaf without hosts is as far from the other leaves as a core
 * switch is. */
static int naming_priority(const struct grouping *grouping, int sw)
{
    int level = grouping->levels->of_switch[sw];

    return grouping->joins_groups[sw] ? level : -level;
}

/* Which of two physical switches a parent is rather named after. */
static int choose_for_name(const struct grouping *grouping, int a, int b)
{
    int priority_a = naming_priority(grouping, a);
    int priority_b = naming_priority(grouping, b);

    if (priority_a == priority_b)
        return MIN(a, b); /* the lower GUID */
    return priority_a > priority_b ? a : b;
}

/* The items of both lists, which are left empty. It copies the shorter one, so that many merges
 * do not take quadratic time. */
static struct ints take_both(struct ints *a, struct ints *b)
{
    struct ints *longer = a->n >= b->n ? a : b;
    struct ints *shorter = longer == a ? b : a;
    struct ints both = *longer;

    ints_append(&both, shorter);
    free(shorter->v);
    *a = (struct ints){ 0 };
    *b = (struct ints){ 0 };
    return both;
}

static void merge_groups(struct grouping *grouping, int sw, int neighbour)
{
    struct group *a = group_of(grouping, sw);
    struct group *b = group_of(grouping, neighbour);
    struct group merged;

    if (a == b)
        return;
    merged.named_after = choose_for_name(grouping, a->named_after, b->named_after);
    merged.roots = take_both(&a->roots, &b->roots);
    unionfind_join(grouping->sets, sw, neighbour);
    *group_of(grouping, sw) = merged;
}

static void merge_with_neighbours(struct grouping *grouping, int sw)
{
    const struct ints *neighbours = &grouping->switches->v[sw].neighbours;

    for (int i = 0; i < neighbours->n; i++)
        merge_groups(grouping, sw, neighbours->v[i]);
}

static bool is_cabled_down_to_several_groups(struct grouping *grouping, int sw)
{
    const struct ints *neighbours = &grouping->switches->v[sw].neighbours;
    const int *level_of = grouping->levels->of_switch;
    const struct group *first = NULL;

    for (int i = 0; i < neighbours->n; i++) {
        int neighbour = neighbours->v[i];

        if (level_of[neighbour] >= level_of[sw])
            continue;
        if (!first)
            first = group_of(grouping, neighbour);
        else if (group_of(grouping, neighbour) != first)
            return true;
    }
    return false;
}

/* The first parent that is named after a spine has that spine's own name. A leaf needs its name
 * for itself. */
static const char *name_parent(struct grouping *grouping, int named_after)
{
    const char *own_name = grouping->switches->v[named_after].name;
    bool is_leaf = grouping->levels->of_switch[named_after] == 0;
    int earlier = grouping->parents_named[named_after];

    grouping->parents_named[named_after]++;
    if (is_leaf)
        return switch_names_for_group(grouping->names, own_name, earlier + 1);
    if (earlier == 0)
        return own_name;
    return switch_names_for_group(grouping->names, own_name, earlier);
}

static void add_parent(struct grouping *grouping, struct group *group)
{
    struct tree_switch parent = { .name = name_parent(grouping, group->named_after),
                                  .named_after = group->named_after,
                                  .children = group->roots };
    int index = grouping->tree->n;

    vec_push(grouping->tree, parent);
    group->roots = (struct ints){ 0 };
    vec_push(&group->roots, index);
}

/* Follow the cables that run sideways or up from a level. */
static void merge_level(struct grouping *grouping, int level)
{
    const struct switch_levels *levels = grouping->levels;
    const struct ints *members = &levels->members.v[level];

    /* This has to be seen before those cables have made one group of the several. */
    if (level + 1 < levels->members.n) {
        const struct ints *above = &levels->members.v[level + 1];

        for (int i = 0; i < above->n; i++) {
            int sw = above->v[i];

            grouping->joins_groups[sw] = is_cabled_down_to_several_groups(grouping, sw);
        }
    }
    for (int i = 0; i < members->n; i++)
        merge_with_neighbours(grouping, members->v[i]);
    for (int i = 0; i < members->n; i++) {
        struct group *group = group_of(grouping, members->v[i]);

        if (group->roots.n > 1)
            add_parent(grouping, group);
    }
}

static struct group *create_groups(int switch_count)
{
    struct group *groups = xcalloc((size_t)switch_count, sizeof *groups);

    for (int sw = 0; sw < switch_count; sw++)
        groups[sw].named_after = sw;
    return groups;
}

/* Make one group of the rails behind a leaf of the tree, and put the leaf into it. */
static void merge_rails(struct grouping *grouping, const struct fabric_shape *shape, int leaf)
{
    int first = grouping->tree->v[leaf].named_after;
    const struct ints *rails = &shape->units.list.v[shape->units.of_switch[first]].switches;

    for (int i = 0; i < rails->n; i++) {
        if (subnets_let_join(&shape->subnets, &shape->units, rails->v[i]))
            merge_groups(grouping, first, rails->v[i]);
    }
    vec_push(&group_of(grouping, first)->roots, leaf);
}

void tree_parents_add(struct switch_tree *tree, const struct fabric_shape *shape,
                      struct switch_names *names)
{
    const struct physical_switches *switches = &shape->switches;
    const struct switch_levels *levels = &shape->levels;
    struct grouping grouping = {
        .switches = switches,
        .levels = levels,
        .names = names,
        .tree = tree,
        .sets = unionfind_create(switches->n),
        .groups = create_groups(switches->n),
        .joins_groups = xcalloc((size_t)switches->n, sizeof(bool)),
        .parents_named = ints_filled(switches->n, 0),
    };

    for (int leaf = 0; leaf < tree->n; leaf++)
        merge_rails(&grouping, shape, leaf);
    for (int level = 0; level < levels->members.n; level++)
        merge_level(&grouping, level);
    for (int sw = 0; sw < switches->n; sw++)
        free(grouping.groups[sw].roots.v);
    free(grouping.sets);
    free(grouping.groups);
    free(grouping.joins_groups);
    free(grouping.parents_named);
}
