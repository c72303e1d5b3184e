/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two forests of switch groups, and the questions that checking and attaching ask of them. */
#include "analyse/topology/levels.h"

#include <stdlib.h>

#include "util/unionfind.h"
#include "util/xalloc.h"

/* Add a group without members, parent or children, and return its index. */
static int switch_groups_add(struct switch_groups *groups, bool is_leaf)
{
    vec_push(&groups->list, (struct switch_group){ .parent = NO_GROUP, .is_leaf = is_leaf });
    return groups->list.n - 1;
}

static void switch_groups_link(struct switch_groups *groups, int parent, int child)
{
    groups->list.v[child].parent = parent;
    vec_push(&groups->list.v[parent].children, child);
}

static void add_leaves(struct switch_groups *groups, const struct network *network)
{
    groups->leaf_of = ints_filled(network->switches.n, NO_GROUP);
    for (int sw = 0; sw < network->switches.n; sw++) {
        if (network->switches.v[sw].level > 0 && network->switches.v[sw].hosts.n == 0)
            continue;
        groups->leaf_of[sw] = switch_groups_add(groups, true);
        vec_push(&groups->list.v[groups->leaf_of[sw]].switches, sw);
    }
}

/* Add the groups of one level. connected has, as disjoint sets, the switches that the lower levels
 * join. Returns whether the level has any switch. */
static bool add_level(struct switch_groups *groups, const struct network *network, int level,
                      int *connected)
{
    const struct netswitch *switches = network->switches.v;
    int *group_of_set = ints_filled(network->switches.n, NO_GROUP);
    int lower_count = groups->list.n;

    for (int sw = 0; sw < network->switches.n; sw++) {
        if (switches[sw].level != level)
            continue;
        for (int c = 0; c < switches[sw].children.n; c++)
            unionfind_join(connected, sw, switches[sw].children.v[c]);
    }
    for (int sw = 0; sw < network->switches.n; sw++) {
        int *group = &group_of_set[unionfind_root(connected, sw)];

        if (switches[sw].level != level)
            continue;
        if (*group == NO_GROUP)
            *group = switch_groups_add(groups, false);
        vec_push(&groups->list.v[*group].switches, sw);
    }
    for (int i = 0; i < lower_count; i++) {
        const struct switch_group *lower = &groups->list.v[i];
        int parent = group_of_set[unionfind_root(connected, lower->switches.v[0])];

        if (lower->parent == NO_GROUP && parent != NO_GROUP)
            switch_groups_link(groups, parent, i);
    }
    free(group_of_set);
    return groups->list.n > lower_count;
}

static void switch_groups_fill(struct switch_groups *groups, const struct network *network)
{
    int *connected = unionfind_create(network->switches.n);
    int level = 1;

    add_leaves(groups, network);
    while (add_level(groups, network, level, connected))
        level++;
    free(connected);
}

static void switch_groups_release(struct switch_groups *groups)
{
    for (int i = 0; i < groups->list.n; i++) {
        free(groups->list.v[i].switches.v);
        free(groups->list.v[i].children.v);
    }
    free(groups->list.v);
    free(groups->leaf_of);
}

void switch_groups_collect(const struct switch_groups *groups, int top, struct ints *found)
{
    int next = found->n;

    vec_push(found, top);
    for (; next < found->n; next++)
        ints_append(found, &groups->list.v[found->v[next]].children);
}

static int real_leaf_of(const struct levels *levels, const struct switch_group *listed,
                        const struct leaf_pairing *pairing, const struct selection *in_file)
{
    int sw = listed->switches.v[0];
    int network_leaf;

    if (!listed->is_leaf ||
        !ints_any_marked(&pairing->file->network.switches.v[sw].hosts, in_file->has_node))
        return NO_GROUP;
    network_leaf = leaf_pairing_network_leaf(pairing, sw);
    return network_leaf == NO_SWITCH ? NO_GROUP : levels->real.leaf_of[network_leaf];
}

static void add_top(struct levels *levels)
{
    levels->top = switch_groups_add(&levels->real, false);
    for (int i = 0; i < levels->top; i++) {
        if (levels->real.list.v[i].parent == NO_GROUP)
            switch_groups_link(&levels->real, levels->top, i);
    }
}

struct levels *levels_create(const struct leaf_pairing *pairing, const struct selection *in_file)
{
    struct levels *levels = xcalloc(1, sizeof *levels);

    switch_groups_fill(&levels->listed, &pairing->file->network);
    switch_groups_fill(&levels->real, &pairing->source->network);
    add_top(levels);
    levels->attached = ints_filled(levels->real.list.n, 0);
    for (int i = 0; i < levels->listed.list.n; i++) {
        const struct switch_group *listed = &levels->listed.list.v[i];
        struct listed_state state = { .real = real_leaf_of(levels, listed, pairing, in_file) };

        vec_push(&levels->states, state);
        if (listed->is_leaf && listed->parent != NO_GROUP)
            levels_set_attached(levels, i, true);
    }
    return levels;
}

void levels_destroy(struct levels *levels)
{
    for (int i = 0; i < levels->states.n; i++)
        free(levels->states.v[i].new_parents.v);
    free(levels->states.v);
    switch_groups_release(&levels->listed);
    switch_groups_release(&levels->real);
    free(levels->attached);
    free(levels);
}

int levels_add(struct levels *levels, int real)
{
    vec_push(&levels->states, (struct listed_state){ .real = real, .is_detached = true });
    return switch_groups_add(&levels->listed, levels->real.list.v[real].is_leaf);
}

bool levels_is_root(const struct levels *levels, int listed)
{
    const struct listed_state *state = &levels->states.v[listed];

    if (state->is_detached)
        return state->new_parents.n == 0;
    return levels->listed.list.v[listed].parent == NO_GROUP;
}

bool levels_has_left_parent(const struct levels *levels, int listed)
{
    const struct listed_state *state = &levels->states.v[listed];
    int parent = levels->listed.list.v[listed].parent;

    return state->is_detached && parent != NO_GROUP && !ints_contain(&state->new_parents, parent);
}

void levels_leaves(const struct levels *levels, int listed, struct ints *leaves)
{
    struct ints groups = { 0 };

    switch_groups_collect(&levels->listed, listed, &groups);
    leaves->n = 0;
    for (int i = 0; i < groups.n; i++) {
        int real = levels->states.v[groups.v[i]].real;

        if (levels->listed.list.v[groups.v[i]].is_leaf && real != NO_GROUP)
            vec_push(leaves, real);
    }
    ints_sort_unique(leaves);
    free(groups.v);
}

void levels_attached_leaves(const struct levels *levels, int listed, struct ints *leaves)
{
    int kept = 0;

    levels_leaves(levels, listed, leaves);
    for (int i = 0; i < leaves->n; i++) {
        if (levels->attached[leaves->v[i]])
            leaves->v[kept++] = leaves->v[i];
    }
    leaves->n = kept;
}

void levels_set_attached(struct levels *levels, int listed, bool is_attached)
{
    struct ints leaves = { 0 };

    levels_leaves(levels, listed, &leaves);
    for (int i = 0; i < leaves.n; i++) {
        int change = (int)is_attached - levels->attached[leaves.v[i]];

        for (int real = leaves.v[i]; real != NO_GROUP; real = levels->real.list.v[real].parent)
            levels->attached[real] += change;
    }
    free(leaves.v);
}

/* A parent has a higher index than its children, so the group with the lower index must climb. */
static int common_ancestor(const struct switch_groups *groups, int a, int b)
{
    while (a != b) {
        if (a < b)
            a = groups->list.v[a].parent;
        else
            b = groups->list.v[b].parent;
    }
    return a;
}

int levels_common(const struct levels *levels, const struct ints *leaves)
{
    int common = leaves->n > 0 ? leaves->v[0] : NO_GROUP;

    for (int i = 1; i < leaves->n; i++)
        common = common_ancestor(&levels->real, common, leaves->v[i]);
    return common;
}

int levels_common_of(const struct levels *levels, int listed)
{
    struct ints leaves = { 0 };
    int common;

    levels_leaves(levels, listed, &leaves);
    common = levels_common(levels, &leaves);
    free(leaves.v);
    return common;
}

int levels_child_towards(const struct levels *levels, int ancestor, int lower)
{
    while (levels->real.list.v[lower].parent != ancestor)
        lower = levels->real.list.v[lower].parent;
    return lower;
}
