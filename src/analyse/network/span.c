/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The fewest leaves that cover a set of nodes. This is the hitting set problem: from the set of
 * leaves of each node, at least one leaf must be taken. A greedy cover comes first, and a bounded
 * search then improves on that cover. */
#include "analyse/network/job_locality.h"

#include <stdlib.h>

#include "util/strtab.h"
#include "util/xalloc.h"

enum {
    MAX_WORK = 2000000 /* leaves of sets that one search may look at */
};

/* Leaves get new numbers as they occur, so that the cost does not grow with the cluster. */
struct search {
    struct VEC_OF(struct ints) leaf_sets; /* each distinct set of leaves that a node is on */
    struct ints set_counts;               /* for each leaf, how many sets have that leaf */
    bool *is_taken, *is_marked;           /* for each leaf */
    int best;
    int64_t work;
};

static int lowest_level(const struct network *network, const struct ints *uplinks)
{
    int lowest = INT32_MAX;

    for (int i = 0; i < uplinks->n; i++)
        lowest = MIN(lowest, network->switches.v[uplinks->v[i]].level);
    return lowest;
}

static void add_leaf_set(struct search *search, struct strtab *numbers,
                         const struct network *network, const struct ints *uplinks)
{
    int level = lowest_level(network, uplinks);
    struct ints set = { 0 };

    for (int i = 0; i < uplinks->n; i++) {
        const struct netswitch *sw = &network->switches.v[uplinks->v[i]];

        if (sw->level == level)
            vec_push(&set, strtab_add(numbers, sw->name));
    }
    vec_push(&search->leaf_sets, set);
}

static int compare_narrowest_first(const void *a, const void *b)
{
    const struct ints *x = a, *y = b;

    return x->n != y->n ? ORDER(x->n, y->n) : ORDER(x->v[0], y->v[0]);
}

static void collect_leaf_sets(struct search *search, const struct network *network,
                              const struct ints *nodes)
{
    struct strtab seen = { 0 }, numbers = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        const struct ints *uplinks = &network->uplinks[nodes->v[i]];

        if (uplinks->n > 0 && strtab_add_ints(&seen, uplinks) == search->leaf_sets.n)
            add_leaf_set(search, &numbers, network, uplinks);
    }
    ints_reset(&search->set_counts, numbers.strings.n, 0);
    for (int s = 0; s < search->leaf_sets.n; s++) {
        for (int i = 0; i < search->leaf_sets.v[s].n; i++)
            search->set_counts.v[search->leaf_sets.v[s].v[i]]++;
    }
    vec_sort(&search->leaf_sets, compare_narrowest_first);
    strtab_release(&seen);
    strtab_release(&numbers);
}

static void mark_all(const struct ints *set, bool *leaves, bool value)
{
    for (int i = 0; i < set->n; i++)
        leaves[set->v[i]] = value;
}

/* From each set that has no taken leaf yet, take the leaf that is in the most sets. Returns how
 * many leaves that needs, and then clears is_taken. */
static int cover_greedily(struct search *search)
{
    int count = 0;

    for (int s = 0; s < search->leaf_sets.n; s++) {
        const struct ints *set = &search->leaf_sets.v[s];
        int commonest = set->v[0];

        if (ints_any_marked(set, search->is_taken))
            continue;
        for (int i = 1; i < set->n; i++) {
            if (search->set_counts.v[set->v[i]] > search->set_counts.v[commonest])
                commonest = set->v[i];
        }
        search->is_taken[commonest] = true;
        count++;
    }
    for (int leaf = 0; leaf < search->set_counts.n; leaf++)
        search->is_taken[leaf] = false;
    return count;
}

/* How many more leaves the sets from first on need at least: sets that have no taken leaf, and no
 * leaf in common, need one leaf each. */
static int lower_bound(struct search *search, int first)
{
    int count = 0;

    for (int s = first; s < search->leaf_sets.n; s++) {
        const struct ints *set = &search->leaf_sets.v[s];

        search->work += set->n;
        if (ints_any_marked(set, search->is_taken) || ints_any_marked(set, search->is_marked))
            continue;
        mark_all(set, search->is_marked, true);
        count++;
    }
    for (int s = first; s < search->leaf_sets.n; s++)
        mark_all(&search->leaf_sets.v[s], search->is_marked, false);
    return count;
}

/* Find the first set from next on that has no taken leaf, and try each of its leaves. */
static void improve(struct search *search, int next, int taken)
{
    const struct ints *set;

    while (next < search->leaf_sets.n &&
           ints_any_marked(&search->leaf_sets.v[next], search->is_taken))
        next++;
    if (next == search->leaf_sets.n) {
        search->best = MIN(search->best, taken);
        return;
    }
    if (search->work > MAX_WORK || taken + lower_bound(search, next) >= search->best)
        return;
    set = &search->leaf_sets.v[next];
    for (int i = 0; i < set->n; i++) {
        search->is_taken[set->v[i]] = true;
        improve(search, next + 1, taken + 1);
        search->is_taken[set->v[i]] = false;
    }
}

int span_count_leaves(const struct network *network, const struct ints *nodes)
{
    struct search search = { 0 };

    if (nodes->n == 1)
        return network->uplinks[nodes->v[0]].n > 0 ? 1 : 0;
    collect_leaf_sets(&search, network, nodes);
    search.is_taken = xcalloc((size_t)search.set_counts.n, sizeof(bool));
    search.is_marked = xcalloc((size_t)search.set_counts.n, sizeof(bool));
    search.best = cover_greedily(&search);
    improve(&search, 0, 0);
    ints_free_each(search.leaf_sets.v, search.leaf_sets.n);
    free(search.set_counts.v);
    free(search.is_taken);
    free(search.is_marked);
    return search.best;
}
