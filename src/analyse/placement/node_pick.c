/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing nodes by their size. The largest nodes are the best choice, unless both tasks and GPUs
 * must add up on a limited number of nodes. That is a knapsack problem. */
#include "analyse/placement/pick.h"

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

static bool is_enough(const struct tally *tally, const struct job_size *size)
{
    return tally->nodes >= size->min_nodes && tally->tasks >= size->tasks &&
           tally->gpus >= size->gpus;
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

/* Take the candidates in their order, until they are enough or no more nodes are allowed. */
static struct tally take_first(const struct job_size *size, const struct candidate *candidates,
                               int count, struct ints *picked)
{
    struct tally tally = { 0 };

    picked->n = 0;
    for (int i = 0; i < count && i < size->max_nodes; i++) {
        if (is_enough(&tally, size) && !candidates[i].is_required)
            break;
        add(&tally, &candidates[i]);
        vec_push(picked, candidates[i].node);
    }
    return tally;
}

/* For each count of nodes and of GPUs, the most tasks that some of the candidates give. */
struct knapsack {
    int width;      /* how many counts of GPUs; the last count means enough or more */
    int cell_count; /* a cell is nodes * width + gpus */
    int *tasks;     /* for each cell; -1 if the cell is not reached */
    int *came_from; /* for each candidate and cell: the cell before that candidate, plus 1 */
};

/* Add a candidate. After a required candidate, the cells that were reached without it no longer
 * count. */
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

static enum pick_result pick_by_knapsack(const struct job_size *size,
                                         const struct candidate *candidates, int count,
                                         struct effort *effort, struct ints *picked)
{
    double cells = (double)(size->max_nodes + 1) * (double)(size->gpus + 1);
    struct knapsack knapsack;
    enum pick_result result = PICK_IMPOSSIBLE;

    if (cells * count > (double)MIN(effort->allowance, MAX_KNAPSACK_CELLS))
        return PICK_UNDECIDED;
    effort->steps += (int64_t)cells * count;
    knapsack = (struct knapsack){ .width = (int)size->gpus + 1, .cell_count = (int)cells };
    knapsack.tasks = ints_filled(knapsack.cell_count, -1);
    knapsack.came_from = ints_filled(count * knapsack.cell_count, 0);
    knapsack.tasks[0] = 0;
    for (int i = 0; i < count; i++)
        pack(&knapsack, &candidates[i], knapsack.came_from + (ptrdiff_t)i * knapsack.cell_count,
             size->tasks);
    for (int nodes = (int)size->min_nodes; nodes <= size->max_nodes && result == PICK_IMPOSSIBLE;
         nodes++) {
        int cell = (nodes + 1) * knapsack.width - 1;

        if (knapsack.tasks[cell] >= size->tasks) {
            unpack(&knapsack, candidates, count, cell, picked);
            result = PICK_FOUND;
        }
    }
    free(knapsack.tasks);
    free(knapsack.came_from);
    return result;
}

/* The tasks of the best node_count candidates, found without sorting. */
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

static enum pick_result pick_largest(const struct job_size *size, struct candidate *candidates,
                                     int count, struct effort *effort, struct ints *picked)
{
    struct tally tally;

    node_pick_sort(candidates, count, effort);
    tally = take_first(size, candidates, count, picked);
    if (is_enough(&tally, size))
        return PICK_FOUND;
    if (tally.gpus < size->gpus || size->gpus == 0)
        return PICK_IMPOSSIBLE;
    effort->steps += (int64_t)STEPS_TO_SORT * count;
    vec_qsort(candidates, count, sizeof *candidates, compare_by_tasks);
    tally = take_first(size, candidates, count, picked);
    if (is_enough(&tally, size))
        return PICK_FOUND;
    if (tally.tasks < size->tasks)
        return PICK_IMPOSSIBLE;
    return pick_by_knapsack(size, candidates, count, effort, picked);
}

enum pick_result node_pick(const struct job_size *size, struct candidate *candidates, int count,
                           struct effort *effort, struct ints *picked)
{
    struct tally all = { 0 }, first = { 0 };
    struct ints unwanted = { 0 };
    int required_count = 0;
    enum pick_result result;

    effort->steps += count;
    for (int i = 0; i < count; i++) {
        add(&all, &candidates[i]);
        if (i < size->max_nodes)
            first = all;
        required_count += candidates[i].is_required;
    }
    if (!is_enough(&all, size) || MAX(required_count, size->min_nodes) > size->max_nodes)
        return PICK_IMPOSSIBLE;
    if (!picked && required_count == 0) { /* there may be no need to sort */
        if (is_enough(&first, size))
            return PICK_FOUND;
        if (size->gpus == 0)
            return sum_most_tasks(candidates, count, size->max_nodes) >= size->tasks
                       ? PICK_FOUND
                       : PICK_IMPOSSIBLE;
    }
    result = pick_largest(size, candidates, count, effort, picked ? picked : &unwanted);
    free(unwanted.v);
    return result;
}
