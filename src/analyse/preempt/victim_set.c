/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A tentative choice of victims, and how to make such a choice greedily. */
#include "analyse/preempt/victim_search.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

struct victim_price victim_problem_price(const struct victim_problem *problem,
                                         const struct ints *victims)
{
    struct victim_price price = { .count = victims->n };

    for (int i = 0; i < victims->n; i++)
        price.cost += problem->costs.v[victims->v[i]];
    return price;
}

int victim_problem_group_end(const struct victim_problem *problem, int option)
{
    int first = problem->options.v[option].first_of_group;

    while (option < problem->options.n && problem->options.v[option].first_of_group == first)
        option++;
    return option;
}

void victim_problem_release(struct victim_problem *problem)
{
    victim_options_release(&problem->options);
    free(problem->costs.v);
}

void victim_options_release(struct victim_options *options)
{
    for (int i = 0; i < options->n; i++)
        free(options->v[i].victims.v);
    free(options->v);
}

struct victim_set victim_set_create(const struct victim_problem *problem)
{
    struct victim_set set = {
        .problem = problem,
        .options_of = xcalloc((size_t)problem->costs.n, sizeof(struct ints)),
        .is_taken = xcalloc((size_t)problem->costs.n, sizeof(bool)),
        .remaining = xcalloc((size_t)problem->options.n, sizeof(int)),
        .group_gain = xcalloc((size_t)problem->options.n, sizeof(int)),
    };

    for (int option = 0; option < problem->options.n; option++) {
        const struct ints *victims = &problem->options.v[option].victims;

        set.remaining[option] = victims->n;
        for (int i = 0; i < victims->n; i++)
            vec_push(&set.options_of[victims->v[i]], option);
    }
    return set;
}

void victim_set_release(struct victim_set *set)
{
    ints_free_each(set->options_of, set->problem->costs.n);
    free(set->taken.v);
    free(set->is_taken);
    free(set->remaining);
    free(set->group_gain);
}

/* Call this after options of a group have opened or closed. */
static void update_gain(struct victim_set *set, int first_of_group)
{
    const struct victim_option *options = set->problem->options.v;
    int end = victim_problem_group_end(set->problem, first_of_group);
    int gain = 0;

    for (int option = first_of_group; option < end; option++) {
        if (set->remaining[option] == 0)
            gain = MAX(gain, options[option].gain);
    }
    set->steps_left -= end - first_of_group - 1;
    set->gained += gain - set->group_gain[first_of_group];
    set->group_gain[first_of_group] = gain;
}

/* Update each group in which an option of the victim now lacks just remaining victims. Returns the
 * lowest such option, or VICTIM_SET_NO_OPTION. */
static int update_groups(struct victim_set *set, int victim, int remaining)
{
    const struct ints *options = &set->options_of[victim];
    int lowest = VICTIM_SET_NO_OPTION;
    int last_group = -1;

    for (int i = 0; i < options->n; i++) {
        int option = options->v[i];
        int group = set->problem->options.v[option].first_of_group;

        if (set->remaining[option] != remaining || group == last_group)
            continue;
        update_gain(set, group);
        last_group = group;
        lowest = MIN(lowest, option);
    }
    return lowest;
}

/* Returns the lowest option that opens, or VICTIM_SET_NO_OPTION. */
static int mark_taken(struct victim_set *set, int victim)
{
    const struct ints *options = &set->options_of[victim];

    set->is_taken[victim] = true;
    set->steps_left -= options->n;
    for (int i = 0; i < options->n; i++)
        set->remaining[options->v[i]]--;
    return update_groups(set, victim, 0);
}

static void mark_returned(struct victim_set *set, int victim)
{
    const struct ints *options = &set->options_of[victim];

    set->is_taken[victim] = false;
    set->steps_left -= options->n;
    for (int i = 0; i < options->n; i++)
        set->remaining[options->v[i]]++;
    update_groups(set, victim, 1);
}

int victim_set_take(struct victim_set *set, const struct ints *victims)
{
    int lowest = VICTIM_SET_NO_OPTION;

    for (int i = 0; i < victims->n; i++) {
        int victim = victims->v[i];
        int opened;

        if (set->is_taken[victim])
            continue;
        opened = mark_taken(set, victim);
        lowest = MIN(lowest, opened);
        vec_push(&set->taken, victim);
    }
    return lowest;
}

void victim_set_truncate(struct victim_set *set, int count)
{
    for (int i = count; i < set->taken.n; i++)
        mark_returned(set, set->taken.v[i]);
    set->taken.n = count;
}

void victim_set_extract(struct victim_set *set, struct ints *victims)
{
    victims->n = 0;
    for (int i = 0; i < set->taken.n; i++) {
        int victim = set->taken.v[i];

        mark_returned(set, victim);
        if (!victim_set_gains_enough(set)) {
            mark_taken(set, victim);
            vec_push(victims, victim);
        }
    }
    ints_copy(&set->taken, victims);
    victim_set_truncate(set, 0);
}

/* The greedy choice opens one option after another: always the option that now takes the fewest
 * further victims for its gain. */

enum {
    FEW_VICTIMS = 16 /* an option with no more victims is quick to rank */
};

/* A victim's best share in the gain of each group, summed over the groups. */
static double credit_of(const struct victim_set *set, int victim)
{
    const struct ints *options = &set->options_of[victim];
    double credit = 0, of_group = 0;
    int group = -1;

    for (int i = 0; i < options->n; i++) {
        const struct victim_option *option = &set->problem->options.v[options->v[i]];
        double part = (double)option->gain / option->victims.n;

        if (option->first_of_group != group) {
            group = option->first_of_group;
            of_group = 0;
        }
        credit += MAX(part - of_group, 0);
        of_group = MAX(of_group, part);
    }
    return credit;
}

/* For each victim, how much room the victim helps to gain, up to what is needed. The caller frees
 * the array. */
static double *credit_victims(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    double *credits = xcalloc((size_t)problem->costs.n, sizeof *credits);

    for (int victim = 0; victim < problem->costs.n; victim++) {
        double credit = credit_of(set, victim);

        credits[victim] = MIN(credit, problem->needed);
    }
    return credits;
}

/* Queue an option by the further victims that it takes for its gain, and then by their cost. */
static void queue_option(struct heap *queue, struct victim_set *set, const double *credits,
                         int option)
{
    const struct ints *victims = &set->problem->options.v[option].victims;
    struct heap_entry entry = { .item = option };

    set->steps_left -= victims->n;
    for (int i = 0; i < victims->n; i++) {
        int victim = victims->v[i];

        if (set->is_taken[victim])
            continue;
        entry.rank += 1 / credits[victim];
        entry.tie += set->problem->costs.v[victim] / credits[victim];
    }
    heap_push(queue, entry);
}

/* The other options of a victim that was just taken have become cheaper. Their old entries can stay
 * in the queue, since an old entry comes out later, when the option has no victim left to take.
 * Past the budget, an option with many victims keeps its old rank. */
static void requeue_options(struct heap *queue, struct victim_set *set, const double *credits,
                            int victim)
{
    const struct ints *options = &set->options_of[victim];

    for (int i = 0; i < options->n; i++) {
        int option = options->v[i];
        bool is_affordable =
            set->steps_left >= 0 || set->problem->options.v[option].victims.n <= FEW_VICTIMS;

        if (set->remaining[option] > 0 && is_affordable)
            queue_option(queue, set, credits, option);
    }
}

void victim_set_fill_greedily(struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    double *credits = credit_victims(set);
    struct heap queue = { 0 };
    struct heap_entry cheapest;

    for (int option = 0; option < problem->options.n; option++)
        queue_option(&queue, set, credits, option);
    while (!victim_set_gains_enough(set) && heap_pop(&queue, &cheapest)) {
        const struct victim_option *option = &problem->options.v[cheapest.item];
        int taken_before = set->taken.n;

        if (option->gain <= set->group_gain[option->first_of_group])
            continue;
        victim_set_take(set, &option->victims);
        for (int i = taken_before; i < set->taken.n; i++)
            requeue_options(&queue, set, credits, set->taken.v[i]);
    }
    free(queue.v);
    free(credits);
}
