/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/leaf_overlap.h"

#include <stdlib.h>

enum {
    MAX_WORK = 200000, /* looks at a leaf's nodes */
    MAX_TAKEN = 1000   /* leaves at once, which is the depth of the recursion */
};

struct search {
    struct VEC_OF(struct ints) leaves; /* the nodes of each, largest first; no two are the same */
    int *takers;                       /* for each node, how many taken leaves have it */
    int wanted;                        /* nodes */
    int best;                          /* the fewest leaves so far that have as many */
    int work;
};

static int compare_largest_first(const void *a, const void *b)
{
    const struct ints *x = a, *y = b;

    if (x->n != y->n)
        return ORDER(y->n, x->n);
    for (int i = 0; i < x->n; i++) {
        if (x->v[i] != y->v[i])
            return ORDER(x->v[i], y->v[i]);
    }
    return 0;
}

/* The caller frees the vector. */
static struct ints members_of(const struct netswitch *leaf, const bool *is_member)
{
    struct ints members = { 0 };

    for (int i = 0; i < leaf->hosts.n; i++) {
        if (!is_member || is_member[leaf->hosts.v[i]])
            vec_push(&members, leaf->hosts.v[i]);
    }
    return members;
}

static void collect_leaves(struct search *search, const struct snapshot *snap,
                           const struct ints *leaves, const char *partition)
{
    bool *is_member = partition ? snapshot_partition_members(snap, partition) : NULL;
    struct strtab seen = { 0 };

    for (int i = 0; i < leaves->n; i++) {
        struct ints members = members_of(&snap->network.switches.v[leaves->v[i]], is_member);

        if (members.n > 0 && strtab_add_ints(&seen, &members) == search->leaves.n)
            vec_push(&search->leaves, members);
        else
            free(members.v);
    }
    vec_sort(&search->leaves, compare_largest_first);
    strtab_release(&seen);
    free(is_member);
}

/* Returns how many of its nodes no leaf that was taken before has. */
static int take(struct search *search, const struct ints *leaf)
{
    int gained = 0;

    for (int i = 0; i < leaf->n; i++) {
        if (search->takers[leaf->v[i]] == 0)
            gained++;
        search->takers[leaf->v[i]]++;
    }
    return gained;
}

static void put_back(struct search *search, const struct ints *leaf)
{
    for (int i = 0; i < leaf->n; i++)
        search->takers[leaf->v[i]]--;
}

/* Try each leaf from next on as one more. taken counts the leaves so far, and held their nodes. */
static void improve(struct search *search, int next, int taken, int held)
{
    if (held >= search->wanted) {
        search->best = taken;
        return;
    }
    for (int i = next; i < search->leaves.n && search->work < MAX_WORK; i++) {
        const struct ints *leaf = &search->leaves.v[i];
        int may_take = MIN(search->best - 1, MAX_TAKEN) - taken;
        int gained;

        if (held + may_take * leaf->n < search->wanted)
            return; /* and no later leaf is larger */
        search->work += leaf->n;
        gained = take(search, leaf);
        if (gained > 0)
            improve(search, i + 1, taken + 1, held + gained);
        put_back(search, leaf);
    }
}

int leaf_overlap_fewest(const struct snapshot *snap, const struct ints *leaves,
                        const char *partition, int node_count, int enough)
{
    struct search search = { .wanted = node_count, .best = enough };

    collect_leaves(&search, snap, leaves, partition);
    search.takers = ints_filled(snap->nodes.n, 0);
    improve(&search, 0, 0, 0);
    ints_free_each(search.leaves.v, search.leaves.n);
    free(search.takers);
    return search.best;
}
