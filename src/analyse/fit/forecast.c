/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/forecast.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analyse/placement/caveats.h"
#include "analyse/policy/holds.h"
#include "analyse/preempt/rules.h"
#include "util/text.h"
#include "util/timestamp.h"

struct forecaster forecaster_create(const struct snapshot *snap)
{
    struct timeline *timeline = timeline_create(snap);

    return (struct forecaster){ scopes_create(snap), timeline, queue_create(timeline), false };
}

void forecaster_release(struct forecaster *forecaster)
{
    queue_destroy(forecaster->queue);
    timeline_destroy(forecaster->timeline);
    scopes_destroy(forecaster->scopes);
}

/* The forecast under one assumption. */
struct attempt {
    const struct forecaster *forecaster;
    struct policy *policy;
    struct job_request request;
    struct placer *placer;
    struct demand demand; /* on the nodes of the last placement */
    struct ints victims;  /* all jobs that the job may preempt; they are off the timeline */
    bool is_undecided;    /* a search gave up, or a setting may give room */
    struct forecast forecast;
};

static bool place(struct attempt *attempt)
{
    enum pick_result result = policy_place(attempt->policy, attempt->placer, &attempt->demand);

    attempt->is_undecided = result == PICK_UNDECIDED;
    return result == PICK_FOUND;
}

/* --- Preemption */

static void take_victims_away(struct attempt *attempt, struct priority_range priority)
{
    struct placer *placer = attempt->placer;
    const struct job *job = attempt->request.components.v;
    struct ints jobs = { 0 };
    enum freed *freed;

    placer_find_jobs(placer, &jobs);
    if (priority.low < priority.high && assume_best(&placer->assumption, UNKNOWN_RANK))
        priority.low = priority.high;
    freed = preempt_rules_freed(placer->snap, &jobs, attempt->policy->partition,
                                text_or(job->qos, DEFAULT_QOS), priority.low);
    for (int i = 0; i < jobs.n; i++) {
        if (freed[jobs.v[i]] == FREED_NOTHING)
            continue;
        placer_free_early(placer, jobs.v[i], freed[jobs.v[i]], &placer->own_nodes);
        vec_push(&attempt->victims, jobs.v[i]);
    }
    free(freed);
    free(jobs.v);
}

static void put_victims_back(struct attempt *attempt)
{
    for (int i = 0; i < attempt->victims.n; i++)
        timeline_free_early(attempt->forecaster->timeline, attempt->victims.v[i], FREED_NOTHING);
}

/* Slurm picks the victims itself, so the grace time is that of the victims on the nodes that we
 * would pick. A victim that is suspended has no grace time. */
static int64_t find_grace_s(struct attempt *attempt)
{
    const struct snapshot *snap = attempt->placer->snap;
    struct placement placement = { 0 };
    int64_t grace_s = 0;

    placer_start(attempt->placer, &placement);
    for (int i = 0; i < placement.nodes.n; i++) {
        const struct allocations *allocations = &snap->nodes.v[placement.nodes.v[i]].allocations;

        for (int a = 0; a < allocations->n; a++) {
            const struct job_span *span = &attempt->placer->timeline->jobs[allocations->v[a].job];
            const struct job *job = &snap->jobs.v[allocations->v[a].job];

            if (span->freed_early == FREED_ALL)
                grace_s = MAX(grace_s, MIN(preempt_rules_grace_s(snap, job), span->end_s));
        }
    }
    placement_release(&placement);
    return grace_s;
}

static void wait_for_victims(struct attempt *attempt)
{
    const struct snapshot *snap = attempt->placer->snap;
    int64_t grace_s = find_grace_s(attempt);
    struct strbuf grace = { 0 };

    for (int i = 0; i < attempt->victims.n; i++) {
        if (moment_is_known(snap->jobs.v[attempt->victims.v[i]].preempted_time))
            attempt->forecast.has_begun_to_preempt = true;
    }
    if (grace_s == 0)
        return;
    duration_format(&grace, grace_s);
    findings_block(&attempt->forecast.findings, WAIT_RESOURCES, grace_s,
                   "The jobs that it preempts may run on for %s (GraceTime).", grace.data);
    strbuf_release(&grace);
}

static bool fits_by_preempting(struct attempt *attempt, struct priority_range priority)
{
    struct placer *placer = attempt->placer;
    const char *qos = text_or(attempt->request.components.v[0].qos, DEFAULT_QOS);

    if (preempt_rules_type(placer->snap) == PREEMPT_OFF || placer->components.n > 1)
        return false;
    take_victims_away(attempt, priority);
    if (attempt->victims.n > 0 && place(attempt)) {
        wait_for_victims(attempt);
        return true;
    }
    if (!preempt_rules_may_miss_victims(placer->snap, attempt->policy->partition, qos) ||
        !assume_best(&placer->assumption, UNKNOWN_VICTIMS))
        return false;
    placer_end_jobs_by(placer, WHEN_IDLE);
    return place(attempt);
}

/* --- The three questions: may it start, is there room, and is it its turn? */

/* Returns false if no waiting helps. */
static bool check_on_idle_cluster(struct attempt *attempt)
{
    struct forecast *forecast = &attempt->forecast;

    placer_set_time(attempt->placer, WHEN_IDLE);
    if (place(attempt)) {
        limits_check(&attempt->policy->limits, &attempt->demand, false, &forecast->findings);
        return findings_lift_s(&forecast->findings) != NEVER_LIFTS;
    }
    why_nots_add(&forecast->why_nots, attempt->placer);
    waits_explain_never(attempt->placer, &attempt->policy->accounts, &forecast->findings);
    if (caveats_add_unmodelled_help(&forecast->findings.unknowns, attempt->placer))
        attempt->is_undecided = true;
    return false;
}

/* The job was within each limit on the idle cluster. So if the job alone exceeds a limit now, the
 * cause is a spread over more nodes, and waiting helps. */
static void check_limits_in_use(struct attempt *attempt)
{
    struct findings found = { 0 };

    limits_check(&attempt->policy->limits, &attempt->demand, true, &found);
    for (int i = 0; i < found.blockers.n; i++) {
        if (found.blockers.v[i].lifts_s == NEVER_LIFTS)
            found.blockers.v[i].lifts_s = NONE;
    }
    findings_add_all(&attempt->forecast.findings, &found);
    findings_release(&found);
}

/* The job may not start before its holds and limits lift, and must fit then. */
static int64_t find_start_s(struct attempt *attempt, int64_t fits_s)
{
    int64_t lift_s = findings_lift_s(&attempt->forecast.findings);

    if (lift_s == NONE || fits_s == NONE)
        return NONE;
    if (lift_s <= fits_s || attempt->forecast.preempts)
        return MAX(lift_s, fits_s);
    return waits_explain(attempt->placer, lift_s, &attempt->forecast.findings);
}

static void offer_hosts(struct attempt *attempt, struct priority_range priority)
{
    struct forecast *forecast = &attempt->forecast;
    struct queue *queue = attempt->forecaster->queue;

    queue_bar_doubtful_nodes(queue, attempt->placer);
    if (placer_can_start(attempt->placer) != PICK_FOUND) {
        forecast->has_doubtful_options = true;
        queue_put_ahead(queue, attempt->placer, priority);
    }
    fit_options_add(&forecast->options, attempt->placer, attempt->policy->partition);
}

static void check_present(struct attempt *attempt)
{
    const struct forecaster *forecaster = attempt->forecaster;
    struct forecast *forecast = &attempt->forecast;
    struct placer *placer = attempt->placer;
    struct priority_range priority = priority_of(placer, &attempt->policy->accounts);
    int64_t fits_s = 0;
    bool fits;

    policy_cap_nodes(attempt->policy, attempt->request.components.v);
    placer_resize(placer);
    queue_put_ahead(forecaster->queue, placer, priority);
    fits = place(attempt);
    if (!fits && !attempt->is_undecided)
        forecast->preempts = fits_by_preempting(attempt, priority);
    check_limits_in_use(attempt);
    if (!fits && !forecast->preempts) {
        forecast->needs_barred_nodes = !waits_only_for_jobs(placer);
        why_nots_add(&forecast->why_nots, placer);
        fits_s = waits_explain(placer, 0, &forecast->findings);
    } else if (queue_may_take_room(forecaster->queue, placer, attempt->demand.node_count,
                                   &forecast->findings)) {
        fits_s = NONE;
    } else if (fits && forecast->findings.blockers.n == 0 &&
               placer->assumption.best == ASSUME_WORST) {
        offer_hosts(attempt, priority);
    }
    forecast->start_s = find_start_s(attempt, fits_s);
    forecast->verdict = forecast->start_s == 0 ? VERDICT_NOW : VERDICT_LATER;
}

/* What could matter to the job's start, beyond what could matter to its room. */
static unsigned bearings_on_start(const struct attempt *attempt)
{
    const struct resolved_request *resolved = &attempt->placer->components.v[0].resolved;
    unsigned bearings =
        BEARS_ON_ANY_START | queue_bearings(attempt->forecaster->queue, &attempt->request);

    if (!attempt->request.is_accepted)
        bearings |= BEARS_ON_SUBMISSION;
    if (!attempt->request.is_accepted && !partition_starts_job(resolved))
        bearings |= BEARS_ON_CLOSED_PARTITION;
    return bearings;
}

/* Add a sentence if sbatch may refuse the job for its --prefer. */
static bool doubt_preference(struct attempt *attempt)
{
    const struct forecaster *forecaster = attempt->forecaster;
    struct job_request strict;
    struct request *asked;
    struct placer *placer;
    bool can_be_met;

    if (attempt->request.is_accepted || !attempt->request.components.v[0].request.preferred)
        return false;
    strict = job_request_copy(&attempt->request);
    asked = &strict.components.v[0].request;
    asked->features = asked->preferred;
    asked->preferred = NULL;
    placer = placer_create(forecaster->scopes, forecaster->timeline, &strict,
                           attempt->policy->partition, ASSUME_WORST);
    placer_set_time(placer, WHEN_IDLE);
    can_be_met = placer_can_start(placer) == PICK_FOUND;
    if (!can_be_met)
        notes_add(&attempt->forecast.findings.unknowns,
                  "The job could never have the features of its --prefer. Only sbatch --test-only "
                  "tells whether Slurm refuses the job for that.");
    placer_destroy(placer);
    job_request_release(&strict);
    return !can_be_met;
}

/* Add a sentence if sbatch may refuse the job for its -x. The input may lack some nodes. */
static bool doubt_excluded_nodes(struct attempt *attempt)
{
    const struct job_request *request = &attempt->request;
    struct strtab unknown = { 0 };
    struct ints nodes = { 0 };
    bool has_unknown;

    if (request->is_accepted || request->waiting)
        return false;
    for (int i = 0; i < request->components.n; i++)
        snapshot_find_hosts(attempt->policy->snap, request->components.v[i].request.excluded,
                            &nodes, &unknown);
    has_unknown = unknown.strings.n > 0;
    if (has_unknown)
        notes_add(&attempt->forecast.findings.unknowns,
                  "The job excludes %.80s, which is not among the nodes. sbatch refuses the job "
                  "unless Slurm has such a node.",
                  unknown.strings.v[0]);
    free(nodes.v);
    strtab_release(&unknown);
    return has_unknown;
}

/* What is not modelled may keep the job from any room that we find. */
static void heed_unmodelled(struct attempt *attempt)
{
    struct forecast *forecast = &attempt->forecast;
    bool has_unmodelled = caveats_add_unmodelled(&forecast->findings.unknowns, attempt->placer,
                                                 bearings_on_start(attempt));

    if (forecast->verdict == VERDICT_NOW)
        has_unmodelled |= caveats_add_wrong_tree(&forecast->findings.unknowns, attempt->placer);
    if (!has_unmodelled && !doubt_preference(attempt) && !doubt_excluded_nodes(attempt))
        return;
    fit_options_release(&forecast->options);
    forecast->start_s = NONE;
    if (!findings_hold_job_back(&forecast->findings))
        forecast->verdict = VERDICT_UNKNOWN;
}

/* Slurm gives --switches up after a while. */
static void wait_out_switches(struct attempt *attempt)
{
    const struct snapshot *snap = attempt->policy->snap;
    const struct job *waiting = attempt->request.waiting;
    const struct request *asked = &attempt->request.components.v[0].request;
    int64_t wait_s = job_request_switch_wait_s(&attempt->request, snap);
    int64_t left_s = wait_s;

    if (waiting && moment_is_known(waiting->submit_time) && moment_is_known(snap->cluster.time))
        left_s -= moment_minus(snap->cluster.time, waiting->submit_time);
    if (left_s > 0)
        findings_block(&attempt->forecast.findings, WAIT_RESOURCES, left_s,
                       "Slurm waits %" PRId64 " s for room within --switches=%" PRId64
                       ", and then takes any leaves.",
                       wait_s, asked->switches);
}

enum leaves {
    LEAVES_AS_ASKED,
    ANY_LEAVES_AFTER_WAIT,
    ANY_LEAVES
};

struct terms {
    unsigned assumed_best;
    enum leaves leaves;
};

/* The unknowns that have mattered are added to *unknowns. */
static struct forecast forecast_on(const struct forecaster *forecaster, struct policy *policy,
                                   struct terms terms, unsigned *unknowns)
{
    struct attempt attempt = { forecaster, policy, job_request_copy(&policy->request),
                               .forecast.start_s = NONE };
    struct findings *findings = &attempt.forecast.findings;

    holds_check(forecaster->timeline, &policy->request, findings);
    findings_add_all(findings, &policy->findings);
    if (findings_lift_s(findings) != NEVER_LIFTS) {
        if (terms.leaves == ANY_LEAVES_AFTER_WAIT)
            wait_out_switches(&attempt);
        if (terms.leaves != LEAVES_AS_ASKED)
            attempt.request.components.v[0].request.switches = NONE;
        attempt.placer = placer_create(forecaster->scopes, forecaster->timeline, &attempt.request,
                                       policy->partition, terms.assumed_best);
        if (check_on_idle_cluster(&attempt)) {
            check_present(&attempt);
            heed_unmodelled(&attempt);
        }
        *unknowns |= attempt.placer->assumption.unknowns;
    }
    if (attempt.is_undecided && !findings_hold_job_back(findings))
        attempt.forecast.verdict = VERDICT_UNKNOWN;
    put_victims_back(&attempt);
    free(attempt.victims.v);
    placer_destroy(attempt.placer);
    job_request_release(&attempt.request);
    return attempt.forecast;
}

bool forecast_is_better(const struct forecast *forecast, const struct forecast *best)
{
    if (forecast->verdict != best->verdict)
        return forecast->verdict > best->verdict;
    if (forecast->start_s == best->start_s)
        return best->preempts && !forecast->preempts;
    return best->start_s == NONE ||
           (forecast->start_s != NONE && forecast->start_s < best->start_s);
}

static struct forecast forecast_assuming(const struct forecaster *forecaster, struct policy *policy,
                                         unsigned assumed_best, unsigned *unknowns)
{
    struct terms terms = { .assumed_best = assumed_best };
    int64_t wait_s = job_request_switch_wait_s(&policy->request, policy->snap);
    struct forecast forecast, after_wait;

    if (wait_s == NONE)
        return forecast_on(forecaster, policy, terms, unknowns);

    /* If no leaves have room until the wait is over, --switches makes no difference. */
    terms.leaves = ANY_LEAVES;
    forecast = forecast_on(forecaster, policy, terms, unknowns);
    if (forecast.start_s > wait_s)
        return forecast;
    forecast_release(&forecast);

    terms.leaves = LEAVES_AS_ASKED;
    forecast = forecast_on(forecaster, policy, terms, unknowns);
    if (forecast.verdict == VERDICT_NOW)
        return forecast;
    terms.leaves = ANY_LEAVES_AFTER_WAIT;
    after_wait = forecast_on(forecaster, policy, terms, unknowns);
    if (!forecast_is_better(&after_wait, &forecast)) {
        forecast_release(&after_wait);
        return forecast;
    }
    forecast_release(&forecast);
    return after_wait;
}

/* --- What is unknown */

struct question {
    const struct forecaster *forecaster;
    struct policy *policy;
    bool is_about_time; /* else about the verdict */
};

static int64_t outcome_of(const struct question *question, const struct forecast *forecast)
{
    return question->is_about_time ? forecast->start_s : forecast->verdict;
}

static int64_t outcome_assuming(void *asked, unsigned assumed_best)
{
    const struct question *question = asked;
    unsigned unknowns = 0;
    struct forecast forecast =
        forecast_assuming(question->forecaster, question->policy, assumed_best, &unknowns);
    int64_t outcome = outcome_of(question, &forecast);

    forecast_release(&forecast);
    return outcome;
}

/* A verdict holds only if assuming the best for the job gives the same verdict. If just the times
 * differ, the time at worst is kept. */
static void weigh_unknowns(struct forecast *forecast, const struct forecaster *forecaster,
                           struct policy *policy, unsigned unknowns)
{
    struct forecast best = forecast_assuming(forecaster, policy, ASSUME_BEST, &unknowns);
    struct question question = { forecaster, policy, best.verdict == forecast->verdict };
    int64_t at_worst = outcome_of(&question, forecast), at_best = outcome_of(&question, &best);

    if (at_worst == at_best)
        unknowns &= best.verdict == VERDICT_UNKNOWN ? UNKNOWN_SEARCH : 0;
    else
        unknowns = unknowns_that_matter(unknowns, at_worst, at_best, outcome_assuming, &question);
    caveats_add_unknowns(&forecast->findings.unknowns, unknowns, policy->snap, policy->partition);
    if (best.verdict != forecast->verdict) {
        notes_add_all(&forecast->findings.unknowns, "", &best.findings.unknowns);
        forecast->verdict = VERDICT_UNKNOWN;
    }
    forecast_release(&best);
}

struct forecast forecast_make(const struct forecaster *forecaster, struct policy *policy)
{
    unsigned unknowns = 0;
    struct forecast forecast = forecast_assuming(forecaster, policy, ASSUME_WORST, &unknowns);

    if (forecast.verdict != VERDICT_NOW && unknowns)
        weigh_unknowns(&forecast, forecaster, policy, unknowns);
    if (forecast.verdict == VERDICT_NOW && notes_lines(&forecast.findings.unknowns)->n > 0)
        forecast.verdict = VERDICT_UNKNOWN;
    if (forecast.verdict == VERDICT_LATER && forecast.findings.may_be_refused)
        forecast.verdict = VERDICT_UNKNOWN;
    if (forecast.verdict == VERDICT_UNKNOWN)
        forecast.start_s = NONE;
    return forecast;
}

/* The present is tried first, since a job that fits now needs no look at the idle cluster. */
struct forecast forecast_room_at_best(const struct forecaster *forecaster, struct policy *policy,
                                      struct placer *placer, struct demand *demand)
{
    struct attempt attempt = { forecaster, policy, policy->request, placer,
                               .forecast = { VERDICT_UNKNOWN, .start_s = NONE } };
    struct priority_range priority = priority_of(placer, &policy->accounts);
    struct forecast *forecast = &attempt.forecast;
    bool may_fit;

    queue_put_ahead(forecaster->queue, placer, priority);
    may_fit = place(&attempt) || attempt.is_undecided || fits_by_preempting(&attempt, priority);
    if (!may_fit) {
        waits_explain_briefly(placer, &forecast->findings);
        forecast->verdict = check_on_idle_cluster(&attempt) ? VERDICT_LATER : VERDICT_NEVER;
        if (forecast->verdict == VERDICT_LATER)
            heed_unmodelled(&attempt);
    }
    if (attempt.is_undecided)
        forecast->verdict = VERDICT_UNKNOWN;
    put_victims_back(&attempt);
    free(attempt.victims.v);
    *demand = attempt.demand;
    return attempt.forecast;
}

/* Where no waiting helps, the blocker that says so comes first. */
struct outlook forecast_outlook(const struct forecast *forecast)
{
    const struct findings *findings = &forecast->findings;
    const struct names *unknowns = notes_lines(&findings->unknowns);
    struct outlook outlook = { forecast->verdict, forecast->start_s, forecast->preempts,
                               .cause = WAIT_CAUSE_COUNT };

    if (forecast->verdict == VERDICT_UNKNOWN && unknowns->n > 0) {
        outlook.obstacle = unknowns->v[0];
        return outlook;
    }
    for (int i = findings->blockers.n - 1; i >= 0; i--) {
        const struct blocker *blocker = &findings->blockers.v[i];

        if (forecast->verdict == VERDICT_NEVER && blocker->lifts_s != NEVER_LIFTS)
            continue;
        outlook.obstacle = blocker->text;
        outlook.cause = blocker->cause;
    }
    return outlook;
}

void forecast_set_verdict(struct forecast *forecast, enum verdict verdict)
{
    forecast->verdict = verdict;
    forecast->start_s = NONE;
    forecast->preempts = false;
    fit_options_release(&forecast->options);
}

void forecast_release(struct forecast *forecast)
{
    findings_release(&forecast->findings);
    fit_options_release(&forecast->options);
    why_nots_release(&forecast->why_nots);
}

bool forecast_starts_now(const struct forecaster *forecaster, struct policy *policy,
                         struct placer *placer)
{
    struct notes doubts = { 0 };
    struct demand demand;
    bool starts = false;

    if (caveats_add_unmodelled(&doubts, placer, BEARS_ON_ANY_START))
        goto done;
    queue_put_ahead(forecaster->queue, placer, priority_of(placer, &policy->accounts));
    if (policy_place(policy, placer, &demand) != PICK_FOUND)
        goto done;
    if (!limits_allow(&policy->limits, &demand))
        goto done;
    if (queue_may_take_room(forecaster->queue, placer, demand.node_count, NULL))
        goto done;
    starts = !caveats_add_wrong_tree(&doubts, placer);
done:
    notes_release(&doubts);
    return starts;
}
