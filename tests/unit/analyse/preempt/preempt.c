/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Proposals for small random clusters with shared nodes, against a trial of every set of victims.
 */
#include "support/suite.h"

#include "analyse/placement/scenario.h"
#include "analyse/preempt/preempt.h"

struct price {
    int victims, lost_cpu_s;
};

static struct price price_of(const struct scenario *scenario, unsigned victims)
{
    struct price price = { .victims = __builtin_popcount(victims) };

    for (int id = 0; id < SCENARIO_JOBS; id++) {
        if (victims & BIT(id))
            price.lost_cpu_s += scenario->lost_cpu_s[id];
    }
    return price;
}

static bool is_lower(struct price a, struct price b)
{
    if (a.victims != b.victims)
        return a.victims < b.victims;
    return a.lost_cpu_s < b.lost_cpu_s;
}

static bool fits_without(const struct scenario *scenario, const struct scope *scope,
                         unsigned victims)
{
    unsigned suspended = victims & scenario->suspendable_jobs;

    return scenario_fits(scenario, scope, victims & ~suspended, suspended);
}

static struct price lowest_price(const struct scenario *scenario, const struct scope *scope)
{
    struct price best = { .victims = SCENARIO_JOBS + 1 };

    for (unsigned victims = 0; victims <= ALL_JOBS; victims++) {
        if (victims & scenario->protected_jobs || !is_lower(price_of(scenario, victims), best))
            continue;
        if (fits_without(scenario, scope, victims))
            best = price_of(scenario, victims);
    }
    return best;
}

static void check_option(const struct scenario *scenario, const struct preempt_option *option)
{
    const struct victim_choice *choice = &option->choice;
    unsigned victims = scenario_set_of(&choice->victims);
    unsigned suspended = victims & scenario->suspendable_jobs;
    struct price price = price_of(scenario, victims);

    EXPECT((victims & ~ALL_JOBS) == 0 && (victims & scenario->protected_jobs) == 0);
    EXPECT(scenario_accepts(scenario, scenario_set_of(&choice->nodes), victims & ~suspended,
                            suspended));
    EXPECT(fits_without(scenario, option->scope, victims));
    EXPECT(choice->victims.n == price.victims);
    EXPECT((int)choice->lost_cpu_s == price.lost_cpu_s);
    if (choice->proven) {
        struct price best = lowest_price(scenario, option->scope);

        EXPECT(price.victims == best.victims);
        EXPECT(price.lost_cpu_s == best.lost_cpu_s);
    }
}

static void check_order(const struct preempt_option *first, const struct preempt_option *second)
{
    EXPECT(first->choice.victims.n <= second->choice.victims.n);
    if (first->choice.victims.n == second->choice.victims.n)
        EXPECT(first->scope->level <= second->scope->level);
}

static int count_expected_options(const struct scenario *scenario, const struct scopes *scopes)
{
    int count = 0;

    for (int i = 0; i < scopes->list.n; i++) {
        const struct scope *scope = &scopes->list.v[i];
        bool has_hosts = scope->level == 0 ||
                         scenario->snap->network.switches.v[scope->switches.v[0]].hosts.n > 0;

        if (scenario->wish.switches != 1 || has_hosts)
            count += fits_without(scenario, scope, ALL_JOBS & ~scenario->protected_jobs);
    }
    return count;
}

struct counts {
    int with_several_victims, unproven;
};

static void check_random_proposal(int64_t budget, struct counts *counts)
{
    struct scenario scenario = scenario_random();
    struct proposal proposal = { 0 };

    preempt_propose(&proposal, scenario.snap, &scenario.request, budget);
    EXPECT(proposal.options.n == count_expected_options(&scenario, proposal.scopes));
    for (int i = 0; i < proposal.options.n; i++) {
        const struct preempt_option *option = &proposal.options.v[i];

        check_option(&scenario, option);
        if (i > 0)
            check_order(&proposal.options.v[i - 1], option);
        counts->with_several_victims += option->choice.victims.n > 1;
        counts->unproven += !option->choice.proven;
    }
    proposal_release(&proposal);
    scenario_release(&scenario);
}

START_TEST(the_victims_are_the_best_of_all_subsets)
{
    struct counts counts = { 0 };

    while (rng_next_seed(4000))
        check_random_proposal(PREEMPT_DEFAULT_BUDGET, &counts);
    ck_assert_int_eq(counts.unproven, 0);
    ck_assert_int_gt(counts.with_several_victims, 1000);
}
END_TEST

START_TEST(past_its_budget_an_answer_still_works_but_is_unproven)
{
    struct counts counts = { 0 };

    while (rng_next_seed(4000))
        check_random_proposal(1 << rng_below(15), &counts);
    ck_assert_int_gt(counts.unproven, 500);
}
END_TEST

SUITE("preempt", the_victims_are_the_best_of_all_subsets,
      past_its_budget_an_answer_still_works_but_is_unproven)
