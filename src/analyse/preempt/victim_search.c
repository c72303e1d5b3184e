/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The search for the best victims. A greedy pass gives a first solution, and a bound. Then each
 * subproblem is searched by itself, and a knapsack combines the results. Where jobs have whole
 * nodes, every subproblem is one job, and the solution is exact at any size that the knapsack can
 * hold. */
#include "analyse/preempt/victim_search.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

/* Victims that gain some or all of what is needed. */
struct partial_solution {
    struct ints victims;
    struct victim_price price;
    int gain; /* at most what is needed */
};

struct partial_solutions VEC_OF(struct partial_solution);

/* For each subproblem that has any, the partial solutions, each for another gain. */
struct victim_subproblems VEC_OF(struct partial_solutions);

/* The groups fall into subproblems that have no victim in common. Each subproblem is searched by
 * itself for the cheapest victims that gain 1, 2, and so on, by branch and bound over the unions of
 * its options. */

enum {
    MAX_DEPTH = 4096 /* in victims taken; this bounds the recursion */
};

struct search {
    struct victim_set *set;
    int max_victims;  /* the count in the best full solution so far */
    int *min_victims; /* a lower bound on the further victims that gain 0, 1, ... more */

    /* The subproblem at hand: */
    const struct ints *options; /* in rising order */
    struct partial_solutions *solutions;
    int *solution_for; /* for each gain, an index in solutions, or -1 */
};

static bool is_of_one_group(const struct victim_set *set, int victim)
{
    const struct victim_option *all = set->problem->options.v;
    const struct ints *options = &set->options_of[victim];

    return all[options->v[0]].first_of_group == all[options->v[options->n - 1]].first_of_group;
}

/* The fewest victims that any option of a group takes, counting only victims that are in no other
 * group. */
static int count_own_victims(const struct victim_set *set, int first_option)
{
    int end = victim_problem_group_end(set->problem, first_option);
    int fewest = INT_MAX;

    for (int option = first_option; option < end; option++) {
        const struct ints *victims = &set->problem->options.v[option].victims;
        int own = 0;

        for (int i = 0; i < victims->n; i++)
            own += is_of_one_group(set, victims->v[i]);
        fewest = MIN(fewest, own);
    }
    return fewest;
}

static bool has_one_gain_for_each_group(const struct victim_problem *problem)
{
    for (int i = 0; i < problem->options.n; i++) {
        if (problem->options.v[i].gain !=
            problem->options.v[problem->options.v[i].first_of_group].gain)
            return false;
    }
    return true;
}

/* A lower bound on the victims for each gain, up to the gain that is needed. The bound counts only
 * victims that are in a single group, and first takes the groups with the fewest such victims for
 * their gain. A fraction of a group's gain counts as that fraction of its victims. Where a group
 * can gain in steps, the bound is 0. The caller frees the array. */
static int *bound_victims(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    int *bounds = ints_filled(problem->needed + 1, 0);
    struct heap queue = { 0 };
    struct heap_entry next;
    int gained = 0;

    if (!has_one_gain_for_each_group(problem))
        return bounds;
    for (int option = 0; option < problem->options.n;
         option = victim_problem_group_end(problem, option)) {
        double per_gain = (double)count_own_victims(set, option) / problem->options.v[option].gain;

        heap_push(&queue, (struct heap_entry){ .rank = per_gain, .item = option });
    }
    while (gained < problem->needed && heap_pop(&queue, &next)) {
        int64_t victims = count_own_victims(set, next.item);
        int gain = problem->options.v[next.item].gain;
        int used = MIN(gain, problem->needed - gained);

        for (int part = 1; part <= used; part++)
            bounds[gained + part] = bounds[gained] + (int)howmany(victims * part, gain);
        gained += used;
    }
    free(queue.v);
    return bounds;
}

/* Whether the set may be part of a solution as good as the best so far. */
static bool is_promising(const struct search *search)
{
    const struct victim_set *set = search->set;
    int64_t lacking = MAX(set->problem->needed - set->gained, 0);

    return set->taken.n + search->min_victims[lacking] <= search->max_victims;
}

/* Keep the set if it is the best so far for its gain. */
static void record_solution(struct search *search)
{
    struct victim_set *set = search->set;
    struct victim_price price = victim_problem_price(set->problem, &set->taken);
    int gain = (int)MIN(set->gained, set->problem->needed);
    bool is_first = search->solution_for[gain] < 0;
    struct partial_solution *solution;

    set->steps_left -= set->taken.n;
    if (is_first) {
        search->solution_for[gain] = search->solutions->n;
        vec_push(search->solutions, (struct partial_solution){ .gain = gain });
    }
    solution = &search->solutions->v[search->solution_for[gain]];
    if (is_first || victim_price_is_lower(price, solution->price)) {
        solution->price = price;
        ints_copy(&solution->victims, &set->taken);
    }
    if (victim_set_gains_enough(set))
        search->max_victims = MIN(search->max_victims, price.count);
}

/* Try to add to the set each of the subproblem's options from this position on, and recurse.
 *
 * The victims of one option may open an earlier option too. The same union is reached by taking the
 * earlier option first, so the union is skipped here, and each union is visited once. */
static void extend(struct search *search, int from)
{
    struct victim_set *set = search->set;
    int depth = set->taken.n;

    if (depth > MAX_DEPTH)
        set->steps_left = -1;
    for (int i = from; i < search->options->n; i++) {
        int option = search->options->v[i];
        int lowest_opened;

        set->steps_left--;
        if (set->steps_left < 0)
            return;
        if (set->remaining[option] == 0)
            continue;
        if (depth + set->remaining[option] > search->max_victims)
            continue;
        lowest_opened = victim_set_take(set, &set->problem->options.v[option].victims);
        if (lowest_opened == option && is_promising(search)) {
            record_solution(search);
            if (!victim_set_gains_enough(set) && set->taken.n < search->max_victims)
                extend(search, i + 1);
        }
        victim_set_truncate(set, depth);
    }
}

static void search_subproblem(struct search *search, const struct ints *options,
                              struct partial_solutions *solutions)
{
    search->options = options;
    search->solutions = solutions;
    extend(search, 0);
    for (int i = 0; i < solutions->n; i++)
        search->solution_for[solutions->v[i].gain] = -1;
}

/* For the first option of each subproblem, all options of the subproblem; for other options, an
 * empty list. Free the result with ints_free_each(). */
static struct ints *find_subproblems(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    struct ints *members = xcalloc((size_t)problem->options.n, sizeof *members);
    int *joined = unionfind_create(problem->options.n);

    for (int victim = 0; victim < problem->costs.n; victim++) {
        const struct ints *options = &set->options_of[victim];

        for (int i = 1; i < options->n; i++)
            unionfind_join(joined, options->v[0], options->v[i]);
    }
    for (int option = 0; option < problem->options.n; option++)
        unionfind_join(joined, problem->options.v[option].first_of_group, option);
    for (int option = 0; option < problem->options.n; option++) {
        int first = unionfind_root(joined, option);

        vec_push(&members[first], option);
    }
    free(joined);
    return members;
}

/* Fill the zeroed subproblems, leaving out what cannot be part of a solution with at most
 * max_victims. set must be empty, and is empty afterwards. Returns false if the search was cut
 * short; the budget is then below zero. */
static bool search_subproblems(struct victim_subproblems *subproblems, struct victim_set *set,
                               int max_victims)
{
    int option_count = set->problem->options.n;
    struct ints *members = find_subproblems(set);
    struct partial_solutions *solutions = xcalloc((size_t)option_count, sizeof *solutions);
    struct search search = {
        .set = set,
        .max_victims = max_victims,
        .min_victims = bound_victims(set),
        .solution_for = ints_filled(set->problem->needed + 1, -1),
    };

    for (int first = option_count - 1; first >= 0; first--)
        search_subproblem(&search, &members[first], &solutions[first]);
    for (int first = 0; first < option_count; first++) {
        if (solutions[first].n > 0)
            vec_push(subproblems, solutions[first]);
    }
    ints_free_each(members, option_count);
    free(solutions);
    free(search.min_victims);
    free(search.solution_for);
    return set->steps_left >= 0;
}

static void release_subproblems(struct victim_subproblems *subproblems)
{
    for (int s = 0; s < subproblems->n; s++) {
        struct partial_solutions *solutions = &subproblems->v[s];

        for (int i = 0; i < solutions->n; i++)
            free(solutions->v[i].victims.v);
        free(solutions->v);
    }
    free(subproblems->v);
}

/* Combining at most one partial solution from each subproblem is the multiple-choice knapsack
 * problem, solved here by dynamic programming. */

enum {
    MAX_CELLS = 8 << 20,
    UNREACHABLE = INT_MAX / 2 /* as a count of victims; more can be added without overflow */
};

struct knapsack {
    int needed;

    /* For each gain, the lowest price of at least that gain from the subproblems added so far. */
    struct victim_price *best;

    /* A row for each subproblem, with a cell for each gain: the subproblem's solution that gave the
     * best price, counted from 1; or 0 if no solution lowered the price. */
    int *choices;
    size_t row_len;
};

static int *row_of(const struct knapsack *knapsack, int subproblem)
{
    return knapsack->choices + (size_t)subproblem * knapsack->row_len;
}

/* From the largest gain down, so that each price builds only on prices without this subproblem. */
static void add_subproblem(struct knapsack *knapsack, const struct partial_solutions *solutions,
                           int *choices)
{
    struct victim_price *best = knapsack->best;

    for (int gain = knapsack->needed; gain > 0; gain--) {
        for (int i = 0; i < solutions->n; i++) {
            const struct partial_solution *solution = &solutions->v[i];
            int from_others = MAX(gain - solution->gain, 0);
            struct victim_price price = {
                .count = best[from_others].count + solution->price.count,
                .cost = best[from_others].cost + solution->price.cost,
            };

            if (victim_price_is_lower(price, best[gain])) {
                best[gain] = price;
                choices[gain] = i + 1;
            }
        }
    }
}

/* Follow the choices back from the last subproblem. */
static void take_best(const struct knapsack *knapsack, const struct victim_subproblems *subproblems,
                      struct victim_set *set)
{
    int gain = knapsack->needed;

    for (int s = subproblems->n - 1; s >= 0 && gain > 0; s--) {
        int choice = row_of(knapsack, s)[gain];
        const struct partial_solution *solution;

        if (choice == 0)
            continue;
        solution = &subproblems->v[s].v[choice - 1];
        victim_set_take(set, &solution->victims);
        gain -= solution->gain;
    }
}

static int64_t count_solutions(const struct victim_subproblems *subproblems)
{
    int64_t count = 0;

    for (int s = 0; s < subproblems->n; s++)
        count += subproblems->v[s].n;
    return count;
}

/* Fill the empty set with the cheapest combination that gains enough, if there is one. Returns
 * false, and does nothing, if that would exceed the budget or take too much memory. */
static bool fill_by_knapsack(struct victim_set *set, const struct victim_subproblems *subproblems)
{
    int needed = set->problem->needed;
    struct knapsack knapsack = {
        .needed = needed,
        .row_len = (size_t)needed + 1,
    };
    size_t cells = (size_t)subproblems->n * knapsack.row_len;
    int64_t steps = count_solutions(subproblems) * needed;

    if (steps > set->steps_left || cells > MAX_CELLS)
        return false;
    set->steps_left -= steps;

    knapsack.best = xcalloc(knapsack.row_len, sizeof *knapsack.best);
    knapsack.choices = xcalloc(cells, sizeof *knapsack.choices);
    for (int gain = 1; gain <= needed; gain++)
        knapsack.best[gain].count = UNREACHABLE;
    for (int s = 0; s < subproblems->n; s++)
        add_subproblem(&knapsack, &subproblems->v[s], row_of(&knapsack, s));
    take_best(&knapsack, subproblems, set);
    free(knapsack.best);
    free(knapsack.choices);
    return true;
}

/* Empty the set, and let its victims replace *best if they have a lower price. */
static void keep_if_better(struct victim_set *set, struct ints *best)
{
    struct victim_price best_price = victim_problem_price(set->problem, best);
    struct ints found = { 0 };

    victim_set_extract(set, &found);
    if (victim_price_is_lower(victim_problem_price(set->problem, &found), best_price))
        ints_copy(best, &found);
    free(found.v);
}

/* Try to improve on *best. Returns whether every possibility was considered. */
static bool search_exactly(struct victim_set *set, struct ints *best)
{
    int64_t knapsack_steps = set->steps_left / 2; /* so that even an unfinished search is used */
    struct victim_subproblems subproblems = { 0 };
    bool searched, combined;

    set->steps_left -= knapsack_steps;
    searched = search_subproblems(&subproblems, set, best->n);
    set->steps_left += knapsack_steps;
    combined = fill_by_knapsack(set, &subproblems);
    if (victim_set_gains_enough(set))
        keep_if_better(set, best);
    release_subproblems(&subproblems);
    return searched && combined;
}

bool victim_search(const struct victim_problem *problem, int64_t *budget, struct ints *victims)
{
    struct victim_set set = victim_set_create(problem);
    bool proven;

    set.steps_left = *budget;
    victim_set_fill_greedily(&set);
    victim_set_extract(&set, victims);

    set.steps_left = *budget;
    proven = search_exactly(&set, victims);
    *budget = MAX(set.steps_left, 0);
    victim_set_release(&set);
    return proven;
}
