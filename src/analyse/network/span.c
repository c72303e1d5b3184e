/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/job_locality.h"

#include <stdlib.h>

#include "util/strtab.h"
#include "util/xalloc.h"

enum {
    MAX_WORK = 2000000 /* looks at a node's leaves */
};

/* Leaves are numbered here as they are met, so that the cost does not depend on the cluster. */
struct search {
    struct VEC_OF(struct ints) choices; /* each distinct set of leaves that a node is on */
    struct ints uses;                   /* for each leaf, the number of choices that have it */
    bool *is_taken, *is_marked;         /* for each leaf */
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

static void add_choice(struct search *search, struct strtab *numbers, const struct network *network,
                       const struct ints *uplinks)
{
    int level = lowest_level(network, uplinks);
    struct ints choice = { 0 };

    for (int i = 0; i < uplinks->n; i++) {
        const struct netswitch *sw = &network->switches.v[uplinks->v[i]];

        if (sw->level == level)
            vec_push(&choice, strtab_add(numbers, sw->name));
    }
    vec_push(&search->choices, choice);
}

static int compare_narrowest_first(const void *a, const void *b)
{
    const struct ints *x = a, *y = b;

    return x->n != y->n ? ORDER(x->n, y->n) : ORDER(x->v[0], y->v[0]);
}

static void collect_choices(struct search *search, const struct network *network,
                            const struct ints *nodes)
{
    struct strtab seen = { 0 }, numbers = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        const struct ints *uplinks = &network->uplinks[nodes->v[i]];

        if (uplinks->n > 0 && strtab_add_ints(&seen, uplinks) == search->choices.n)
            add_choice(search, &numbers, network, uplinks);
    }
    ints_reset(&search->uses, numbers.strings.n, 0);
    for (int c = 0; c < search->choices.n; c++) {
        for (int i = 0; i < search->choices.v[c].n; i++)
            search->uses.v[search->choices.v[c].v[i]]++;
    }
    vec_sort(&search->choices, compare_narrowest_first);
    strtab_release(&seen);
    strtab_release(&numbers);
}

static bool has_any(const struct ints *choice, const bool *leaves)
{
    for (int i = 0; i < choice->n; i++) {
        if (leaves[choice->v[i]])
            return true;
    }
    return false;
}

static void set_all(const struct ints *choice, bool *leaves, bool value)
{
    for (int i = 0; i < choice->n; i++)
        leaves[choice->v[i]] = value;
}

/* A first cover: for each choice that is still open, its most used leaf. */
static int cover_greedily(struct search *search)
{
    int count = 0;

    for (int c = 0; c < search->choices.n; c++) {
        const struct ints *choice = &search->choices.v[c];
        int most_used = choice->v[0];

        if (has_any(choice, search->is_taken))
            continue;
        for (int i = 1; i < choice->n; i++) {
            if (search->uses.v[choice->v[i]] > search->uses.v[most_used])
                most_used = choice->v[i];
        }
        search->is_taken[most_used] = true;
        count++;
    }
    for (int leaf = 0; leaf < search->uses.n; leaf++)
        search->is_taken[leaf] = false;
    return count;
}

/* Open choices that have no leaf in common need one each. */
static int fewest_more(struct search *search, int first)
{
    int count = 0;

    for (int c = first; c < search->choices.n; c++) {
        const struct ints *choice = &search->choices.v[c];

        search->work += choice->n;
        if (has_any(choice, search->is_taken) || has_any(choice, search->is_marked))
            continue;
        set_all(choice, search->is_marked, true);
        count++;
    }
    for (int c = first; c < search->choices.n; c++)
        set_all(&search->choices.v[c], search->is_marked, false);
    return count;
}

/* Try each leaf of the first open choice from next on. */
static void improve(struct search *search, int next, int taken)
{
    const struct ints *choice;

    while (next < search->choices.n && has_any(&search->choices.v[next], search->is_taken))
        next++;
    if (next == search->choices.n) {
        search->best = MIN(search->best, taken);
        return;
    }
    if (search->work > MAX_WORK || taken + fewest_more(search, next) >= search->best)
        return;
    choice = &search->choices.v[next];
    for (int i = 0; i < choice->n; i++) {
        search->is_taken[choice->v[i]] = true;
        improve(search, next + 1, taken + 1);
        search->is_taken[choice->v[i]] = false;
    }
}

int span_count_leaves(const struct network *network, const struct ints *nodes)
{
    struct search search = { 0 };

    if (nodes->n == 1)
        return network->uplinks[nodes->v[0]].n > 0 ? 1 : 0;
    collect_choices(&search, network, nodes);
    search.is_taken = xcalloc((size_t)search.uses.n, sizeof(bool));
    search.is_marked = xcalloc((size_t)search.uses.n, sizeof(bool));
    search.best = cover_greedily(&search);
    improve(&search, 0, 0);
    ints_free_each(search.choices.v, search.choices.n);
    free(search.uses.v);
    free(search.is_taken);
    free(search.is_marked);
    return search.best;
}
