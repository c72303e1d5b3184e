/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The largest nodes are the best choice, unless both tasks and GPUs must add up on a limited
 * number of nodes. That is a knapsack problem. */
#include "analyse/placement/node_pick.h"

#include <stdlib.h>

#include "util/xalloc.h"

enum {
    MAX_KNAPSACK_CELLS = 4 << 20
};

struct tally {
    int64_t nodes, tasks, gpus;
};

static void add(struct tally *tally, const struct candidate *candidate)
{
    tally->nodes++;
    tally->tasks += candidate->tasks;
    tally->gpus += candidate->gpus;
}

static bool is_enough(const struct tally *tally, const struct extent *extent)
{
    return tally->nodes >= extent->min_nodes && tally->tasks >= extent->tasks &&
           tally->gpus >= extent->gpus;
}

static int compare_ranks(const struct candidate *x, const struct candidate *y)
{
    return x->rank != y->rank ? ORDER(x->rank, y->rank) : ORDER(x->node, y->node);
}

static int compare_by_gpus(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;

    if (x->is_required != y->is_required)
        return ORDER(y->is_required, x->is_required);
    if (x->gpus != y->gpus)
        return ORDER(y->gpus, x->gpus);
    if (x->tasks != y->tasks)
        return ORDER(y->tasks, x->tasks);
    return compare_ranks(x, y);
}

static int compare_by_tasks(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;

    if (x->is_required == y->is_required && x->tasks != y->tasks)
        return ORDER(y->tasks, x->tasks);
    return compare_by_gpus(a, b);
}

void node_pick_sort(struct candidate *candidates, int count, struct effort *effort)
{
    effort->steps += (int64_t)STEPS_TO_SORT * count;
    vec_qsort(candidates, count, sizeof *candidates, compare_by_gpus);
}

/* Take them in their order, until they are enough or no more are allowed. */
static struct tally take_first(const struct extent *extent, const struct candidate *candidates,
                               int count, struct ints *picked)
{
    struct tally tally = { 0 };

    picked->n = 0;
    for (int i = 0; i < count && i < extent->max_nodes; i++) {
        if (is_enough(&tally, extent) && !candidates[i].is_required)
            break;
        add(&tally, &candidates[i]);
        vec_push(picked, candidates[i].node);
    }
    return tally;
}

/* For each count of nodes and of GPUs, the most tasks that some of the candidates give. */
struct knapsack {
    int width;      /* the counts of GPUs; the last stands for enough or more */
    int cell_count; /* a cell is nodes * width + gpus */
    int *tasks;     /* for each cell; -1 if it is not reached */
    int *came_from; /* for each candidate and cell: the cell that it improved this from, plus 1 */
};

/* Add a candidate. If it is required, what was reached without it no longer counts. */
static void pack(struct knapsack *knapsack, const struct candidate *candidate, int *came_from,
                 int64_t tasks_needed)
{
    for (int cell = knapsack->cell_count - 1; cell >= 0; cell--) {
        int gpus = cell % knapsack->width;
        int next = cell + knapsack->width + MIN(candidate->gpus, knapsack->width - 1 - gpus);
        int tasks = (int)MIN((int64_t)knapsack->tasks[cell] + candidate->tasks, tasks_needed);

        if (knapsack->tasks[cell] >= 0 && next < knapsack->cell_count &&
            tasks > knapsack->tasks[next]) {
            knapsack->tasks[next] = tasks;
            came_from[next] = cell + 1;
        }
        if (candidate->is_required)
            knapsack->tasks[cell] = -1;
    }
}

static void unpack(const struct knapsack *knapsack, const struct candidate *candidates, int count,
                   int cell, struct ints *picked)
{
    picked->n = 0;
    for (int i = count - 1; i >= 0; i--) {
        int from = knapsack->came_from[i * knapsack->cell_count + cell];

        if (from > 0) {
            vec_push(picked, candidates[i].node);
            cell = from - 1;
        }
    }
}

static enum answer pick_by_knapsack(const struct extent *extent, const struct candidate *candidates,
                                    int count, struct effort *effort, struct ints *picked)
{
    double cells = (double)(extent->max_nodes + 1) * (double)(extent->gpus + 1);
    struct knapsack knapsack;
    enum answer answer = ANSWER_NO;

    if (cells * count > (double)MIN(effort->allowance, MAX_KNAPSACK_CELLS))
        return ANSWER_UNDECIDED;
    effort->steps += (int64_t)cells * count;
    knapsack = (struct knapsack){ .width = (int)extent->gpus + 1, .cell_count = (int)cells };
    knapsack.tasks = ints_filled(knapsack.cell_count, -1);
    knapsack.came_from = ints_filled(count * knapsack.cell_count, 0);
    knapsack.tasks[0] = 0;
    for (int i = 0; i < count; i++)
        pack(&knapsack, &candidates[i], knapsack.came_from + (ptrdiff_t)i * knapsack.cell_count,
             extent->tasks);
    for (int nodes = (int)extent->min_nodes; nodes <= extent->max_nodes && answer == ANSWER_NO;
         nodes++) {
        int cell = (nodes + 1) * knapsack.width - 1;

        if (knapsack.tasks[cell] >= extent->tasks) {
            unpack(&knapsack, candidates, count, cell, picked);
            answer = ANSWER_YES;
        }
    }
    free(knapsack.tasks);
    free(knapsack.came_from);
    return answer;
}

/* The tasks of the best so many candidates, found without sorting them. */
static int64_t sum_most_tasks(const struct candidate *candidates, int count, int64_t node_count)
{
    int most = 0;
    int *count_with; /* for each number of tasks */
    int64_t sum = 0;

    for (int i = 0; i < count; i++)
        most = MAX(most, candidates[i].tasks);
    count_with = xcalloc((size_t)most + 1, sizeof *count_with);
    for (int i = 0; i < count; i++)
        count_with[candidates[i].tasks]++;
    for (int tasks = most; tasks > 0; tasks--) {
        int64_t taken = MIN(count_with[tasks], node_count);

        sum += taken * tasks;
        node_count -= taken;
    }
    free(count_with);
    return sum;
}

static enum answer pick_largest(const struct extent *extent, struct candidate *candidates,
                                int count, struct effort *effort, struct ints *picked)
{
    struct tally tally;

    node_pick_sort(candidates, count, effort);
    tally = take_first(extent, candidates, count, picked);
    if (is_enough(&tally, extent))
        return ANSWER_YES;
    if (tally.gpus < extent->gpus || extent->gpus == 0)
        return ANSWER_NO;
    effort->steps += (int64_t)STEPS_TO_SORT * count;
    vec_qsort(candidates, count, sizeof *candidates, compare_by_tasks);
    tally = take_first(extent, candidates, count, picked);
    if (is_enough(&tally, extent))
        return ANSWER_YES;
    if (tally.tasks < extent->tasks)
        return ANSWER_NO;
    return pick_by_knapsack(extent, candidates, count, effort, picked);
}

enum answer node_pick(const struct extent *extent, struct candidate *candidates, int count,
                      struct effort *effort, struct ints *picked)
{
    struct tally all = { 0 }, first = { 0 };
    struct ints unwanted = { 0 };
    int required_count = 0;
    enum answer answer;

    effort->steps += count;
    for (int i = 0; i < count; i++) {
        add(&all, &candidates[i]);
        if (i < extent->max_nodes)
            first = all;
        required_count += candidates[i].is_required;
    }
    if (!is_enough(&all, extent) || MAX(required_count, extent->min_nodes) > extent->max_nodes)
        return ANSWER_NO;
    if (!picked && required_count == 0) { /* there may be no need to sort */
        if (is_enough(&first, extent))
            return ANSWER_YES;
        if (extent->gpus == 0)
            return sum_most_tasks(candidates, count, extent->max_nodes) >= extent->tasks
                       ? ANSWER_YES
                       : ANSWER_NO;
    }
    answer = pick_largest(extent, candidates, count, effort, picked ? picked : &unwanted);
    free(unwanted.v);
    return answer;
}
