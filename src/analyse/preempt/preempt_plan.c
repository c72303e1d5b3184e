/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every scope gets a short search first. The rest of the budget then goes to those whose answer is
 * not proven, and most of it to the ones that rank first. */
#include "analyse/preempt/preempt_plan.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

enum {
    FIRST_PASS_DIVISOR = 4, /* the short searches together get this part of the budget */
    MAX_RETRY_DIVISOR = 8   /* a second search gets at least this part of what is left */
};

struct planner {
    struct placer *placer;
    const struct scopes *scopes;
    struct victim_chooser *chooser;
    int64_t budget;
    int64_t first_steps; /* of the short search in each scope */
    struct victim_choice *plan;
};

/* As victim_chooser_choose(), with at most so many steps of the budget. */
static bool choose(struct planner *planner, int scope, int64_t steps, struct victim_choice *choice)
{
    int64_t steps_left = steps;
    bool fits = victim_chooser_choose(planner->chooser, scope, &steps_left, choice);

    planner->budget -= steps - steps_left;
    return fits;
}

/* Under --switches=1, a higher switch could only repeat the best of its leaves. */
static bool adds_nothing(const struct planner *planner, const struct scope *scope)
{
    const struct placer *placer = planner->placer;

    if (scope->level == 0 || scope->block_width > 0 || placer->components.n > 1)
        return false;
    return placer->components.v[0].needs.job->request.switches == 1 &&
           placer->snap->network.switches.v[scope->switches.v[0]].hosts.n == 0;
}

/* Queue the unproven ones by rank. */
static void try_scopes(struct planner *planner, struct heap *unproven)
{
    const struct ints *own_scopes = &planner->placer->own_scopes;

    for (int i = 0; i < own_scopes->n; i++) {
        int index = own_scopes->v[i];
        const struct scope *scope = &planner->scopes->list.v[index];
        struct victim_choice *choice = &planner->plan[index];

        if (scope->twin != index || adds_nothing(planner, scope))
            continue;
        if (choose(planner, index, planner->first_steps, choice) && !choice->proven)
            heap_push(unproven,
                      (struct heap_entry){ choice->victims.n, .tie = scope->level, .item = index });
    }
}

static void retry_unproven(struct planner *planner, struct heap *unproven)
{
    struct heap_entry next;

    while (heap_pop(unproven, &next)) {
        struct victim_choice *choice = &planner->plan[next.item];
        int searches_left = unproven->n + 1;
        int64_t steps = planner->budget / MIN(searches_left, MAX_RETRY_DIVISOR);
        struct victim_choice second = { 0 };

        if (steps <= planner->first_steps) /* it would get no further */
            continue;
        if (choose(planner, next.item, steps, &second))
            victim_choice_improve(choice, &second);
        choice->proven = second.proven;
        victim_choice_release(&second);
    }
}

static void copy_choice(struct victim_choice *choice, const struct victim_choice *from)
{
    ints_copy(&choice->nodes, &from->nodes);
    ints_copy(&choice->victims, &from->victims);
    choice->lost_cpu_s = from->lost_cpu_s;
    choice->proven = from->proven;
}

/* A search that ran out of steps may have missed what that of a lower scope found. */
static void fill_in_from_below(struct planner *planner)
{
    for (int i = 0; i < planner->scopes->list.n; i++) {
        const struct scope *scope = &planner->scopes->list.v[i];
        struct victim_choice *choice = &planner->plan[i];

        if (scope->twin != i)
            copy_choice(choice, &planner->plan[scope->twin]);
        for (int c = 0; c < scope->children.n && choice->nodes.n > 0; c++) {
            const struct victim_choice *lower = &planner->plan[scope->children.v[c]];

            if (lower->nodes.n > 0)
                victim_choice_improve(choice, lower);
        }
    }
}

struct victim_choice *preempt_plan_make(struct placer *placer, int64_t budget)
{
    struct planner planner = {
        .placer = placer,
        .scopes = placer->scopes,
        .chooser = victim_chooser_create(placer, budget),
        .budget = budget,
        .first_steps = budget / placer->scopes->list.n / FIRST_PASS_DIVISOR,
        .plan = xcalloc((size_t)placer->scopes->list.n, sizeof(struct victim_choice)),
    };
    struct heap unproven = { 0 };

    try_scopes(&planner, &unproven);
    retry_unproven(&planner, &unproven);
    fill_in_from_below(&planner);
    free(unproven.v);
    victim_chooser_destroy(planner.chooser);
    return planner.plan;
}

void preempt_plan_free(struct victim_choice *plan, const struct scopes *scopes)
{
    for (int i = 0; plan && i < scopes->list.n; i++)
        victim_choice_release(&plan[i]);
    free(plan);
}
