/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/victim_trial.h"

#include <stdlib.h>

#include "util/heap.h"

enum {
    /* The least that a trial is charged, for the set itself and for asking the placer: */
    STEPS_PER_TRIAL = 200,
    STEPS_PER_NODE = 8,

    MAX_DEPTH = 64 /* no budget reaches all sets of more victims */
};

void victim_trial_set(struct victim_trial *trial, int victim, bool is_taken)
{
    victims_set(trial->victims, trial->placer, victim, is_taken, trial->nodes);
}

void victim_trial_set_all(struct victim_trial *trial, const struct ints *victims, bool are_taken)
{
    for (int i = 0; i < victims->n; i++)
        victim_trial_set(trial, victims->v[i], are_taken);
}

bool victim_trial_fits_on(struct victim_trial *trial, const struct ints *nodes,
                          struct placement *placement)
{
    enum answer answer = placer_place_on(trial->placer, trial->scope, nodes, placement);

    if (answer == ANSWER_UNDECIDED)
        trial->is_undecided = true;
    return answer == ANSWER_YES;
}

bool victim_trial_fits(struct victim_trial *trial, const struct ints *victims,
                       struct placement *placement)
{
    bool fits;

    victim_trial_set_all(trial, victims, true);
    fits = victim_trial_fits_on(trial, trial->nodes, placement);
    victim_trial_set_all(trial, victims, false);
    return fits;
}

/* Whether the node could take a part of the job if it were empty. */
static bool can_be_of_use(struct victim_trial *trial, int node)
{
    for (int i = 0; i < trial->placer->components.n; i++) {
        if (component_offer_if(&trial->placer->components.v[i], node, NULL).cause == CAUSE_NONE)
            return true;
    }
    return false;
}

/* Required nodes come first, and then those with the fewest and cheapest victims. */
static void queue_useful_nodes(struct heap *queue, struct victim_trial *trial)
{
    const struct placer *placer = trial->placer;
    struct ints there = { 0 };

    for (int i = 0; i < trial->nodes->n; i++) {
        struct heap_entry entry = { .item = trial->nodes->v[i] };
        struct victim_price price;

        there.n = 0;
        victims_add_on_node(trial->victims, entry.item, &there);
        if (there.n == 0 || !can_be_of_use(trial, entry.item))
            continue;
        price = victims_price(trial->victims, &there);
        entry.rank = component_requires(placer->components.v, entry.item) ? 0 : price.count;
        entry.tie = price.cost;
        heap_push(queue, entry);
    }
    free(there.v);
}

/* Append every other victim that could help, the most promising first. */
static void add_candidates(struct victim_trial *trial, struct ints *victims)
{
    bool *is_listed = trial->is_listed;
    struct heap queue = { 0 };
    struct heap_entry next;
    struct ints there = { 0 };

    for (int i = 0; i < victims->n; i++)
        is_listed[victims->v[i]] = true;
    queue_useful_nodes(&queue, trial);
    while (heap_pop(&queue, &next)) {
        there.n = 0;
        victims_add_on_node(trial->victims, next.item, &there);
        for (int i = 0; i < there.n; i++) {
            if (!is_listed[there.v[i]])
                vec_push(victims, there.v[i]);
            is_listed[there.v[i]] = true;
        }
    }
    for (int i = 0; i < victims->n; i++)
        is_listed[victims->v[i]] = false;
    free(there.v);
    free(queue.v);
}

/* Whether the job fits with just the first count victims taken, where *taken_count are now. */
static bool fits_with_first(struct victim_trial *trial, const struct ints *victims, int count,
                            int *taken_count)
{
    while (*taken_count < count)
        victim_trial_set(trial, victims->v[(*taken_count)++], true);
    while (*taken_count > count)
        victim_trial_set(trial, victims->v[--*taken_count], false);
    return victim_trial_fits_on(trial, trial->nodes, NULL);
}

bool victim_trial_complete(struct victim_trial *trial, struct ints *victims)
{
    int too_few = victims->n, enough, taken_count = 0;
    bool fits;

    add_candidates(trial, victims);
    enough = victims->n;
    fits = fits_with_first(trial, victims, enough, &taken_count);
    while (fits && enough - too_few > 1) {
        int count = (too_few + enough) / 2;

        if (fits_with_first(trial, victims, count, &taken_count))
            enough = count;
        else
            too_few = count;
    }
    victim_trial_set_all(trial, victims, false);
    victims->n = enough;
    return fits;
}

struct exhaustive {
    struct victim_trial *trial;
    struct ints candidates, taken;
    struct ints *best;
    struct victim_price best_price, floor;
    int64_t steps_left;
};

static bool is_worth_trying(const struct exhaustive *search, struct victim_price price)
{
    return victim_price_is_lower(search->floor, search->best_price) &&
           victim_price_is_lower(price, search->best_price);
}

/* Take one more victim, and say whether the job then fits. */
static bool try_victim(struct exhaustive *search, int victim, bool could_be_enough)
{
    struct victim_trial *trial = search->trial;
    const struct effort *effort = &trial->placer->effort;
    int64_t steps_before = effort->steps;
    int64_t least_steps = STEPS_PER_TRIAL;
    bool fits = false;

    victim_trial_set(trial, victim, true);
    vec_push(&search->taken, victim);
    if (could_be_enough) {
        fits = victim_trial_fits_on(trial, trial->nodes, NULL);
        least_steps += (int64_t)STEPS_PER_NODE * trial->nodes->n;
    }
    search->steps_left -= MAX(effort->steps - steps_before, least_steps);
    return fits;
}

/* Try to add each candidate from the first on, and go on from there. */
static void extend(struct exhaustive *search, int first, struct victim_price price_so_far)
{
    struct victim_trial *trial = search->trial;

    if (search->taken.n == MAX_DEPTH)
        search->steps_left = -1;
    for (int i = first; i < search->candidates.n && search->steps_left >= 0; i++) {
        int victim = search->candidates.v[i];
        struct victim_price price = { price_so_far.count + 1,
                                      price_so_far.cost + trial->victims->lost_cpu_s[victim] };
        bool could_be_enough = price.count >= search->floor.count;

        search->steps_left--;
        if (!is_worth_trying(search, price))
            continue;
        if (try_victim(search, victim, could_be_enough)) {
            ints_copy(search->best, &search->taken);
            search->best_price = price;
        } else if (price.count < search->best_price.count) {
            extend(search, i + 1, price);
        }
        search->taken.n--;
        victim_trial_set(trial, victim, false);
    }
}

bool victim_trial_improve(struct victim_trial *trial, struct victim_price floor, int64_t *budget,
                          struct ints *best)
{
    struct exhaustive search = {
        .trial = trial,
        .best = best,
        .best_price = victims_price(trial->victims, best),
        .floor = floor,
        .steps_left = *budget,
    };

    add_candidates(trial, &search.candidates);
    extend(&search, 0, (struct victim_price){ 0 });
    ints_sort_unique(best);
    *budget = MAX(search.steps_left, 0);
    free(search.candidates.v);
    free(search.taken.v);
    return search.steps_left >= 0;
}
