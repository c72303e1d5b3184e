/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job that does not fit now waits for. The search for the first fit runs three times: with
 * the running jobs alone, then with the reservations, and then with the plans of jobs ahead. Each
 * of the three that moves the time is a blocker. */
#include "analyse/fit/forecast.h"

#include <stdlib.h>

#include "analyse/fit/first_fit.h"
#include "analyse/placement/licenses.h"
#include "util/text.h"

enum {
    MAX_NAMED_RESERVATIONS = 3
};

static void heed(struct placer *placer, enum heed what, int64_t time_s)
{
    placer->timeline->heed = what;
    placer_set_time(placer, time_s);
}

/* from_s may be 0, for now. */
static int64_t first_fit_heeding(struct placer *placer, enum heed what, int64_t from_s)
{
    heed(placer, what, 0);
    if (from_s == 0 && placer_can_start(placer) == PICK_FOUND)
        return 0;
    if (!placer_partitions_are_up(placer))
        return NONE;
    return first_fit_s(placer, MAX(from_s, SOON_S), WHEN_IDLE);
}

/* --- Room */

/* Whether the job has asked for other nodes than these, which is no news to the user. */
static bool is_of_other_kind(const struct reason *reason)
{
    return reason->cause == CAUSE_EXCLUDED || reason->cause == CAUSE_FEATURE ||
           reason->cause == CAUSE_GPU_TYPE;
}

static bool tells_more(const struct reason *a, const struct reason *b)
{
    if (is_of_other_kind(a) != is_of_other_kind(b))
        return is_of_other_kind(b);
    return a->nodes.n > b->nodes.n;
}

/* Append how many nodes are left, or else what rules out the most nodes. */
static void add_nodes_left(struct strbuf *text, const struct why_not *why_not)
{
    const struct reason *rest = &why_not->reasons.v[why_not->reasons.n - 1];
    const struct reason *commonest = why_not->reasons.v;

    for (int i = 0; i < why_not->reasons.n - 1; i++) {
        if (tells_more(&why_not->reasons.v[i], commonest))
            commonest = &why_not->reasons.v[i];
    }
    if (why_not->left_count > 0 || commonest == rest)
        strbuf_printf(text, "%d of its %d nodes could take a part. %s", why_not->left_count,
                      why_not->node_count, rest->text);
    else
        strbuf_printf(text, "it has %d node%s %s%s.", commonest->nodes.n,
                      text_plural(commonest->nodes.n), commonest->text,
                      commonest->nodes.n < why_not->node_count ? ", and the rest are ruled out too"
                                                               : "");
}

static struct blocker *add_lack_of_room(struct placer *placer, int64_t lifts_s,
                                        struct findings *findings)
{
    struct why_nots why_nots = { 0 };
    struct strbuf text = { 0 };
    struct blocker *blocker;

    why_nots_add(&why_nots, placer);
    for (int i = 0; i < why_nots.n; i++) {
        const struct why_not *why_not = &why_nots.v[i];

        strbuf_separate(&text, " ");
        if (why_not->node_count == NONE) {
            strbuf_puts(&text, why_not->reasons.v[0].text);
            continue;
        }
        strbuf_printf(&text, "Partition %s has no room%s%s%s: ", why_not->partition,
                      why_not->label ? " for " : "", text_or(why_not->label, ""),
                      placer->is_idle ? ", even when idle" : "");
        add_nodes_left(&text, why_not);
    }
    blocker = findings_block(findings, WAIT_RESOURCES, lifts_s, "%s",
                             text_or(text.data, "There is no room."));
    strbuf_release(&text);
    why_nots_release(&why_nots);
    return blocker;
}

/* Name the running jobs that end just when the blocker lifts. */
static void tell_who_ends(struct placer *placer, struct blocker *blocker, const char *of_one,
                          const char *of_several)
{
    const struct job_endings *endings = placer_endings(placer);

    for (int i = 0; i < endings->n && endings->v[i].end_s <= blocker->lifts_s; i++) {
        if (endings->v[i].end_s == blocker->lifts_s)
            vec_push(&blocker->jobs, endings->v[i].job);
    }
    blocker_tell_when(blocker, placer->snap, of_one, of_several);
}

static void wait_for_running_jobs(struct placer *placer, int64_t room_s, struct findings *findings)
{
    heed(placer, HEED_RESERVATIONS, 0);
    tell_who_ends(placer, add_lack_of_room(placer, room_s, findings), "frees enough",
                  "free enough");
}

/* --- Reservations */

/* what is "holds", or "has nodes that the job needs". */
static void add_reservation(struct strbuf *text, const struct timeline *timeline, int index,
                            int64_t time_s, const char *what)
{
    const struct reservation_span *reserved = &timeline->reservations[index];
    struct span span = timeline_reservation_at(timeline, index, time_s);

    strbuf_printf(text, "%s %s", timeline->snap->reservations.v[index].name, what);
    if (reserved->has_known_times && span.start_s > 0) {
        strbuf_puts(text, " from ");
        timeline_format_time(text, timeline->snap, span.start_s);
    }
    if (reserved->has_known_times) {
        strbuf_puts(text, " until ");
        timeline_format_time(text, timeline->snap, MAX(span.end_s, 0));
    }
    if (reserved->floats)
        strbuf_puts(text, ", and moves on with the clock");
    if (reserved->period_s > 0)
        strbuf_puts(text, ", and recurs");
    strbuf_putc(text, '.');
}

/* The nodes that could take a part of the job at time_s, if only so much is heeded. */
static struct ints find_usable(struct placer *placer, enum heed what, int64_t time_s)
{
    struct ints nodes = { 0 };

    heed(placer, what, time_s);
    for (int c = 0; c < placer->components.n; c++) {
        struct component *component = &placer->components.v[c];

        for (int i = 0; i < component->members.n; i++) {
            if (component_node_fit(component, component->members.v[i]).cause == CAUSE_NONE)
                vec_push(&nodes, component->members.v[i]);
        }
    }
    return nodes;
}

static void wait_for_reservations(struct placer *placer, int64_t room_s, int64_t lifts_s,
                                  struct findings *findings)
{
    const struct timeline *timeline = placer->timeline;
    const struct resolved_request *resolved = &placer->components.v[0].resolved;
    int own = snapshot_find(placer->snap, KIND_RESERVATION, resolved->job->reservation);
    struct ints usable = find_usable(placer, HEED_JOBS, room_s);
    bool *has_usable = timeline_reservations_on(timeline, &usable);
    struct strbuf text = { 0 };
    struct blocker *blocker;
    int named_count = 0;

    if (own >= 0 && !timeline_is_reserved(timeline, own, room_s, 1)) {
        strbuf_puts(&text, "The job's reservation ");
        add_reservation(&text, timeline, own, room_s, "holds");
    }
    for (int i = 0; i < placer->snap->reservations.n && named_count < MAX_NAMED_RESERVATIONS; i++) {
        const char *licenses = placer->snap->reservations.v[i].licenses;

        if (i == own || !timeline_is_reserved(timeline, i, room_s, resolved->limit_s))
            continue;
        if (!has_usable[i] && !licenses_overlap(licenses, resolved->job->request.licenses))
            continue;
        strbuf_separate(&text, " ");
        strbuf_puts(&text, "Reservation ");
        add_reservation(&text, timeline, i, room_s,
                        has_usable[i] ? "has nodes that the job needs"
                                      : "has licences that the job needs");
        named_count++;
    }
    blocker = findings_block(findings, WAIT_RESERVATION, lifts_s, "%s",
                             text_or(text.data, "Nodes that the job needs are reserved."));
    tell_who_ends(placer, blocker, "frees other nodes", "free other nodes");
    strbuf_release(&text);
    free(has_usable);
    free(usable.v);
}

/* --- The queue */

/* Add the jobs whose plans keep the job from nodes at time_s. Returns the first plan's start. */
static int64_t find_jobs_ahead(struct placer *placer, int64_t time_s, struct ints *jobs)
{
    const struct timeline *timeline = placer->timeline;
    struct ints usable = find_usable(placer, HEED_RESERVATIONS, time_s);
    int64_t first_s = WHEN_IDLE;

    for (int i = 0; i < usable.n; i++) {
        const struct ints *plans = &timeline->plans_of[usable.v[i]];

        for (int p = 0; p < plans->n; p++) {
            const struct plan *plan = &timeline->plans.v[plans->v[p]];

            if (plan->job < 0 ||
                !plan_overlaps(plan, time_s, placer->components.v[0].resolved.limit_s))
                continue;
            vec_push(jobs, plan->job);
            first_s = MIN(first_s, plan->span.start_s);
        }
    }
    ints_sort_unique(jobs);
    free(usable.v);
    return first_s;
}

static void wait_for_queue(struct placer *placer, int64_t room_s, int64_t lifts_s,
                           struct findings *findings)
{
    const struct snapshot *snap = placer->snap;
    struct ints jobs = { 0 };
    int64_t first_s = find_jobs_ahead(placer, room_s, &jobs);
    struct strbuf text = { 0 };

    if (jobs.n == 0)
        return;
    strbuf_printf(&text, "Job%s ", text_plural(jobs.n));
    findings_name_jobs(&text, snap, &jobs);
    strbuf_printf(&text, " %s ahead in line", jobs.n == 1 ? "is" : "are");
    if (text_equal(snap->cluster.scheduling.scheduler, "builtin")) {
        strbuf_puts(&text, ", and under sched/builtin no job overtakes.");
    } else {
        strbuf_printf(&text, ". Backfill has planned nodes for %s from ",
                      jobs.n == 1 ? "it" : "them");
        timeline_format_time(&text, snap, first_s + 1);
        strbuf_puts(&text, ", before this job would end.");
    }
    findings_block(findings, WAIT_QUEUE, lifts_s, "%s", text.data)->jobs = jobs;
    strbuf_release(&text);
}

int64_t waits_explain(struct placer *placer, int64_t from_s, struct findings *findings)
{
    int64_t room_s = first_fit_heeding(placer, HEED_JOBS, from_s);
    int64_t unreserved_s = NONE, unplanned_s = NONE;

    if (room_s != from_s)
        wait_for_running_jobs(placer, room_s, findings);
    if (room_s != NONE)
        unreserved_s = first_fit_heeding(placer, HEED_RESERVATIONS, room_s);
    if (unreserved_s != room_s)
        wait_for_reservations(placer, room_s, unreserved_s, findings);
    if (unreserved_s != NONE)
        unplanned_s = first_fit_heeding(placer, HEED_PLANS, unreserved_s);
    if (unplanned_s != unreserved_s)
        wait_for_queue(placer, unreserved_s, unplanned_s, findings);
    heed(placer, HEED_PLANS, 0);
    return unplanned_s;
}

static bool fits_now_heeding(struct placer *placer, enum heed what)
{
    heed(placer, what, 0);
    return placer_can_start(placer) == PICK_FOUND;
}

void waits_explain_briefly(struct placer *placer, struct findings *findings)
{
    if (fits_now_heeding(placer, HEED_RESERVATIONS))
        wait_for_queue(placer, 0, NONE, findings);
    else if (placer->snap->reservations.n > 0 && fits_now_heeding(placer, HEED_JOBS))
        wait_for_reservations(placer, 0, NONE, findings);
    else
        add_lack_of_room(placer, NONE, findings);
    placer->timeline->heed = HEED_PLANS;
}

bool waits_only_for_jobs(struct placer *placer)
{
    bool fits;

    heed(placer, HEED_RESERVATIONS, 0);
    placer_end_jobs_by(placer, WHEN_IDLE);
    fits = placer_can_start(placer) == PICK_FOUND;
    heed(placer, HEED_PLANS, 0);
    return fits;
}

void waits_explain_never(struct placer *placer, const struct job_accounts *accounts,
                         struct findings *findings)
{
    /* The unknown flags of any other QOS leave the verdict open. */
    bool lacks_flags = text_equal(accounts->qos_name, DEFAULT_QOS) &&
                       (!accounts->qos || accounts->qos->unknown & UNKNOWN_FLAGS);
    struct breach breach;
    struct blocker *blocker;

    if (placer_check_limits(placer, &breach) == 0) {
        add_lack_of_room(placer, NEVER_LIFTS, findings);
        return;
    }
    blocker = findings_block(findings, breach.cause, NEVER_LIFTS, "%s", breach.why.text);
    blocker->figures =
        (struct limit_figures){ breach.name, .limit = breach.limit, .asked = breach.asked };
    if (breach.lifted_by && lacks_flags)
        notes_add(&findings->caveats,
                  "The input lacks the flags of QOS %s; this takes it that none lifts %s.",
                  accounts->qos_name, breach.name);
}
