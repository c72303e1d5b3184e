/* SPDX-License-Identifier: GPL-2.0-or-later */
/* First come the bounds by each measure. If the placer accepts the victims of one bound, these
 * victims are the choice. If not, victims are added to the highest bound until the job fits, and
 * trials improve on that choice. */
#include "analyse/preempt/victim_choice.h"

#include <stdlib.h>

#include "analyse/preempt/victim_trial.h"
#include "util/xalloc.h"

struct victim_chooser {
    struct placer *placer;
    struct victims victims;
    struct victim_bounder *bounders[MEASURE_COUNT]; /* NULL for a measure that is not needed */
    int64_t budget;
    bool *is_listed; /* as in struct victim_trial */
};

/* A choice in the making. */
struct progress {
    struct victim_trial trial;
    struct ints victims; /* the best victims that are enough; or the costliest that are not */
    bool are_enough, are_proven;
    struct victim_price floor; /* no choice costs less */
    struct ints held_nodes;    /* if the victims were trimmed, the nodes that they free */
};

struct victim_chooser *victim_chooser_create(struct placer *placer, int64_t budget)
{
    struct victim_chooser *chooser = xcalloc(1, sizeof *chooser);

    chooser->placer = placer;
    chooser->victims = victims_find(placer);
    chooser->budget = budget;
    chooser->is_listed = xcalloc((size_t)placer->snap->jobs.n, sizeof *chooser->is_listed);
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (placer_needed(placer, measure) > 0)
            chooser->bounders[measure] =
                victim_bounder_create(placer, &chooser->victims, measure, budget);
    }
    return chooser;
}

void victim_chooser_destroy(struct victim_chooser *chooser)
{
    if (!chooser)
        return;
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        victim_bounder_destroy(chooser->bounders[measure]);
    victims_release(&chooser->victims);
    free(chooser->is_listed);
    free(chooser);
}

/* Victims that are enough beat victims that are not. If both sets are enough, the cheaper is the
 * better choice. If neither is, the costlier is the better start. */
static bool is_progress(const struct progress *progress, struct victim_price price, bool is_enough)
{
    struct victim_price so_far = victims_price(progress->trial.victims, &progress->victims);
    bool costs_more = victim_price_is_lower(so_far, price);

    if (is_enough != progress->are_enough)
        return is_enough;
    return is_enough ? !costs_more : costs_more;
}

static void weigh_bound(struct progress *progress, const struct victim_bound *bound)
{
    struct victim_price price = victims_price(progress->trial.victims, &bound->victims);
    bool is_enough =
        bound->victims.n > 0 && victim_trial_fits(&progress->trial, &bound->victims, NULL);

    if (bound->is_lowest && victim_price_is_lower(progress->floor, price))
        progress->floor = price;
    if (is_progress(progress, price, is_enough))
        ints_copy(&progress->victims, &bound->victims);
    progress->are_enough |= is_enough;
    progress->are_proven = is_enough && bound->is_lowest;
}

/* Returns false if there is too little room by some measure, whatever the victims. */
static bool find_bounds(struct victim_chooser *chooser, struct progress *progress, int64_t *budget)
{
    for (enum measure measure = 0; measure < MEASURE_COUNT && !progress->are_proven; measure++) {
        struct victim_bound bound = { 0 };

        if (!chooser->bounders[measure])
            continue;
        if (!victim_bound_find(chooser->bounders[measure], progress->trial.nodes, budget, &bound))
            return false;
        weigh_bound(progress, &bound);
        free(bound.victims.v);
    }
    return true;
}

/* Returns false if no victims make room. */
static bool find_victims(struct victim_chooser *chooser, struct progress *progress, int64_t *budget)
{
    struct victim_trial *trial = &progress->trial;
    bool has_tried_all;

    progress->are_proven = victim_trial_fits(trial, &progress->victims, NULL); /* with no victim */
    if (!find_bounds(chooser, progress, budget))
        return false;
    if (progress->are_proven)
        return true;
    if (progress->are_enough) {
        /* The bound's search ran out of steps, and trials are slower still. */
        victim_trim(trial, chooser->budget, &progress->victims, &progress->held_nodes);
        return true;
    }
    if (!victim_trial_complete(trial, &progress->victims))
        return false;
    victim_trim(trial, chooser->budget, &progress->victims, &progress->held_nodes);
    has_tried_all = victim_trial_improve(trial, progress->floor, budget, &progress->victims);
    progress->are_proven = has_tried_all && !trial->is_undecided;
    return true;
}

/* Among all nodes of the scope, the placer may give up before it finds the room that the victims
 * make on the held nodes. */
static bool place(struct progress *progress, struct placement *placement)
{
    struct victim_trial *trial = &progress->trial;
    bool fits;

    victim_trial_set_all(trial, &progress->victims, true);
    fits = victim_trial_fits_on(trial, trial->nodes, placement);
    if (!fits)
        fits = victim_trial_fits_on(trial, &progress->held_nodes, placement);
    victim_trial_set_all(trial, &progress->victims, false);
    return fits;
}

/* The allowance stays the same throughout one choice, so that a question that is asked twice has
 * one result. */
static void set_allowance(struct victim_chooser *chooser)
{
    struct effort *effort = &chooser->placer->effort;
    int64_t steps_left = chooser->budget - effort->steps;

    effort->allowance = MIN(MAX(steps_left, LEAST_ALLOWANCE), FULL_ALLOWANCE);
}

bool victim_chooser_choose(struct victim_chooser *chooser, int scope, int64_t *budget,
                           struct victim_choice *choice)
{
    struct progress progress = {
        .trial = { chooser->placer, &chooser->victims, scope,
                   .nodes = placer_nodes_in(chooser->placer, scope),
                   .is_listed = chooser->is_listed },
    };
    struct placement placement = { 0 };
    bool fits;

    set_allowance(chooser);
    fits = find_victims(chooser, &progress, budget) && place(&progress, &placement);
    if (fits) {
        ints_copy(&choice->nodes, &placement.nodes);
        ints_copy(&choice->victims, &progress.victims);
        choice->lost_cpu_s = victims_price(&chooser->victims, &choice->victims).cost;
        choice->proven = progress.are_proven;
    }
    placement_release(&placement);
    free(progress.victims.v);
    free(progress.held_nodes.v);
    return fits;
}

static struct victim_price price_of(const struct victim_choice *choice)
{
    return (struct victim_price){ .count = choice->victims.n, .cost = choice->lost_cpu_s };
}

bool victim_choice_is_better(const struct victim_choice *choice, const struct victim_choice *other)
{
    return victim_price_is_lower(price_of(choice), price_of(other));
}

void victim_choice_improve(struct victim_choice *choice, const struct victim_choice *other)
{
    if (!victim_choice_is_better(other, choice))
        return;
    ints_copy(&choice->nodes, &other->nodes);
    ints_copy(&choice->victims, &other->victims);
    choice->lost_cpu_s = other->lost_cpu_s;
}

void victim_choice_release(struct victim_choice *choice)
{
    free(choice->nodes.v);
    free(choice->victims.v);
}
