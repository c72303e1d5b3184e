/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs that end only ever make room, so a bisection finds the first time with enough. Reservations
 * come and go, though. So the search holds them as they are at its start, checks what it finds
 * against those of that time, and starts anew from there, or from where a reservation ends. */
#include "analyse/placement/fit_time.h"

#include <stdlib.h>

#include "util/xalloc.h"

struct ending {
    int64_t delay_s;
    int job;
};

struct timeline {
    struct placer *placer;
    struct ending *endings; /* the earliest first */
    int ending_count;
    int ended_count; /* so many of those are gone in the placer */
};

static int compare_endings(const void *a, const void *b)
{
    const struct ending *x = a, *y = b;

    return x->delay_s != y->delay_s ? ORDER(x->delay_s, y->delay_s) : ORDER(x->job, y->job);
}

/* A suspended job has no end yet, and one without a limit never has. */
static void find_endings(struct timeline *timeline)
{
    const struct snapshot *snap = timeline->placer->snap;

    timeline->endings = xcalloc((size_t)snap->jobs.n, sizeof *timeline->endings);
    for (int i = 0; i < snap->jobs.n; i++) {
        struct moment end = job_end_at_limit(&snap->jobs.v[i]);

        if (moment_is_known(end))
            timeline->endings[timeline->ending_count++] =
                (struct ending){ MAX(moment_minus(end, snap->cluster.time), 1), i };
    }
    qsort(timeline->endings, (size_t)timeline->ending_count, sizeof *timeline->endings,
          compare_endings);
}

/* With just the first so many jobs ended. */
static bool fits_after(struct timeline *timeline, int count)
{
    struct placer *placer = timeline->placer;
    struct error why;

    while (timeline->ended_count < count)
        placer_set_fate(placer, timeline->endings[timeline->ended_count++].job, FATE_GONE);
    while (timeline->ended_count > count)
        placer_set_fate(placer, timeline->endings[--timeline->ended_count].job, FATE_STAYS);
    if (placer_check_licenses(placer, &why) < 0)
        return false;
    return placer_place(placer, ANY_SCOPE, NULL) == ANSWER_YES;
}

static int count_ended_by(const struct timeline *timeline, int64_t delay_s)
{
    int count = 0;

    while (count < timeline->ending_count && timeline->endings[count].delay_s <= delay_s)
        count++;
    return count;
}

/* The first time from start_s on, with the reservations of start_s; NONE if there is none. */
static int64_t first_fit_from(struct timeline *timeline, int64_t start_s)
{
    int too_few = count_ended_by(timeline, start_s);
    int enough = timeline->ending_count;

    placer_set_time(timeline->placer, start_s);
    if (fits_after(timeline, too_few))
        return start_s;
    if (!fits_after(timeline, enough))
        return NONE;
    while (enough - too_few > 1) {
        int count = (too_few + enough) / 2;

        if (fits_after(timeline, count))
            enough = count;
        else
            too_few = count;
    }
    return timeline->endings[enough - 1].delay_s;
}

/* The next time after start_s at which a reservation ends, or the job's own begins; or NONE. */
static int64_t next_opening(const struct timeline *timeline, int64_t start_s)
{
    const struct snapshot *snap = timeline->placer->snap;
    const char *own_name = timeline->placer->request->components.v[0].reservation;
    const struct reservation *own = snapshot_lookup(snap, KIND_RESERVATION, own_name);
    int64_t next_s = NONE;

    for (int i = 0; i < snap->reservations.n; i++) {
        const struct reservation *reservation = &snap->reservations.v[i];
        struct moment opening =
            reservation == own ? reservation->start_time : reservation->end_time;
        int64_t delay_s = moment_is_known(opening) ? moment_minus(opening, snap->cluster.time) : 0;

        if (delay_s > start_s && (next_s == NONE || delay_s < next_s))
            next_s = delay_s;
    }
    return next_s;
}

static int64_t search(struct timeline *timeline)
{
    int64_t start_s = 1;

    while (start_s != NONE) {
        int64_t found_s = first_fit_from(timeline, start_s);
        int64_t opening_s = next_opening(timeline, start_s);

        if (found_s == start_s)
            return found_s;
        if (found_s == NONE || (opening_s != NONE && opening_s < found_s))
            start_s = opening_s;
        else
            start_s = found_s;
    }
    return NONE;
}

int64_t fit_time_latest_start(struct placer *placer)
{
    struct timeline timeline = { .placer = placer };
    int64_t start_s;

    if (!moment_is_known(placer->snap->cluster.time))
        return NONE;
    find_endings(&timeline);
    start_s = search(&timeline);
    free(timeline.endings);
    return start_s;
}
