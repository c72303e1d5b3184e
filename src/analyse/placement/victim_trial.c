/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/victim_trial.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

enum {
    STEPS_PER_NODE = 8, /* for asking the placer once */
    STEPS_PER_TRIAL = 200,
    MAX_DEPTH = 64 /* no budget reaches all sets of more victims */
};

static bool fits_on(struct victim_trial *trial, const struct ints *nodes,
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

    victims_set_all(trial->victims, trial->placer, victims, true);
    fits = fits_on(trial, trial->nodes, placement);
    victims_set_all(trial->victims, trial->placer, victims, false);
    return fits;
}

/* Queue those of the victims that are on the nodes, the costliest first. */
static void queue_victims_on(struct heap *queue, const struct victims *all,
                             const struct ints *nodes, const struct ints *victims)
{
    bool *is_there = xcalloc((size_t)all->snap->jobs.n, sizeof *is_there);
    struct ints there = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        there.n = 0;
        victims_add_on_node(all, nodes->v[i], &there);
        for (int v = 0; v < there.n; v++)
            is_there[there.v[v]] = true;
    }
    for (int i = 0; i < victims->n; i++) {
        int victim = victims->v[i];

        if (is_there[victim])
            heap_push(queue,
                      (struct heap_entry){ .rank = -all->lost_cpu_s[victim], .item = victim });
    }
    free(there.v);
    free(is_there);
}

/* The job is held to the nodes that it gets at first, so that each trial is quick. */
void victim_trial_trim(struct victim_trial *trial, struct ints *victims)
{
    struct placement placement = { 0 };
    struct heap queue = { 0 };
    struct heap_entry next;
    struct ints needed = { 0 };

    victim_trial_fits(trial, victims, &placement);
    queue_victims_on(&queue, trial->victims, &placement.nodes, victims);
    victims_set_all(trial->victims, trial->placer, victims, true);
    while (heap_pop(&queue, &next)) {
        victims_set(trial->victims, trial->placer, next.item, false);
        if (fits_on(trial, &placement.nodes, NULL))
            continue;
        victims_set(trial->victims, trial->placer, next.item, true);
        vec_push(&needed, next.item);
    }
    victims_set_all(trial->victims, trial->placer, victims, false);
    ints_copy(victims, &needed);
    ints_sort_unique(victims);
    free(needed.v);
    free(queue.v);
    placement_release(&placement);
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
        entry.rank = placer->components.v[0].is_required[entry.item] ? 0 : price.count;
        entry.tie = price.cost;
        heap_push(queue, entry);
    }
    free(there.v);
}

/* Append every other victim that could help, the most promising first. */
static void add_candidates(struct victim_trial *trial, struct ints *victims)
{
    bool *is_listed = xcalloc((size_t)trial->victims->snap->jobs.n, sizeof *is_listed);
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
    free(there.v);
    free(queue.v);
    free(is_listed);
}

bool victim_trial_complete(struct victim_trial *trial, struct ints *victims)
{
    int too_few = victims->n, enough;

    add_candidates(trial, victims);
    enough = victims->n;
    if (!victim_trial_fits(trial, victims, NULL))
        return false;
    while (enough - too_few > 1) {
        victims->n = (too_few + enough) / 2;
        if (victim_trial_fits(trial, victims, NULL))
            enough = victims->n;
        else
            too_few = victims->n;
    }
    victims->n = enough;
    return true;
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
        search->steps_left -=
            STEPS_PER_TRIAL + (could_be_enough ? STEPS_PER_NODE * trial->nodes->n : 0);
        victims_set(trial->victims, trial->placer, victim, true);
        vec_push(&search->taken, victim);
        if (could_be_enough && fits_on(trial, trial->nodes, NULL)) {
            ints_copy(search->best, &search->taken);
            search->best_price = price;
        } else if (price.count < search->best_price.count) {
            extend(search, i + 1, price);
        }
        search->taken.n--;
        victims_set(trial->victims, trial->placer, victim, false);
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
