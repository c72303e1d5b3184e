/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing nodes for --segment. Slurm places one segment after another, each as if it were a job of
 * its own, in the fullest group of blocks that has room for it. So it fills one group before it
 * turns to the next. */
#include "analyse/placement/pick.h"

#include <stdlib.h>

#include "util/xalloc.h"

/* The candidates in one group of blocks. */
struct group {
    struct candidate *candidates;
    int count;
};

struct search {
    const struct segment_terms *terms;
    struct block_rule rule;
    struct job_size size; /* of one segment */
    struct effort *effort;
    struct ints picked;
    int64_t found_count;
    bool is_undecided;
};

static int block_of(const struct search *search, int node)
{
    return blocks_position_of(search->terms->blocks, node);
}

static int compare_leaves(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;

    return x->leaf != y->leaf ? ORDER(x->leaf, y->leaf) : ORDER(x->node, y->node);
}

/* Of equal groups, Slurm takes the last. */
static int compare_groups(const void *a, const void *b)
{
    const struct group *x = a, *y = b;

    return x->count != y->count ? ORDER(x->count, y->count) : ORDER(y->candidates, x->candidates);
}

/* Take a segment's nodes out of the group; and if segments are spread, the rest of their blocks. */
static void take_out(const struct search *search, struct group *group, struct ints *segment)
{
    struct ints blocks = { 0 };
    int kept = 0;

    for (int i = 0; i < segment->n && search->terms->is_spread; i++)
        vec_push(&blocks, block_of(search, segment->v[i]));
    ints_sort_unique(&blocks);
    ints_sort(segment);
    for (int i = 0; i < group->count; i++) {
        int node = group->candidates[i].node;

        if (!ints_sorted_contain(segment, node) &&
            !ints_sorted_contain(&blocks, block_of(search, node)))
            group->candidates[kept++] = group->candidates[i];
    }
    group->count = kept;
    free(blocks.v);
}

static void fill_group(struct search *search, struct group *group)
{
    struct ints segment = { 0 };

    while (search->found_count < search->terms->count) {
        enum pick_result result = PICK_UNDECIDED;

        if (!effort_is_spent(search->effort))
            result = leaf_pick_tightly(&search->size, group->candidates, group->count,
                                       search->rule.part_limit, search->effort, &segment);
        search->is_undecided |= result == PICK_UNDECIDED;
        if (result != PICK_FOUND)
            break;
        search->found_count++;
        ints_append(&search->picked, &segment);
        take_out(search, group, &segment);
    }
    free(segment.v);
}

enum pick_result segment_pick(const struct segment_terms *terms, struct candidate *candidates,
                              int count, struct effort *effort, struct ints *picked)
{
    struct search search = {
        .terms = terms,
        .rule = blocks_rule(terms->blocks, (int)terms->size),
        .size = { terms->size, terms->size, .tasks = howmany(terms->tasks, terms->count) },
        .effort = effort,
    };
    int parts_in_group = howmany(search.rule.group_width, search.rule.part_width);
    struct VEC_OF(struct group) groups = { 0 };

    for (int i = 0; i < count; i++) {
        candidates[i].leaf = block_of(&search, candidates[i].node) / search.rule.part_width;
        candidates[i].is_required = false;
    }
    effort->steps += (int64_t)STEPS_TO_SORT * count;
    vec_qsort(candidates, count, sizeof *candidates, compare_leaves);
    for (int i = 0; i < count; i++) {
        if (i == 0 ||
            candidates[i].leaf / parts_in_group != candidates[i - 1].leaf / parts_in_group)
            vec_push(&groups, (struct group){ &candidates[i], 0 });
        groups.v[groups.n - 1].count++;
    }
    vec_sort(&groups, compare_groups);
    for (int i = 0; i < groups.n; i++)
        fill_group(&search, &groups.v[i]);
    if (picked)
        ints_copy(picked, &search.picked);
    free(search.picked.v);
    free(groups.v);
    if (search.found_count == terms->count)
        return PICK_FOUND;
    return search.is_undecided ? PICK_UNDECIDED : PICK_IMPOSSIBLE;
}
