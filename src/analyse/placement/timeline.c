/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* A suspended job has no end yet, and a job without a limit never has. */
static int64_t end_of_job(const struct job *job, struct moment now)
{
    struct moment end = job_end_at_limit(job);

    if (job->state.is_completing)
        return SOON_S;
    if (!moment_is_known(end) || !moment_is_known(now))
        return WHEN_IDLE;
    return MAX(moment_minus(end, now), SOON_S);
}

static struct reservation_span span_of_reservation(const struct reservation *reservation,
                                                   struct moment now)
{
    struct moment start = reservation->start_time, end = reservation->end_time;
    bool is_active = text_equal(reservation->state, "ACTIVE");

    if (!moment_is_known(now) || !moment_is_known(start) || !moment_is_known(end))
        return (struct reservation_span){ .span.end_s = is_active ? WHEN_IDLE : 0 };
    return (struct reservation_span){
        .span = { moment_minus(start, now), moment_minus(end, now) },
        .has_known_times = true,
    };
}

static void add_to_nodes(struct node_reservations *of_node, const struct snapshot *snap, int index)
{
    const struct reservation *reservation = &snap->reservations.v[index];
    struct ints nodes = { 0 }, partial = { 0 };

    snapshot_find_hosts(snap, reservation->nodelist, &nodes, NULL);
    snapshot_find_hosts(snap, reservation->partial_nodes, &partial, NULL);
    ints_sort_unique(&nodes);
    ints_sort(&partial);
    for (int i = 0; i < nodes.n; i++) {
        struct node_reservation entry = { index, ints_sorted_contain(&partial, nodes.v[i]) };

        vec_push(&of_node[nodes.v[i]], entry);
    }
    free(nodes.v);
    free(partial.v);
}

struct timeline *timeline_create(const struct snapshot *snap)
{
    struct timeline *timeline = xcalloc(1, sizeof *timeline);
    struct moment now = snap->cluster.time;

    timeline->snap = snap;
    timeline->jobs = xcalloc((size_t)snap->jobs.n, sizeof *timeline->jobs);
    timeline->reservations = xcalloc((size_t)snap->reservations.n, sizeof *timeline->reservations);
    timeline->reservations_of = xcalloc((size_t)snap->nodes.n, sizeof *timeline->reservations_of);
    timeline->plans_of = xcalloc((size_t)snap->nodes.n, sizeof *timeline->plans_of);
    timeline->heed = HEED_PLANS;
    for (int i = 0; i < snap->jobs.n; i++)
        timeline->jobs[i].end_s = end_of_job(&snap->jobs.v[i], now);
    for (int i = 0; i < snap->reservations.n; i++) {
        timeline->reservations[i] = span_of_reservation(&snap->reservations.v[i], now);
        add_to_nodes(timeline->reservations_of, snap, i);
    }
    return timeline;
}

void timeline_destroy(struct timeline *timeline)
{
    if (!timeline)
        return;
    for (int node = 0; node < timeline->snap->nodes.n; node++)
        free(timeline->reservations_of[node].v);
    free(timeline->reservations_of);
    ints_free_each(timeline->plans_of, timeline->snap->nodes.n);
    free(timeline->plans.v);
    free(timeline->reservations);
    free(timeline->jobs);
    free(timeline);
}

bool timeline_is_reserved(const struct timeline *timeline, int reservation, int64_t start_s,
                          int64_t length_s)
{
    struct span span = timeline->reservations[reservation].span;

    return span.end_s > start_s && span.start_s - length_s < start_s;
}

bool *timeline_reservations_on(const struct timeline *timeline, const struct ints *nodes)
{
    bool *has_any = xcalloc((size_t)timeline->snap->reservations.n, sizeof *has_any);

    for (int i = 0; i < nodes->n; i++) {
        const struct node_reservations *own = &timeline->reservations_of[nodes->v[i]];

        for (int r = 0; r < own->n; r++)
            has_any[own->v[r].reservation] = true;
    }
    return has_any;
}

void timeline_add_plan(struct timeline *timeline, struct plan plan, const struct ints *nodes)
{
    for (int i = 0; i < nodes->n; i++)
        vec_push(&timeline->plans_of[nodes->v[i]], timeline->plans.n);
    vec_push(&timeline->plans, plan);
}

void timeline_clear_plans(struct timeline *timeline)
{
    for (int node = 0; timeline->plans.n > 0 && node < timeline->snap->nodes.n; node++)
        timeline->plans_of[node].n = 0;
    timeline->plans.n = 0;
}

int64_t timeline_free_of_plans(const struct timeline *timeline, int node, int64_t start_s,
                               int64_t length_s, bool only_certain)
{
    const struct ints *plans = &timeline->plans_of[node];
    bool has_moved = true;

    while (has_moved && start_s != WHEN_IDLE) {
        has_moved = false;
        for (int i = 0; i < plans->n; i++) {
            const struct plan *plan = &timeline->plans.v[plans->v[i]];

            if ((only_certain && plan->unknown) || !plan_overlaps(plan, start_s, length_s))
                continue;
            start_s = plan->span.end_s;
            has_moved = true;
        }
    }
    return start_s;
}

void timeline_format_time(struct strbuf *out, const struct snapshot *snap, int64_t time_s)
{
    int64_t now = snap->cluster.time.local;
    int64_t then = MIN(now + time_s, TIMESTAMP_MAX);
    struct strbuf text = { 0 };

    timestamp_format(&text, then);
    strbuf_truncate(&text, text.len - strlen(":SS"));
    strbuf_puts(out, text.data + (then / DAY_S == now / DAY_S ? strlen("YYYY-MM-DD ") : 0));
    strbuf_release(&text);
}
