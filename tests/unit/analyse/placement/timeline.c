/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/placement/scenario.h"
#include "util/text.h"

static bool fits_when_idle(struct scenario scenario, const struct scopes *scopes)
{
    scenario.nodes_in_service = ALL_NODES;
    return scenario_fits_anywhere(&scenario, scopes, ALL_JOBS);
}

/* Take a random job's span off the timeline, or put it back. Returns the jobs that are then off. */
static unsigned toggle_job(struct placer *placer, unsigned removed)
{
    int id = rng_below(SCENARIO_JOBS);
    enum freed freed = removed & BIT(id) ? FREED_NOTHING : FREED_ALL;

    for (int i = 0; i < placer->snap->jobs.n; i++) {
        if (text_number(placer->snap->jobs.v[i].id) % SCENARIO_JOBS == id) /* or its component */
            placer_free_early(placer, i, freed, &placer->own_nodes);
    }
    return removed ^ BIT(id);
}

static void wander(struct placer *placer, const struct scenario *scenario, int *found_count)
{
    unsigned removed = 0;

    for (int step = 0; step < 8; step++) {
        int delay_s = rng_below(20);
        bool is_idle = rng_chance(20);
        bool fits;

        if (rng_chance(50))
            removed = toggle_job(placer, removed);
        placer_set_time(placer, is_idle ? WHEN_IDLE : delay_s);
        fits = placer_can_start(placer) == PICK_FOUND;
        if (is_idle)
            EXPECT(fits == fits_when_idle(*scenario, placer->scopes));
        else
            EXPECT(fits == scenario_fits_anywhere(scenario, placer->scopes,
                                                  removed | scenario_ended_by(scenario, delay_s)));
        *found_count += fits;
    }
}

START_TEST(one_placer_agrees_with_brute_force_at_any_times_in_any_order)
{
    int found_count = 0;

    while (rng_next_seed(600)) {
        struct scenario scenario = scenario_random();
        struct scopes *scopes = scopes_create(scenario.snap);
        struct timeline *timeline = timeline_create(scenario.snap);
        struct placer *placer = placer_create(scopes, timeline, &scenario.request,
                                              scenario.request.components.v[0].partition, false);

        wander(placer, &scenario, &found_count);
        placer_destroy(placer);
        timeline_destroy(timeline);
        scopes_destroy(scopes);
        scenario_release(&scenario);
    }
    ck_assert_int_gt(found_count, 1000);
    ck_assert_int_lt(found_count, 4000);
}
END_TEST

START_TEST(a_reservation_overlaps_what_has_a_second_in_common_with_it)
{
    struct snapshot *snap = draft_snapshot(
        "cluster c time=2026-01-01T12:00:00; node n1;"
        "reservation r nodelist=n1 startdate=2026-01-01T12:01:00 enddate=2026-01-01T12:02:00");
    struct timeline *timeline = timeline_create(snap);

    ck_assert(!timeline_is_reserved(timeline, 0, 0, 60));
    ck_assert(timeline_is_reserved(timeline, 0, 0, 61));
    ck_assert(timeline_is_reserved(timeline, 0, 119, 1));
    ck_assert(!timeline_is_reserved(timeline, 0, 120, 1000));
    timeline_destroy(timeline);
    snapshot_destroy(snap);
}
END_TEST

SUITE("timeline", one_placer_agrees_with_brute_force_at_any_times_in_any_order,
      a_reservation_overlaps_what_has_a_second_in_common_with_it)
