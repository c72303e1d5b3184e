/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches above the leaves. Each rail group starts as a connected component of its own. Level
 * by level, from the leaves up, the cables of that level merge components, and the subtrees that
 * meet in a component get a parent. Components only ever merge, so the result is a forest, and
 * parallel spines become one switch. */
#include "read/fabric/switch_tree.h"

#include <stdlib.h>

#include "util/unionfind.h"
#include "util/xalloc.h"

/* Physical switches that are connected by the cables followed so far. */
struct component {
    struct ints roots; /* the component's switches of the tree that have no parent yet */
    int named_after;   /* the physical switch that would name the parent of the roots */
};

struct merger {
    const struct switch_graph *graph;
    struct switch_names *names;
    struct switch_tree *tree;

    /* for each physical switch */
    int *sets;                    /* the components, for unionfind.h */
    struct component *components; /* valid at the root of each set */
    bool *joins_components;       /* is cabled down to several components, like a spine */
    int *parents_named;           /* how many parents are named after the switch so far */
};

static struct component *component_of(struct merger *merger, int sw)
{
    int root = unionfind_root(merger->sets, sw);

    return &merger->components[root];
}

/* A parent is named after the highest switch that joins components. If no switch does, the parent
 * is named after the lowest switch. Level alone will not do: a leaf without hosts is as far from
 * the other leaves as a core switch is. */
static int naming_priority(const struct merger *merger, int sw)
{
    int level = merger->graph->switches.v[sw].level;

    return merger->joins_components[sw] ? level : -level;
}

/* Which of two physical switches a parent is rather named after. */
static int choose_for_name(const struct merger *merger, int a, int b)
{
    int priority_a = naming_priority(merger, a);
    int priority_b = naming_priority(merger, b);

    if (priority_a == priority_b)
        return MIN(a, b); /* the lower GUID */
    return priority_a > priority_b ? a : b;
}

/* The items of both lists, which are left empty. Only the shorter list is copied, so that many
 * merges do not take quadratic time. */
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

static void merge_components(struct merger *merger, int sw, int neighbour)
{
    struct component *a = component_of(merger, sw);
    struct component *b = component_of(merger, neighbour);
    struct component merged;

    if (a == b)
        return;
    merged.named_after = choose_for_name(merger, a->named_after, b->named_after);
    merged.roots = take_both(&a->roots, &b->roots);
    unionfind_join(merger->sets, sw, neighbour);
    *component_of(merger, sw) = merged;
}

static void merge_with_neighbours(struct merger *merger, int sw)
{
    const struct ints *neighbours = &merger->graph->switches.v[sw].neighbours;

    for (int i = 0; i < neighbours->n; i++)
        merge_components(merger, sw, neighbours->v[i]);
}

static bool is_cabled_down_to_several_components(struct merger *merger, int sw)
{
    const struct physical_switch *switches = merger->graph->switches.v;
    const struct ints *neighbours = &switches[sw].neighbours;
    const struct component *first = NULL;

    for (int i = 0; i < neighbours->n; i++) {
        int neighbour = neighbours->v[i];

        if (switches[neighbour].level >= switches[sw].level)
            continue;
        if (!first)
            first = component_of(merger, neighbour);
        else if (component_of(merger, neighbour) != first)
            return true;
    }
    return false;
}

/* The first parent that is named after a spine has that spine's own name. A parent that is named
 * after a leaf always gets a suffix, since the leaf is in the tree too. */
static const char *name_parent(struct merger *merger, int named_after)
{
    const char *own_name = merger->graph->switches.v[named_after].name;
    bool is_leaf = merger->graph->switches.v[named_after].level == 0;
    int earlier = merger->parents_named[named_after];

    merger->parents_named[named_after]++;
    if (is_leaf)
        return switch_names_for_group(merger->names, own_name, earlier + 1);
    if (earlier == 0)
        return own_name;
    return switch_names_for_group(merger->names, own_name, earlier);
}

static void add_parent(struct merger *merger, struct component *component)
{
    struct tree_switch parent = { .name = name_parent(merger, component->named_after),
                                  .named_after = component->named_after,
                                  .children = component->roots };
    int index = merger->tree->n;

    vec_push(merger->tree, parent);
    component->roots = (struct ints){ 0 };
    vec_push(&component->roots, index);
}

/* Follow the cables that run sideways or up from a level. */
static void merge_level(struct merger *merger, int level)
{
    const struct switch_graph *graph = merger->graph;
    const struct ints *members = &graph->levels.v[level];

    /* Ask this before the cables of this level have merged the components. */
    if (level + 1 < graph->levels.n) {
        const struct ints *above = &graph->levels.v[level + 1];

        for (int i = 0; i < above->n; i++) {
            int sw = above->v[i];

            merger->joins_components[sw] = is_cabled_down_to_several_components(merger, sw);
        }
    }
    for (int i = 0; i < members->n; i++)
        merge_with_neighbours(merger, members->v[i]);
    for (int i = 0; i < members->n; i++) {
        struct component *component = component_of(merger, members->v[i]);

        if (component->roots.n > 1)
            add_parent(merger, component);
    }
}

/* Make one component of the rails behind a leaf of the tree, and put the leaf into that component.
 * A rail in a mixed subnet is merged only if that subnet is the rail group's home. Otherwise hosts
 * with no subnet in common could come under one root. */
static void merge_rails(struct merger *merger, int leaf)
{
    const struct physical_switch *switches = merger->graph->switches.v;
    int first = merger->tree->v[leaf].named_after;
    const struct rail_group *rails = &merger->graph->rail_groups.v[switches[first].rail_group];

    for (int i = 0; i < rails->switches.n; i++) {
        int rail = rails->switches.v[i];

        if (switches[rail].subnet == rails->home_subnet || !switches[rail].is_in_mixed_subnet)
            merge_components(merger, first, rail);
    }
    vec_push(&component_of(merger, first)->roots, leaf);
}

void switch_tree_add_parents(struct switch_tree *tree, const struct switch_graph *graph,
                             struct switch_names *names)
{
    int switch_count = graph->switches.n;
    struct merger merger = {
        .graph = graph,
        .names = names,
        .tree = tree,
        .sets = unionfind_create(switch_count),
        .components = xcalloc((size_t)switch_count, sizeof(struct component)),
        .joins_components = xcalloc((size_t)switch_count, sizeof(bool)),
        .parents_named = ints_filled(switch_count, 0),
    };

    for (int sw = 0; sw < switch_count; sw++)
        merger.components[sw].named_after = sw;
    for (int leaf = 0; leaf < tree->n; leaf++)
        merge_rails(&merger, leaf);
    for (int level = 0; level < graph->levels.n; level++)
        merge_level(&merger, level);
    for (int sw = 0; sw < switch_count; sw++)
        free(merger.components[sw].roots.v);
    free(merger.sets);
    free(merger.components);
    free(merger.joins_components);
    free(merger.parents_named);
}
