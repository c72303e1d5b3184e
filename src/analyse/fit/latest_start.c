/* SPDX-License-Identifier: GPL-2.0-or-later */
/* When a job fits at the latest.
 *
 * Jobs that end only ever make room, so a bisection finds the first time with enough room.
 * Reservations come and go, though. So each round of the search takes the reservations as they are
 * at the round's start. The next round starts at the time that was found, to check that time, or at
 * the end of a reservation.
 *
 * Each round looks at all nodes. So past a budget, each round starts at least twice as late as the
 * last. The job still fits at the time that is found, but may also fit earlier. */
#include "analyse/fit/fit.h"

#include <stdlib.h>

#include "util/xalloc.h"

#define NEVER_S INT64_MAX

enum {
    BUDGET = 100000000 /* in steps, as effort.h counts them */
};

struct ending {
    int64_t delay_s;
    int job;
};

struct timeline {
    struct placer *placer;
    struct ending *endings; /* the earliest first */
    int ending_count;
    int ended_count;       /* so many of the endings have been told to the placer */
    bool *is_on_own_nodes; /* for each reservation */
};

static int compare_endings(const void *a, const void *b)
{
    const struct ending *x = a, *y = b;

    return x->delay_s != y->delay_s ? ORDER(x->delay_s, y->delay_s) : ORDER(x->job, y->job);
}

/* A suspended job has no end yet, and a job without a limit never has. */
static void find_endings(struct timeline *timeline)
{
    const struct snapshot *snap = timeline->placer->snap;
    struct ints jobs = { 0 };

    placer_find_jobs(timeline->placer, &jobs);
    timeline->endings = xcalloc((size_t)jobs.n, sizeof *timeline->endings);
    for (int i = 0; i < jobs.n; i++) {
        struct moment end = job_end_at_limit(&snap->jobs.v[jobs.v[i]]);

        if (moment_is_known(end))
            timeline->endings[timeline->ending_count++] =
                (struct ending){ MAX(moment_minus(end, snap->cluster.time), 1), jobs.v[i] };
    }
    qsort(timeline->endings, (size_t)timeline->ending_count, sizeof *timeline->endings,
          compare_endings);
    free(jobs.v);
}

/* Whether the job fits once just the first count jobs have ended. */
static bool fits_after(struct timeline *timeline, int count)
{
    struct placer *placer = timeline->placer;
    struct error why;

    while (timeline->ended_count < count)
        placer_set_freed(placer, timeline->endings[timeline->ended_count++].job, FREED_ALL);
    while (timeline->ended_count > count)
        placer_set_freed(placer, timeline->endings[--timeline->ended_count].job, FREED_NOTHING);
    if (placer_check_licenses(placer, &why) < 0)
        return false;
    return placer_place(placer, ANY_SCOPE, NULL) == PICK_FOUND;
}

static int count_ended_by(const struct timeline *timeline, int64_t delay_s)
{
    int count = 0;

    while (count < timeline->ending_count && timeline->endings[count].delay_s <= delay_s)
        count++;
    return count;
}

/* The first time from start_s up to end_s, with the reservations of start_s; or NEVER_S. */
static int64_t first_fit_between(struct timeline *timeline, int64_t start_s, int64_t end_s)
{
    int too_few = count_ended_by(timeline, start_s);
    int enough = count_ended_by(timeline, end_s);

    placer_set_time(timeline->placer, start_s);
    if (fits_after(timeline, too_few))
        return start_s;
    if (enough == too_few || !fits_after(timeline, enough))
        return NEVER_S;
    while (enough - too_few > 1) {
        int count = (too_few + enough) / 2;

        if (fits_after(timeline, count))
            enough = count;
        else
            too_few = count;
    }
    return timeline->endings[enough - 1].delay_s;
}

/* The delay until a moment, if the delay is longer than start_s; otherwise NEVER_S. */
static int64_t delay_if_after(const struct snapshot *snap, struct moment moment, int64_t start_s)
{
    int64_t delay_s = moment_is_known(moment) ? moment_minus(moment, snap->cluster.time) : 0;

    return delay_s > start_s ? delay_s : NEVER_S;
}

/* The next time after start_s at which a reservation on the placer's nodes ends, or NEVER_S. The
 * end of the job's own reservation does not count. */
static int64_t next_reservation_end(const struct timeline *timeline, const struct reservation *own,
                                    int64_t start_s)
{
    const struct snapshot *snap = timeline->placer->snap;
    int64_t next_s = NEVER_S;

    for (int i = 0; i < snap->reservations.n; i++) {
        const struct reservation *reservation = &snap->reservations.v[i];
        int64_t end_s;

        if (!timeline->is_on_own_nodes[i] || reservation == own)
            continue;
        end_s = delay_if_after(snap, reservation->end_time, start_s);
        next_s = MIN(next_s, end_s);
    }
    return next_s;
}

static int64_t search(struct timeline *timeline, int64_t before_s)
{
    const struct placer *placer = timeline->placer;
    const char *own_name = placer->request->components.v[0].reservation;
    const struct reservation *own = snapshot_lookup(placer->snap, KIND_RESERVATION, own_name);
    int64_t start_s = 1;

    while (start_s < before_s) {
        int64_t own_start_s =
            own ? delay_if_after(placer->snap, own->start_time, start_s) : NEVER_S;
        int64_t end_s = next_reservation_end(timeline, own, start_s);
        int64_t opening_s = MIN(own_start_s, end_s);
        int64_t found_s = first_fit_between(timeline, start_s, MIN(opening_s, before_s - 1));
        int64_t next_s = MIN(found_s, opening_s);

        if (found_s == start_s)
            return found_s;
        if (placer->effort.steps > BUDGET)
            next_s = MAX(next_s, 2 * start_s);
        start_s = MIN(next_s, own_start_s);
    }
    return NONE;
}

int64_t fit_latest_start(struct placer *placer, int64_t before_s)
{
    struct timeline timeline = { .placer = placer };
    int64_t start_s;

    if (!moment_is_known(placer->snap->cluster.time))
        return NONE;
    find_endings(&timeline);
    timeline.is_on_own_nodes =
        node_reservations_on(placer->reservations_of, placer->snap, &placer->own_nodes);
    start_s = search(&timeline, before_s);
    free(timeline.is_on_own_nodes);
    free(timeline.endings);
    return start_s;
}
