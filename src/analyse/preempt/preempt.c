/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/preempt.h"

#include <stdlib.h>

#include "analyse/placement/caveats.h"
#include "analyse/preempt/preempt_caveats.h"
#include "analyse/preempt/preempt_plan.h"
#include "util/natsort.h"

enum {
    SOON_S = 1 /* victims take a moment to end, and so may the jobs that are completing now */
};

/* The job in one of its partitions. */
struct attempt {
    struct proposal *proposal;
    const struct node_reservations *reservations_of;
    const struct job_request *request;
    const char *partition;
    int64_t budget;
};

static struct placer *create_placer(const struct attempt *attempt, bool is_hopeful)
{
    struct placer *placer = placer_create(attempt->proposal->scopes, attempt->reservations_of,
                                          attempt->request, attempt->partition, is_hopeful);

    placer_set_time(placer, SOON_S);
    return placer;
}

/* Returns NULL and fills why if no victim on any node would help. */
static struct victim_choice *make_plan(const struct attempt *attempt, struct placer *placer,
                                       struct error *why)
{
    if (placer_check_limits(placer, why) < 0)
        return NULL;
    if (placer_check_licenses(placer, why) < 0)
        return NULL;
    return preempt_plan_make(placer, attempt->budget);
}

/* A choice is proven only if there would be no better one with the doubts settled for the job. */
static void weigh_doubts(const struct attempt *attempt, struct victim_choice *plan, unsigned doubts)
{
    const struct scopes *scopes = attempt->proposal->scopes;
    struct placer *placer = create_placer(attempt, true);
    struct error why;
    struct victim_choice *hopeful = make_plan(attempt, placer, &why);
    bool do_doubts_matter = doubts & DOUBT_SEARCH;

    for (int i = 0; hopeful && i < scopes->list.n; i++) {
        bool is_better = hopeful[i].nodes.n > 0 &&
                         (plan[i].nodes.n == 0 || victim_choice_is_better(&hopeful[i], &plan[i]));

        do_doubts_matter |= is_better;
        if (plan[i].victims.n > 0 && (is_better || !hopeful[i].proven))
            plan[i].proven = false;
    }
    if (do_doubts_matter)
        caveats_add_doubts(&attempt->proposal->caveats, doubts);
    preempt_plan_free(hopeful, scopes);
    placer_destroy(placer);
}

/* This takes the choices out of the plan. */
static void add_options(const struct attempt *attempt, struct victim_choice *plan, bool is_modelled)
{
    const struct scopes *scopes = attempt->proposal->scopes;

    for (int i = 0; i < scopes->list.n; i++) {
        struct preempt_option option = { &scopes->list.v[i], attempt->partition, plan[i] };

        if (option.choice.nodes.n == 0)
            continue;
        option.choice.proven &= is_modelled;
        vec_push(&attempt->proposal->options, option);
        plan[i] = (struct victim_choice){ 0 };
    }
}

/* Keep the number of nodes only if that is all that the job needs, and alike in each partition. */
static void note_node_count(struct proposal *proposal, const struct placer *placer)
{
    int64_t count = placer_needed(placer, MEASURE_NODES);
    bool needs_more =
        placer_needed(placer, MEASURE_TASKS) > 0 || placer_needed(placer, MEASURE_GPUS) > 0;
    bool differs = proposal->node_count != 0 && proposal->node_count != count;

    proposal->node_count = needs_more || differs ? NONE : count;
}

static void try_partition(const struct attempt *attempt)
{
    struct proposal *proposal = attempt->proposal;
    struct placer *placer = create_placer(attempt, false);
    struct error why;
    struct victim_choice *plan = make_plan(attempt, placer, &why);

    note_node_count(proposal, placer);
    if (plan) {
        bool is_modelled;

        if (placer->outlook.doubts == DOUBT_SEARCH) /* a hopeful search would go the same way */
            caveats_add_doubts(&proposal->caveats, DOUBT_SEARCH);
        else if (placer->outlook.doubts)
            weigh_doubts(attempt, plan, placer->outlook.doubts);
        is_modelled = !caveats_add_unmodelled(&proposal->caveats, placer);
        add_options(attempt, plan, is_modelled);
    } else {
        notes_add(&proposal->caveats, "%s", why.text);
    }
    preempt_plan_free(plan, proposal->scopes);
    placer_destroy(placer);
}

static int compare_options(const void *a, const void *b)
{
    const struct preempt_option *x = a, *y = b;

    if (x->choice.victims.n != y->choice.victims.n)
        return ORDER(x->choice.victims.n, y->choice.victims.n);
    if (x->scope->level != y->scope->level)
        return ORDER(x->scope->level, y->scope->level);
    if (x->choice.lost_cpu_s != y->choice.lost_cpu_s)
        return ORDER(x->choice.lost_cpu_s, y->choice.lost_cpu_s);
    if (x->scope != y->scope)
        return scopes_compare_names(x->scope, y->scope);
    return natsort_compare(x->partition, y->partition);
}

void preempt_propose(struct proposal *proposal, const struct snapshot *snap,
                     const struct job_request *request, int64_t budget)
{
    const struct names *partitions = &proposal->partitions.strings;
    struct node_reservations *reservations_of = node_reservations_find(snap);
    struct attempt attempt = { proposal, reservations_of, .request = request };

    proposal->scopes = scopes_create(snap);
    job_request_partitions(request, &proposal->partitions);
    preempt_caveats_add(&proposal->caveats, snap, request);
    attempt.budget = budget / partitions->n;
    for (int i = 0; i < partitions->n; i++) {
        attempt.partition = partitions->v[i];
        try_partition(&attempt);
    }
    vec_sort(&proposal->options, compare_options);
    node_reservations_free(reservations_of, snap);
}

void proposal_release(struct proposal *proposal)
{
    for (int i = 0; i < proposal->options.n; i++)
        victim_choice_release(&proposal->options.v[i].choice);
    free(proposal->options.v);
    notes_release(&proposal->caveats);
    strtab_release(&proposal->partitions);
    scopes_destroy(proposal->scopes);
}
