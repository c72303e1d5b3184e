/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the levels of a topology file contradict the source. */
#include "analyse/topology/levels.h"

#include <stdlib.h>

#include "util/xalloc.h"

/* How the attached leaves of a listed group spread over the subtrees of the lowest real group that
 * has all those leaves. */
struct spread {
    int common;           /* that real group */
    struct ints subtrees; /* the children of common that have any of the leaves */
    int *counts;          /* for each real group in subtrees, how many of the leaves; otherwise 0 */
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

static void count_leaf(struct spread *spread, int subtree)
{
    if (spread->counts[subtree] == 0)
        vec_push(&spread->subtrees, subtree);
    spread->counts[subtree]++;
}

static void find_spread(const struct levels *levels, int listed, struct spread *spread)
{
    struct ints leaves = { 0 };

    for (int i = 0; i < spread->subtrees.n; i++)
        spread->counts[spread->subtrees.v[i]] = 0;
    spread->subtrees.n = 0;
    levels_attached_leaves(levels, listed, &leaves);
    spread->common = levels_common(levels, &leaves);
    spread->total = leaves.n;
    if (leaves.n > 1) { /* a single leaf is its own common group, which has no subtrees */
        for (int i = 0; i < leaves.n; i++)
            count_leaf(spread, levels_child_towards(levels, spread->common, leaves.v[i]));
    }
    free(leaves.v);
}

static bool is_partial(const struct levels *levels, const struct spread *spread, int subtree)
{
    return spread->counts[subtree] < levels->attached[subtree];
}

/* How many of the leaves are in subtrees of which the listed group has only a part. */
static int count_partial(const struct levels *levels, const struct spread *spread)
{
    int count = 0;

    for (int i = 0; i < spread->subtrees.n; i++) {
        if (is_partial(levels, spread, spread->subtrees.v[i]))
            count += spread->counts[spread->subtrees.v[i]];
    }
    return count;
}

/* The listed group must give up either its partial subtrees, or all subtrees but one. Returns that
 * one subtree if fewer leaves move that way, and otherwise NO_GROUP. */
static int subtree_to_keep(const struct levels *levels, const struct spread *spread)
{
    int fewest_moves = count_partial(levels, spread);
    int kept = NO_GROUP;

    for (int i = 0; i < spread->subtrees.n; i++) {
        int moves = spread->total - spread->counts[spread->subtrees.v[i]];

        if (moves < fewest_moves) {
            fewest_moves = moves;
            kept = spread->subtrees.v[i];
        }
    }
    return kept;
}

/* The child has been checked already, so it lies within one subtree, or has only whole subtrees.
 * Any one leaf of the child therefore decides for the whole child. */
static bool must_go(const struct levels *levels, int child, const struct spread *spread, int kept)
{
    struct ints leaves = { 0 };
    bool goes = false;

    levels_attached_leaves(levels, child, &leaves);
    if (leaves.n > 0) {
        int subtree = levels_child_towards(levels, spread->common, leaves.v[0]);

        goes = kept == NO_GROUP ? is_partial(levels, spread, subtree) : subtree != kept;
    }
    free(leaves.v);
    return goes;
}

static void detach_children(struct levels *levels, int listed, const struct spread *spread)
{
    struct ints *children = &levels->listed.list.v[listed].children;
    int kept_subtree = subtree_to_keep(levels, spread);
    int kept = 0;

    for (int i = 0; i < children->n; i++)
        levels->states.v[children->v[i]].is_detached =
            must_go(levels, children->v[i], spread, kept_subtree);
    for (int i = 0; i < children->n; i++) {
        if (levels->states.v[children->v[i]].is_detached)
            levels_set_attached(levels, children->v[i], false);
        else
            children->v[kept++] = children->v[i];
    }
    children->n = kept;
}

/* Groups are checked from the bottom up. Detached leaves no longer count, and a group that was
 * right stays right without them. */
void levels_detach_misplaced(struct levels *levels)
{
    struct spread spread = { .counts = ints_filled(levels->real.list.n, 0) };

    for (int listed = 0; listed < levels->listed.list.n; listed++) {
        find_spread(levels, listed, &spread);
        while (count_partial(levels, &spread) > 0) {
            detach_children(levels, listed, &spread);
            find_spread(levels, listed, &spread);
        }
    }
    free(spread.subtrees.v);
    free(spread.counts);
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

/* Which real leaves of one fabric the listed roots have. */
struct fabric_cover {
    struct ints roots;
    struct ints leaves;                /* of all roots together */
    int of_last_root, of_fullest_root; /* counts of leaves */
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
            add_to_cover(&covers[levels_child_towards(levels, levels->top, leaves.v[i])], root,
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
