/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs that end only ever make room, so a bisection finds the first time with enough room.
 * Reservations and plans come and go, though. So each round of the search takes those as they are
 * at the round's start. The next round starts at the time that was found, to check that time, or
 * when a reservation or a plan lets go of a node.
 *
 * Each round looks at all nodes. So past a budget, each round starts at least twice as late as the
 * last. The job still fits at the time that is found, but may also fit earlier. */
#include "analyse/fit/first_fit.h"

#include <stdlib.h>

#include "analyse/placement/licenses.h"
#include "util/timestamp.h"

enum {
    BUDGET = 100000000, /* in steps, as effort.h counts them */
    FORTNIGHT_S = 14 * DAY_S
};

struct search {
    struct placer *placer;
    const struct job_endings *endings;
    bool *may_be_in_way; /* for each reservation */
    int own_reservation; /* the job's; or -1 */
    int64_t horizon_s;   /* past this, the return of a reservation changes nothing */
};

static bool fits_with_jobs_ended_by(struct search *search, int64_t time_s)
{
    struct error why;

    placer_end_jobs_by(search->placer, time_s);
    if (placer_check_licenses(search->placer, &why) < 0)
        return false;
    return placer_place(search->placer, ANY_SCOPE, NULL) == PICK_FOUND;
}

static int count_ended_by(const struct job_endings *endings, int64_t time_s)
{
    int count = 0;

    while (count < endings->n && endings->v[count].end_s <= time_s)
        count++;
    return count;
}

/* The first time from start_s up to end_s, with the reservations of start_s; or WHEN_IDLE. */
static int64_t first_fit_between(struct search *search, int64_t start_s, int64_t end_s)
{
    const struct job_ending *endings = search->endings->v;
    int too_few = count_ended_by(search->endings, start_s);
    int enough = count_ended_by(search->endings, end_s);

    placer_set_time(search->placer, start_s);
    if (fits_with_jobs_ended_by(search, start_s))
        return start_s;
    if (enough == too_few || !fits_with_jobs_ended_by(search, end_s))
        return WHEN_IDLE;
    while (enough - too_few > 1) {
        int count = (too_few + enough) / 2;

        if (fits_with_jobs_ended_by(search, endings[count - 1].end_s))
            enough = count;
        else
            too_few = count;
    }
    return endings[enough - 1].end_s;
}

/* An empty span for a reservation that floats, and for one that returns past the horizon. */
static struct span span_at(const struct search *search, int reservation, int64_t time_s)
{
    const struct timeline *timeline = search->placer->timeline;
    const struct reservation_span *reserved = &timeline->reservations[reservation];

    if (reserved->floats || (reserved->period_s > 0 && time_s > search->horizon_s))
        return (struct span){ 0 };
    return timeline_reservation_at(timeline, reservation, time_s);
}

/* When the job's own reservation starts, if that is after start_s; or WHEN_IDLE. */
static int64_t own_reservation_start(const struct search *search, int64_t start_s)
{
    int own = search->own_reservation;
    int64_t own_start_s = own >= 0 ? span_at(search, own, start_s).start_s : 0;

    return own_start_s > start_s ? own_start_s : WHEN_IDLE;
}

/* The next time after start_s at which another reservation lets go of nodes or licences; or
 * WHEN_IDLE. */
static int64_t next_reservation_end(const struct search *search, int64_t start_s)
{
    int64_t next_s = WHEN_IDLE;

    for (int i = 0; i < search->placer->snap->reservations.n; i++) {
        int64_t end_s = span_at(search, i, start_s).end_s;

        if (search->may_be_in_way[i] && i != search->own_reservation && end_s > start_s)
            next_s = MIN(next_s, end_s);
    }
    return next_s;
}

/* The next time after start_s at which a node is free of plans for as long as the job runs; or
 * WHEN_IDLE. */
static int64_t next_plan_end(const struct search *search, int64_t start_s)
{
    const struct placer *placer = search->placer;
    int64_t length_s = WHEN_IDLE, next_s = WHEN_IDLE;

    if (placer->timeline->plans.n == 0 || placer->timeline->heed < HEED_PLANS)
        return WHEN_IDLE;
    for (int i = 0; i < placer->components.n; i++)
        length_s = MIN(length_s, placer->components.v[i].resolved.limit_s);
    for (int i = 0; i < placer->own_nodes.n; i++) {
        int64_t free_s = timeline_free_of_plans(placer->timeline, placer->own_nodes.v[i], start_s,
                                                length_s, placer->assumption.best);

        if (free_s > start_s)
            next_s = MIN(next_s, free_s);
    }
    return next_s;
}

static int64_t first_fit_before(struct search *search, int64_t start_s, int64_t before_s)
{
    while (start_s < before_s) {
        int64_t own_start_s = own_reservation_start(search, start_s);
        int64_t end_s = next_reservation_end(search, start_s);
        int64_t plan_end_s = next_plan_end(search, start_s);
        int64_t opening_s = MIN(MIN(own_start_s, end_s), plan_end_s);
        int64_t found_s = first_fit_between(search, start_s, MIN(opening_s, before_s - 1));
        int64_t next_s = MIN(found_s, opening_s);

        if (found_s == start_s)
            return found_s;
        if (search->placer->effort.steps > BUDGET)
            next_s = MAX(next_s, 2 * MIN(start_s, WHEN_IDLE / 2));
        start_s = MIN(next_s, own_start_s);
    }
    return NONE;
}

int64_t first_fit_s(struct placer *placer, int64_t from_s, int64_t before_s)
{
    const struct job *job = placer->request->components.v;
    struct search search = { .placer = placer };
    int64_t start_s;

    search.endings = placer_endings(placer);
    search.may_be_in_way = timeline_reservations_on(placer->timeline, &placer->own_nodes);
    for (int i = 0; i < placer->snap->reservations.n; i++)
        search.may_be_in_way[i] |=
            licenses_overlap(placer->snap->reservations.v[i].licenses, job->request.licenses);
    if (search.endings->n > 0)
        search.horizon_s = search.endings->v[search.endings->n - 1].end_s;
    search.horizon_s = MIN(MAX(search.horizon_s, from_s), TIMESTAMP_MAX) + FORTNIGHT_S;
    search.own_reservation = snapshot_find(placer->snap, KIND_RESERVATION, job->reservation);
    start_s = first_fit_before(&search, from_s, before_s);
    placer_set_time(placer, 0);
    free(search.may_be_in_way);
    return start_s;
}
