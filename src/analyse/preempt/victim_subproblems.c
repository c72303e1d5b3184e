/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A branch-and-bound search over the unions of each subproblem's ways. */
#include "analyse/preempt/victim_subproblems.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

enum {
    MAX_DEPTH = 4096 /* in victims taken; this bounds the recursion */
};

struct search {
    struct victim_set *set;
    int max_victims;  /* those of the best full answer so far */
    int *min_victims; /* at least so many more are needed to gain 0, 1, ... more */

    /* The subproblem at hand: */
    const struct ints *ways; /* in rising order */
    struct partial_answers *answers;
    int *answer_for; /* for each gain, its index in answers, or -1 */
};

static bool is_of_one_site(const struct victim_set *set, int victim)
{
    const struct way *all = set->problem->ways.v;
    const struct ints *ways = &set->ways_of[victim];

    return all[ways->v[0]].first_of_site == all[ways->v[ways->n - 1]].first_of_site;
}

/* The fewest victims of its own, which are on no other site, that any of a site's ways takes. */
static int count_own_victims(const struct victim_set *set, int first_way)
{
    int end = victim_problem_site_end(set->problem, first_way);
    int fewest = INT_MAX;

    for (int way = first_way; way < end; way++) {
        const struct ints *victims = &set->problem->ways.v[way].victims;
        int own = 0;

        for (int i = 0; i < victims->n; i++)
            own += is_of_one_site(set, victims->v[i]);
        fewest = MIN(fewest, own);
    }
    return fewest;
}

static bool has_one_gain_for_each_site(const struct victim_problem *problem)
{
    for (int i = 0; i < problem->ways.n; i++) {
        if (problem->ways.v[i].gain != problem->ways.v[problem->ways.v[i].first_of_site].gain)
            return false;
    }
    return true;
}

/* A lower bound on the victims for each gain, up to that needed. It counts only victims that are on
 * a single site, and takes the sites with the fewest of those for their gain first. A part of the
 * gain counts as that part of the victims. Where a site can gain in steps, there is no such bound.
 * The caller frees the array. */
static int *bound_victims(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    int *bounds = ints_filled(problem->needed + 1, 0);
    struct heap queue = { 0 };
    struct heap_entry next;
    int gained = 0;

    if (!has_one_gain_for_each_site(problem))
        return bounds;
    for (int way = 0; way < problem->ways.n; way = victim_problem_site_end(problem, way)) {
        double per_gain = (double)count_own_victims(set, way) / problem->ways.v[way].gain;

        heap_push(&queue, (struct heap_entry){ .rank = per_gain, .item = way });
    }
    while (gained < problem->needed && heap_pop(&queue, &next)) {
        int64_t victims = count_own_victims(set, next.item);
        int gain = problem->ways.v[next.item].gain;
        int used = MIN(gain, problem->needed - gained);

        for (int part = 1; part <= used; part++)
            bounds[gained + part] = bounds[gained] + (int)howmany(victims * part, gain);
        gained += used;
    }
    free(queue.v);
    return bounds;
}

/* Whether the set may be part of an answer as good as the best so far. */
static bool is_promising(const struct search *search)
{
    const struct victim_set *set = search->set;
    int64_t lacking = MAX(set->problem->needed - set->gained, 0);

    return set->taken.n + search->min_victims[lacking] <= search->max_victims;
}

/* Keep the set if it is the best yet for what it gains. */
static void record_answer(struct search *search)
{
    struct victim_set *set = search->set;
    struct victim_price price = victim_problem_price(set->problem, &set->taken);
    int gain = (int)MIN(set->gained, set->problem->needed);
    bool is_first = search->answer_for[gain] < 0;
    struct partial_answer *answer;

    set->steps_left -= set->taken.n;
    if (is_first) {
        search->answer_for[gain] = search->answers->n;
        vec_push(search->answers, (struct partial_answer){ .gain = gain });
    }
    answer = &search->answers->v[search->answer_for[gain]];
    if (is_first || victim_price_is_lower(price, answer->price)) {
        answer->price = price;
        ints_copy(&answer->victims, &set->taken);
    }
    if (victim_set_gains_enough(set))
        search->max_victims = MIN(search->max_victims, price.count);
}

/* Try to add to the set each of the subproblem's ways from this position on, and go on from there.
 *
 * The victims of one way may open an earlier one too. That union is also reached by taking the
 * earlier way first, so it is skipped here, and each union is visited once. */
static void extend(struct search *search, int from)
{
    struct victim_set *set = search->set;
    int depth = set->taken.n;

    if (depth > MAX_DEPTH)
        set->steps_left = -1;
    for (int i = from; i < search->ways->n; i++) {
        int way = search->ways->v[i];
        int lowest_opened;

        set->steps_left--;
        if (set->steps_left < 0)
            return;
        if (set->remaining[way] == 0)
            continue;
        if (depth + set->remaining[way] > search->max_victims)
            continue;
        lowest_opened = victim_set_take(set, &set->problem->ways.v[way].victims);
        if (lowest_opened == way && is_promising(search)) {
            record_answer(search);
            if (!victim_set_gains_enough(set) && set->taken.n < search->max_victims)
                extend(search, i + 1);
        }
        victim_set_truncate(set, depth);
    }
}

static void search_subproblem(struct search *search, const struct ints *ways,
                              struct partial_answers *answers)
{
    search->ways = ways;
    search->answers = answers;
    extend(search, 0);
    for (int i = 0; i < answers->n; i++)
        search->answer_for[answers->v[i].gain] = -1;
}

/* For each way, all ways of its subproblem if it is the first of them, and otherwise none.
 * Free the result with ints_free_each(). */
static struct ints *find_subproblems(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    struct ints *members = xcalloc((size_t)problem->ways.n, sizeof *members);
    int *joined = unionfind_create(problem->ways.n);

    for (int victim = 0; victim < problem->costs.n; victim++) {
        const struct ints *ways = &set->ways_of[victim];

        for (int i = 1; i < ways->n; i++)
            unionfind_join(joined, ways->v[0], ways->v[i]);
    }
    for (int way = 0; way < problem->ways.n; way++)
        unionfind_join(joined, problem->ways.v[way].first_of_site, way);
    for (int way = 0; way < problem->ways.n; way++) {
        int first = unionfind_root(joined, way);

        vec_push(&members[first], way);
    }
    free(joined);
    return members;
}

bool victim_subproblems_search(struct victim_subproblems *subproblems, struct victim_set *set,
                               int max_victims)
{
    int way_count = set->problem->ways.n;
    struct ints *members = find_subproblems(set);
    struct partial_answers *answers = xcalloc((size_t)way_count, sizeof *answers);
    struct search search = {
        .set = set,
        .max_victims = max_victims,
        .min_victims = bound_victims(set),
        .answer_for = ints_filled(set->problem->needed + 1, -1),
    };

    for (int first = way_count - 1; first >= 0; first--)
        search_subproblem(&search, &members[first], &answers[first]);
    for (int first = 0; first < way_count; first++) {
        if (answers[first].n > 0)
            vec_push(subproblems, answers[first]);
    }
    ints_free_each(members, way_count);
    free(answers);
    free(search.min_victims);
    free(search.answer_for);
    return set->steps_left >= 0;
}

void victim_subproblems_release(struct victim_subproblems *subproblems)
{
    for (int s = 0; s < subproblems->n; s++) {
        struct partial_answers *answers = &subproblems->v[s];

        for (int i = 0; i < answers->n; i++)
            free(answers->v[i].victims.v);
        free(answers->v);
    }
    free(subproblems->v);
}
