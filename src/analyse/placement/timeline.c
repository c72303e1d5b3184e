/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* The days of the week, from Monday. */
enum {
    THURSDAY = 3, /* on which timestamps begin */
    SATURDAY = 5,
    WEEK_DAYS = 7
};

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

static void find_recurrence(const struct reservation *reservation, struct reservation_span *span)
{
    bool on_weekdays = reservation_has_flag(reservation, "WEEKDAY");
    bool on_weekends = reservation_has_flag(reservation, "WEEKEND");
    int64_t first_day = reservation->start_time.local / DAY_S + THURSDAY;

    span->floats = reservation_has_flag(reservation, "TIME_FLOAT");
    if (span->floats)
        return;
    if (reservation_has_flag(reservation, "HOURLY"))
        span->period_s = HOUR_S;
    else if (reservation_has_flag(reservation, "DAILY") || on_weekdays || on_weekends)
        span->period_s = DAY_S;
    else if (reservation_has_flag(reservation, "WEEKLY"))
        span->period_s = (int64_t)WEEK_DAYS * DAY_S;
    for (int day = 0; day < WEEK_DAYS && span->period_s == DAY_S && on_weekdays != on_weekends;
         day++) {
        if (((first_day + day) % WEEK_DAYS >= SATURDAY) == on_weekdays)
            span->skipped_days |= 1U << day;
    }
}

static struct reservation_span span_of_reservation(const struct reservation *reservation,
                                                   struct moment now)
{
    struct moment start = reservation->start_time, end = reservation->end_time;
    bool is_active = text_equal(reservation->state, "ACTIVE");
    struct reservation_span span = { .has_known_times = true };

    if (!moment_is_known(now) || !moment_is_known(start) || !moment_is_known(end))
        return (struct reservation_span){ .span.end_s = is_active ? WHEN_IDLE : 0 };
    span.span = (struct span){ moment_minus(start, now), moment_minus(end, now) };
    find_recurrence(reservation, &span);
    return span;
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

static bool takes_whole_blocks(const struct snapshot *snap, const struct job *job)
{
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, job->partition);

    return job->request.options & REQUEST_EXCLUSIVE_TOPO ||
           (partition && partition->flags & PARTITION_EXCLUSIVE_TOPO);
}

/* Slurm flags as BLOCKED the nodes that a job has to itself but does not run on. */
static void find_block_use(const struct snapshot *snap, struct block_use *block)
{
    bool has_flag_blocked = false;

    for (int i = 0; i < block->nodes->n; i++) {
        const struct node *node = &snap->nodes.v[block->nodes->v[i]];

        for (int a = 0; a < node->allocations.n; a++)
            vec_push(&block->jobs, node->allocations.v[a].job);
        block->has_hidden_jobs |= node_has_hidden_jobs(node);
        has_flag_blocked |= (node->state.flags & NODE_FLAG_BLOCKED) != 0;
    }
    ints_sort_unique(&block->jobs);
    for (int i = 0; i < block->jobs.n; i++) {
        if (takes_whole_blocks(snap, &snap->jobs.v[block->jobs.v[i]]))
            vec_push(&block->exclusive_jobs, block->jobs.v[i]);
    }
    block->is_taken_by_hidden_job = has_flag_blocked && block->exclusive_jobs.n == 0;
}

static struct block_use *find_blocks(const struct snapshot *snap)
{
    struct block_use *blocks = xcalloc((size_t)snap->network.switches.n, sizeof *blocks);

    for (int i = 0; i < snap->network.switches.n; i++) {
        blocks[i].nodes = &snap->network.switches.v[i].hosts;
        find_block_use(snap, &blocks[i]);
    }
    return blocks;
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
    timeline->blocks = network_has_blocks(&snap->network) ? find_blocks(snap) : NULL;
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
    for (int i = 0; timeline->blocks && i < timeline->snap->network.switches.n; i++) {
        free(timeline->blocks[i].jobs.v);
        free(timeline->blocks[i].exclusive_jobs.v);
    }
    free(timeline->blocks);
    ints_free_each(timeline->plans_of, timeline->snap->nodes.n);
    free(timeline->plans.v);
    free(timeline->reservations);
    free(timeline->jobs);
    free(timeline);
}

struct span timeline_reservation_at(const struct timeline *timeline, int reservation,
                                    int64_t time_s)
{
    const struct reservation_span *reserved = &timeline->reservations[reservation];
    struct span span = reserved->span;
    int64_t shift_s = reserved->floats ? MIN(time_s, TIMESTAMP_MAX) : 0;

    if (reserved->period_s > 0 && span.end_s <= time_s) {
        int64_t count = (MIN(time_s, TIMESTAMP_MAX) - span.end_s) / reserved->period_s + 1;

        while (reserved->skipped_days & 1U << (count % WEEK_DAYS))
            count++;
        shift_s = count * reserved->period_s;
    }
    return (struct span){ span.start_s + shift_s, span.end_s + shift_s };
}

/* The longest that a job can run without meeting the reservation. */
static int64_t longest_gap_s(const struct reservation_span *reserved)
{
    struct span span = reserved->span;
    int64_t periods = 1 + __builtin_popcount(reserved->skipped_days);

    if (reserved->floats)
        return span.end_s > 0 ? span.start_s : WHEN_IDLE;
    if (reserved->period_s == 0)
        return WHEN_IDLE;
    return MAX(span.start_s, periods * reserved->period_s - (span.end_s - span.start_s));
}

bool timeline_is_reserved(const struct timeline *timeline, int reservation, int64_t start_s,
                          int64_t length_s)
{
    struct span span;

    if (start_s == WHEN_IDLE)
        return longest_gap_s(&timeline->reservations[reservation]) < length_s;
    span = timeline_reservation_at(timeline, reservation, start_s);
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
                               int64_t length_s, unsigned ignored)
{
    const struct ints *plans = &timeline->plans_of[node];
    bool has_moved = true;

    while (has_moved && start_s != WHEN_IDLE) {
        has_moved = false;
        for (int i = 0; i < plans->n; i++) {
            const struct plan *plan = &timeline->plans.v[plans->v[i]];

            if (plan->unknown & ignored || !plan_overlaps(plan, start_s, length_s))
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
