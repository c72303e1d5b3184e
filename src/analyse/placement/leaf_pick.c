/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing nodes on few leaves. The leaves with the most room are the best choice if only one
 * measure must add up. Otherwise other combinations are tried, but only if the first choice has too
 * many leaves. */
#include "analyse/placement/pick.h"

#include <stdlib.h>

#include "util/xalloc.h"

enum {
    MAX_STEPS = 200000 /* in candidates looked at */
};

/* The candidates on one leaf, or on one set of leaves. */
struct leaf {
    const struct candidate *candidates;
    int count;
    bool is_required;
    double parts[MEASURE_COUNT]; /* how much of the job the leaf can take; 1 is all */
    double least_part;           /* the least of the parts */
};

struct search {
    const struct job_size *size;
    struct VEC_OF(struct leaf) leaves; /* the required leaves first, and then the roomiest */
    struct ints chosen;
    struct candidates scratch;
    struct ints *picked;
    int max_leaves;
    bool ends_tightly;
    bool may_overlap; /* some node is on several leaves */
    struct effort *effort;
    int64_t steps_left; /* of MAX_STEPS, which leaves some of the allowance to other searches */
    bool is_undecided;
};

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;

    return x->leaf != y->leaf ? ORDER(x->leaf, y->leaf) : ORDER(x->node, y->node);
}

static int compare_leaves(const void *a, const void *b)
{
    const struct leaf *x = a, *y = b;

    if (x->is_required != y->is_required)
        return ORDER(y->is_required, x->is_required);
    if (x->least_part != y->least_part)
        return ORDER(y->least_part, x->least_part);
    return ORDER(x->candidates->leaf, y->candidates->leaf);
}

static double part_of(int64_t amount, int64_t needed)
{
    return needed > 0 ? (double)amount / (double)needed : 1;
}

/* The leaf of the first candidate, with the following candidates that are on the same leaf. */
static struct leaf leaf_of(const struct job_size *size, const struct candidate *candidates,
                           int available)
{
    struct leaf leaf = { .candidates = candidates };
    int64_t tasks = 0, gpus = 0;

    for (; leaf.count < available && candidates[leaf.count].leaf == candidates->leaf;
         leaf.count++) {
        tasks += candidates[leaf.count].tasks;
        gpus += candidates[leaf.count].gpus;
        leaf.is_required |= candidates[leaf.count].is_required;
    }
    leaf.parts[MEASURE_NODES] = part_of(leaf.count, size->min_nodes);
    leaf.parts[MEASURE_TASKS] = part_of(tasks, size->tasks);
    leaf.parts[MEASURE_GPUS] = part_of(gpus, size->gpus);
    leaf.least_part = leaf.parts[0];
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        leaf.least_part = MIN(leaf.least_part, leaf.parts[measure]);
    return leaf;
}

static void find_leaves(struct search *search, struct candidate *candidates, int count)
{
    search->effort->steps += (int64_t)STEPS_TO_SORT * count;
    vec_qsort(candidates, count, sizeof *candidates, compare_candidates);
    for (int next = 0; next < count;) {
        struct leaf leaf = leaf_of(search->size, candidates + next, count - next);

        if (leaf.candidates->uplinks && leaf.candidates->uplinks->n > 1)
            search->may_overlap = true;
        vec_push(&search->leaves, leaf);
        next += leaf.count;
    }
    vec_sort(&search->leaves, compare_leaves);
}

static bool fits_on_chosen(struct search *search, struct ints *picked)
{
    enum pick_result result;

    search->scratch.n = 0;
    for (int i = 0; i < search->chosen.n; i++) {
        const struct leaf *leaf = &search->leaves.v[search->chosen.v[i]];

        for (int c = 0; c < leaf->count; c++)
            vec_push(&search->scratch, leaf->candidates[c]);
    }
    search->steps_left -= search->scratch.n;
    result = node_pick(search->size, search->scratch.v, search->scratch.n, search->effort, picked);
    if (result == PICK_UNDECIDED)
        search->is_undecided = true;
    return result == PICK_FOUND;
}

static void choose_first(struct search *search, int count)
{
    search->chosen.n = 0;
    for (int i = 0; i < count; i++)
        vec_push(&search->chosen, i);
}

static bool are_chosen_few_enough(const struct search *search)
{
    struct ints uplinks = { 0 };
    int leaf_count;

    if (!search->may_overlap)
        return search->chosen.n <= search->max_leaves;
    for (int i = 0; i < search->chosen.n; i++)
        ints_append(&uplinks, search->leaves.v[search->chosen.v[i]].candidates->uplinks);
    search->effort->steps += (int64_t)STEPS_TO_SORT * uplinks.n;
    ints_sort_unique(&uplinks);
    leaf_count = uplinks.n;
    free(uplinks.v);
    return leaf_count <= search->max_leaves;
}

/* Given that the job fits on all leaves together, return how many of the first leaves are
 * enough. */
static int count_first_needed(struct search *search, int required_count)
{
    int too_few = MAX(required_count - 1, 0), enough = search->leaves.n;

    while (enough - too_few > 1) {
        int count = (too_few + enough) / 2;

        choose_first(search, count);
        if (fits_on_chosen(search, NULL))
            enough = count;
        else
            too_few = count;
    }
    return enough;
}

static void choose_first_and(struct search *search, int count, int leaf)
{
    choose_first(search, count);
    vec_push(&search->chosen, leaf);
}

/* Given that the job fits on the chosen first leaves, replace the last of those by the leaf with
 * the least room that will do. */
static void tighten_last(struct search *search)
{
    int kept_count = search->chosen.n - 1;
    int enough = kept_count, too_small = search->leaves.n;

    while (too_small - enough > 1) {
        int leaf = (enough + too_small) / 2;

        choose_first_and(search, kept_count, leaf);
        if (fits_on_chosen(search, NULL))
            enough = leaf;
        else
            too_small = leaf;
    }
    choose_first_and(search, kept_count, enough);
}

static int compare_descending(const void *a, const void *b)
{
    return ORDER(*(const double *)b, *(const double *)a);
}

/* Whether the best max_leaves leaves by one measure have all that the job needs of that measure. */
static bool could_add_up(const struct search *search, enum measure measure)
{
    double *parts = xcalloc((size_t)search->leaves.n, sizeof *parts);
    double sum = 1e-9; /* for rounding */

    for (int i = 0; i < search->leaves.n; i++)
        parts[i] = search->leaves.v[i].parts[measure];
    vec_qsort(parts, search->leaves.n, sizeof *parts, compare_descending);
    for (int i = 0; i < search->leaves.n && i < search->max_leaves; i++)
        sum += parts[i];
    free(parts);
    return sum >= 1;
}

static bool try_combinations(struct search *search, int from)
{
    search->steps_left -= search->chosen.n;
    if (!are_chosen_few_enough(search))
        return false;
    if (fits_on_chosen(search, search->picked))
        return true;
    if (!search->may_overlap && search->chosen.n == search->max_leaves)
        return false;
    for (int i = from; i < search->leaves.n; i++) {
        if (search->steps_left < 0 || effort_is_spent(search->effort)) {
            search->is_undecided = true;
            return false;
        }
        vec_push(&search->chosen, i);
        if (try_combinations(search, i + 1))
            return true;
        search->chosen.n--;
    }
    return false;
}

static bool search_leaves(struct search *search)
{
    int required_count = 0;

    for (enum measure measure = 0; measure < MEASURE_COUNT && !search->may_overlap; measure++) {
        if (!could_add_up(search, measure))
            return false;
    }
    while (required_count < search->leaves.n && search->leaves.v[required_count].is_required)
        required_count++;
    choose_first(search, count_first_needed(search, required_count));
    if (are_chosen_few_enough(search)) {
        if (search->ends_tightly)
            tighten_last(search);
        return fits_on_chosen(search, search->picked);
    }
    choose_first(search, required_count);
    search->steps_left = MAX_STEPS;
    return try_combinations(search, required_count);
}

static enum pick_result pick(struct search search, struct candidate *candidates, int count)
{
    enum pick_result result = node_pick(search.size, candidates, count, search.effort, NULL);

    if (result != PICK_FOUND || (!search.picked && search.max_leaves == ANY_LEAF_COUNT))
        return result;
    find_leaves(&search, candidates, count);
    if (!search_leaves(&search))
        result = search.is_undecided ? PICK_UNDECIDED : PICK_IMPOSSIBLE;
    free(search.leaves.v);
    free(search.chosen.v);
    free(search.scratch.v);
    return result;
}

enum pick_result leaf_pick(const struct job_size *size, struct candidate *candidates, int count,
                           int max_leaves, struct effort *effort, struct ints *picked)
{
    struct search search = { size, .picked = picked, .max_leaves = max_leaves, .effort = effort };

    return pick(search, candidates, count);
}

enum pick_result leaf_pick_tightly(const struct job_size *size, struct candidate *candidates,
                                   int count, int max_leaves, struct effort *effort,
                                   struct ints *picked)
{
    struct search search = { size, .picked = picked, .max_leaves = max_leaves, .effort = effort,
                             .ends_tightly = true };

    return pick(search, candidates, count);
}
