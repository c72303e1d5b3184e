/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answers for small random clusters, against a trial of every set of nodes. */
#include "support/suite.h"

#include "analyse/fit/room.h"
#include "analyse/placement/scenario.h"

static enum verdict expected_verdict(struct scenario scenario, const struct scopes *scopes)
{
    if (scenario_fits_anywhere(&scenario, scopes, 0))
        return VERDICT_NOW;
    scenario.nodes_in_service = ALL_NODES;
    return scenario_fits_anywhere(&scenario, scopes, ALL_JOBS) ? VERDICT_LATER : VERDICT_NEVER;
}

static int64_t expected_start_s(const struct scenario *scenario, const struct scopes *scopes)
{
    for (int delay_s = 1; delay_s <= 20; delay_s++) {
        if (scenario_fits_anywhere(scenario, scopes, scenario_ended_by(scenario, delay_s)))
            return delay_s;
    }
    return NONE;
}

static void check_options(const struct scenario *scenario, const struct room *room)
{
    EXPECT((room->options.n > 0) == (room->verdict == VERDICT_NOW));
    for (int i = 0; i < room->options.n; i++) {
        const struct fit_option *option = &room->options.v[i];
        const struct ints *children = &option->scope->children;

        EXPECT(scenario_accepts(scenario, scenario_set_of(&option->placement.nodes), 0, 0));
        for (int c = 0; c < children->n; c++)
            EXPECT(!scenario_fits(scenario, &room->scopes->list.v[children->v[c]], 0, 0));
    }
}

static void check_why_nots(const struct room *room)
{
    EXPECT(room->why_nots.n == (room->verdict == VERDICT_NOW ? 0 : 1));
    for (int i = 0; i < room->why_nots.n; i++) {
        const struct why_not *why_not = &room->why_nots.v[i];
        int sum = 0;

        for (int r = 0; r < why_not->reasons.n; r++)
            sum += why_not->reasons.v[r].nodes.n;
        EXPECT(sum == SCENARIO_NODES && why_not->node_count == SCENARIO_NODES);
    }
}

START_TEST(the_verdict_the_places_and_the_time_are_those_of_brute_force)
{
    int seen[VERDICT_NOW + 1] = { 0 };

    while (rng_next_seed(6000)) {
        struct scenario scenario = scenario_random();
        struct room room = { 0 };

        room_find(&room, scenario.snap, &scenario.request, true);
        EXPECT(room.verdict == expected_verdict(scenario, room.scopes));
        if (room.verdict == VERDICT_LATER)
            EXPECT(room.latest_start_s == expected_start_s(&scenario, room.scopes));
        check_options(&scenario, &room);
        check_why_nots(&room);
        seen[room.verdict]++;
        room_release(&room);
        scenario_release(&scenario);
    }
    ck_assert_int_gt(MIN(seen[VERDICT_NOW], MIN(seen[VERDICT_LATER], seen[VERDICT_NEVER])), 500);
}
END_TEST

SUITE("fit", the_verdict_the_places_and_the_time_are_those_of_brute_force)
