/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/topology/levels.h"

#include <stdlib.h>

#include "util/xalloc.h"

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
    levels->placed = ints_filled(levels->real.list.n, 0);
    for (int i = 0; i < levels->listed.list.n; i++) {
        const struct switch_group *listed = &levels->listed.list.v[i];
        struct listed_state state = { .real = real_leaf_of(levels, listed, pairing, in_file) };

        vec_push(&levels->states, state);
        if (listed->is_leaf && listed->parent != NO_GROUP)
            levels_set_placed(levels, i, true);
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
    free(levels->placed);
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

void levels_placed_leaves(const struct levels *levels, int listed, struct ints *leaves)
{
    int kept = 0;

    levels_leaves(levels, listed, leaves);
    for (int i = 0; i < leaves->n; i++) {
        if (levels->placed[leaves->v[i]])
            leaves->v[kept++] = leaves->v[i];
    }
    leaves->n = kept;
}

void levels_set_placed(struct levels *levels, int listed, bool is_placed)
{
    struct ints leaves = { 0 };

    levels_leaves(levels, listed, &leaves);
    for (int i = 0; i < leaves.n; i++) {
        int change = (int)is_placed - levels->placed[leaves.v[i]];

        for (int real = leaves.v[i]; real != NO_GROUP; real = levels->real.list.v[real].parent)
            levels->placed[real] += change;
    }
    free(leaves.v);
}

/* A parent has a higher index than its children, so the lower of the two must climb. */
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

int levels_branch(const struct levels *levels, int ancestor, int lower)
{
    while (levels->real.list.v[lower].parent != ancestor)
        lower = levels->real.list.v[lower].parent;
    return lower;
}
