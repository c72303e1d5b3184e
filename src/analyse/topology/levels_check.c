/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/topology/levels.h"

#include <stdlib.h>

#include "util/xalloc.h"

/* How the placed leaves of a listed group fall into the branches of the real group above them. */
struct shares {
    int common;           /* that real group */
    struct ints branches; /* those of its children that have any of the leaves */
    int *counts;          /* of the leaves, for each real group; 0 for all others */
    int total;
};

bool levels_are_comparable(const struct leaf_pairing *pairing)
{
    const struct network *listed = &pairing->file->network;
    const struct network *real = &pairing->source->network;

    if (listed->switches.n == 0 || pairing->source->cluster.fabric_gaps)
        return false;
    return !listed->switches.v[0].kind && !real->switches.v[0].kind;
}

static void add_share(struct shares *shares, int branch)
{
    if (shares->counts[branch] == 0)
        vec_push(&shares->branches, branch);
    shares->counts[branch]++;
}

static void count_shares(const struct levels *levels, int listed, struct shares *shares)
{
    struct ints leaves = { 0 };

    for (int i = 0; i < shares->branches.n; i++)
        shares->counts[shares->branches.v[i]] = 0;
    shares->branches.n = 0;
    levels_placed_leaves(levels, listed, &leaves);
    shares->common = levels_common(levels, &leaves);
    shares->total = leaves.n;
    if (leaves.n > 1) { /* a single leaf is its own common group, and that has no branches */
        for (int i = 0; i < leaves.n; i++)
            add_share(shares, levels_branch(levels, shares->common, leaves.v[i]));
    }
    free(leaves.v);
}

static bool is_partial(const struct levels *levels, const struct shares *shares, int branch)
{
    return shares->counts[branch] < levels->placed[branch];
}

/* How many of the leaves are in branches of which the listed group has only a part. */
static int count_partial(const struct levels *levels, const struct shares *shares)
{
    int count = 0;

    for (int i = 0; i < shares->branches.n; i++) {
        if (is_partial(levels, shares, shares->branches.v[i]))
            count += shares->counts[shares->branches.v[i]];
    }
    return count;
}

/* Either the partial branches must go, or all but one branch. Returns that one if fewer leaves move
 * that way, else NO_GROUP. */
static int branch_to_keep(const struct levels *levels, const struct shares *shares)
{
    int fewest_moves = count_partial(levels, shares);
    int kept = NO_GROUP;

    for (int i = 0; i < shares->branches.n; i++) {
        int moves = shares->total - shares->counts[shares->branches.v[i]];

        if (moves < fewest_moves) {
            fewest_moves = moves;
            kept = shares->branches.v[i];
        }
    }
    return kept;
}

/* The child has been checked, so it lies within one branch, or has only whole ones. Any of its
 * leaves thus speaks for all. */
static bool must_go(const struct levels *levels, int child, const struct shares *shares, int kept)
{
    struct ints leaves = { 0 };
    bool goes = false;

    levels_placed_leaves(levels, child, &leaves);
    if (leaves.n > 0) {
        int branch = levels_branch(levels, shares->common, leaves.v[0]);

        goes = kept == NO_GROUP ? is_partial(levels, shares, branch) : branch != kept;
    }
    free(leaves.v);
    return goes;
}

static void detach_children(struct levels *levels, int listed, const struct shares *shares)
{
    struct ints *children = &levels->listed.list.v[listed].children;
    int kept_branch = branch_to_keep(levels, shares);
    int kept = 0;

    for (int i = 0; i < children->n; i++)
        levels->states.v[children->v[i]].is_detached =
            must_go(levels, children->v[i], shares, kept_branch);
    for (int i = 0; i < children->n; i++) {
        if (levels->states.v[children->v[i]].is_detached)
            levels_set_placed(levels, children->v[i], false);
        else
            children->v[kept++] = children->v[i];
    }
    children->n = kept;
}

/* From the bottom up. What is detached no longer counts, which puts no checked group in the
 * wrong. */
void levels_detach_misplaced(struct levels *levels)
{
    struct shares shares = { .counts = ints_filled(levels->real.list.n, 0) };

    for (int listed = 0; listed < levels->listed.list.n; listed++) {
        count_shares(levels, listed, &shares);
        while (count_partial(levels, &shares) > 0) {
            detach_children(levels, listed, &shares);
            count_shares(levels, listed, &shares);
        }
    }
    free(shares.branches.v);
    free(shares.counts);
}

bool levels_joins_fabrics(const struct levels *levels, int listed)
{
    const struct ints *children = &levels->listed.list.v[listed].children;

    for (int i = 0; i < children->n; i++) {
        if (levels_common_of(levels, children->v[i]) == levels->top)
            return false;
    }
    return levels_common_of(levels, listed) == levels->top;
}

/* What the listed roots have of one fabric. */
struct fabric_cover {
    struct ints roots;
    struct ints leaves; /* of all roots together */
    int of_last_root, of_fullest_root;
};

static void add_to_cover(struct fabric_cover *cover, int root, int leaf)
{
    if (cover->roots.n == 0 || cover->roots.v[cover->roots.n - 1] != root) {
        vec_push(&cover->roots, root);
        cover->of_last_root = 0;
    }
    vec_push(&cover->leaves, leaf);
    cover->of_last_root++;
    cover->of_fullest_root = MAX(cover->of_fullest_root, cover->of_last_root);
}

void levels_find_unjoined_roots(const struct levels *levels, struct ints *roots)
{
    struct fabric_cover *covers = xcalloc((size_t)levels->real.list.n, sizeof *covers);
    struct ints leaves = { 0 };

    for (int root = 0; root < levels->listed.list.n; root++) {
        if (!levels_is_root(levels, root))
            continue;
        levels_leaves(levels, root, &leaves);
        for (int i = 0; i < leaves.n; i++)
            add_to_cover(&covers[levels_branch(levels, levels->top, leaves.v[i])], root,
                         leaves.v[i]);
    }
    for (struct fabric_cover *cover = covers; cover < covers + levels->real.list.n; cover++) {
        ints_sort_unique(&cover->leaves);
        if (cover->of_fullest_root < cover->leaves.n)
            ints_append(roots, &cover->roots);
        free(cover->roots.v);
        free(cover->leaves.v);
    }
    ints_sort_unique(roots);
    free(leaves.v);
    free(covers);
}
