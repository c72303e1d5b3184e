/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answers for small random clusters, against a trial of every set of nodes. */
#include "support/suite.h"

#include "analyse/fit/fit.h"
#include "analyse/placement/scenario.h"

static enum verdict expected_verdict(struct scenario scenario, const struct scopes *scopes)
{
    if (scenario_fits_anywhere(&scenario, scopes, 0))
        return FITS_NOW;
    scenario.nodes_in_service = ALL_NODES;
    return scenario_fits_anywhere(&scenario, scopes, ALL_JOBS) ? FITS_LATER : FITS_NEVER;
}

static int64_t expected_start_s(const struct scenario *scenario, const struct scopes *scopes)
{
    for (int delay_s = 1; delay_s <= 20; delay_s++) {
        if (scenario_fits_anywhere(scenario, scopes, scenario_ended_by(scenario, delay_s)))
            return delay_s;
    }
    return NONE;
}

static void check_options(const struct scenario *scenario, const struct fit *fit)
{
    EXPECT((fit->options.n > 0) == (fit->verdict == FITS_NOW));
    for (int i = 0; i < fit->options.n; i++) {
        const struct fit_option *option = &fit->options.v[i];
        const struct ints *children = &option->scope->children;

        EXPECT(scenario_accepts(scenario, scenario_set_of(&option->placement.nodes), 0, 0));
        for (int c = 0; c < children->n; c++)
            EXPECT(!scenario_fits(scenario, &fit->scopes->list.v[children->v[c]], 0, 0));
    }
}

static void check_why_nots(const struct fit *fit)
{
    EXPECT(fit->why_nots.n == (fit->verdict == FITS_NOW ? 0 : 1));
    for (int i = 0; i < fit->why_nots.n; i++) {
        const struct why_not *why_not = &fit->why_nots.v[i];
        int sum = 0;

        for (int r = 0; r < why_not->reasons.n; r++)
            sum += why_not->reasons.v[r].nodes.n;
        EXPECT(sum == SCENARIO_NODES && why_not->node_count == SCENARIO_NODES);
    }
}

START_TEST(the_verdict_the_places_and_the_time_are_those_of_brute_force)
{
    int seen[FITS_NOW + 1] = { 0 };

    while (rng_next_seed(6000)) {
        struct scenario scenario = scenario_random();
        struct fit fit = { 0 };

        fit_find(&fit, scenario.snap, &scenario.request);
        EXPECT(fit.verdict == expected_verdict(scenario, fit.scopes));
        if (fit.verdict == FITS_LATER)
            EXPECT(fit.latest_start_s == expected_start_s(&scenario, fit.scopes));
        check_options(&scenario, &fit);
        check_why_nots(&fit);
        seen[fit.verdict]++;
        fit_release(&fit);
        scenario_release(&scenario);
    }
    ck_assert_int_gt(MIN(seen[FITS_NOW], MIN(seen[FITS_LATER], seen[FITS_NEVER])), 500);
}
END_TEST

SUITE("fit", the_verdict_the_places_and_the_time_are_those_of_brute_force)
