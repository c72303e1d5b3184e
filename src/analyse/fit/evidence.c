/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/evidence.h"

#include "analyse/policy/holds.h"
#include "util/hostlist.h"
#include "util/text.h"

/* --- sbatch --test-only */

/* The test gives a job no node beyond its -w, and none that is out of service or reserved. sbatch
 * itself would take such a job. */
static bool explains_lack_of_nodes(const struct forecast *forecast,
                                   const struct job_request *request)
{
    const struct request *asked = &request->components.v[0].request;
    struct error ignored;
    int64_t listed = hostlist_count(asked->required, &ignored);
    bool may_need_more_nodes =
        listed > 0 && (asked->max_nodes == NONE || asked->max_nodes > listed);

    return forecast->verdict != VERDICT_NEVER &&
           (may_need_more_nodes || forecast->needs_barred_nodes);
}

/* Our own blockers stay only if they tell why Slurm refuses. */
static void take_refusal(struct forecast *forecast, const struct submit_test *test)
{
    struct findings findings = { 0 };

    findings_block(&findings, WAIT_REFUSED, NEVER_LIFTS, "sbatch refuses the job: %s",
                   test->said.text);
    if (forecast->verdict == VERDICT_NEVER)
        findings_add_all(&findings, &forecast->findings);
    else
        why_nots_release(&forecast->why_nots);
    findings_release(&forecast->findings);
    forecast->findings = findings;
    forecast_set_verdict(forecast, VERDICT_NEVER);
}

/* A submit filter often treats interactive jobs and batch jobs differently. */
static void weigh_stand_in(struct forecast *forecast, const struct submit_test *test)
{
    if (test->outcome != TEST_REFUSED) {
        notes_add(&forecast->findings.caveats,
                  "This takes it that the site's submit filter treats the job like a batch job.");
        return;
    }
    notes_add(&forecast->findings.unknowns,
              "The site's submit filter may take this interactive job, though sbatch refuses the "
              "same as a batch job: %s",
              test->said.text);
    forecast_set_verdict(forecast, VERDICT_UNKNOWN);
}

void evidence_weigh_test(struct forecast *forecast, const struct job_request *request,
                         const struct submit_test *test, const struct snapshot *snap)
{
    bool has_filter = snap->cluster.scheduling.flags & SCHEDULING_FILTERS_SUBMISSIONS;
    bool finds_no_room =
        forecast->verdict == VERDICT_NEVER && findings_have(&forecast->findings, WAIT_RESOURCES);

    if (test->outcome == TEST_NOT_RUN && has_filter && !request->waiting &&
        forecast->verdict != VERDICT_NEVER)
        notes_add(&forecast->findings.caveats,
                  "Only sbatch --test-only sees the site's submit filter; this takes it that the "
                  "filter neither refuses nor changes the job.");
    if (test->stands_in && has_filter && forecast->verdict != VERDICT_NEVER) {
        weigh_stand_in(forecast, test);
        return;
    }
    if (test->outcome == TEST_FAILED)
        notes_add(&forecast->findings.caveats,
                  "sbatch --test-only gave no answer (%s); this takes it that no filter of the "
                  "site's refuses or changes the job.",
                  test->said.text);
    if (test->outcome == TEST_ACCEPTED && finds_no_room) {
        notes_add(&forecast->findings.unknowns,
                  "sbatch --test-only finds nodes for the job, and we find none. A filter of the "
                  "site's may change the job, or a setting is not modelled.");
        forecast_set_verdict(forecast, VERDICT_UNKNOWN);
    }
    if (test->outcome == TEST_REFUSED ||
        (test->outcome == TEST_FOUND_NO_NODES && !explains_lack_of_nodes(forecast, request)))
        take_refusal(forecast, test);
}

/* --- A waiting job's reason and plan */

static void add_reason(struct forecast *forecast, const struct job *job, bool is_final)
{
    const struct wait_reason *reason = wait_reason_find(job->reason);
    int64_t lifts_s = is_final ? NEVER_LIFTS : NONE;

    if (reason)
        findings_block(&forecast->findings, reason->cause, lifts_s, "%s (%.200s)", reason->words,
                       job->reason);
    else
        findings_block(&forecast->findings, WAIT_RESOURCES, lifts_s,
                       "Slurm gives this reason: %.200s", job->reason);
}

/* The job never starts in one of its partitions, but may start in another. */
static bool may_be_final_in_only_one(const struct wait_reason *reason, const struct job *job)
{
    return reason->is_final && !job_has_final_reason(job);
}

/* Backfill has found nodes in another partition than that of the reason. */
static bool is_planned_elsewhere(const struct wait_reason *reason, const struct job *job)
{
    return job->planned_nodes && may_be_final_in_only_one(reason, job);
}

/* The scheduler has looked at the job, and has left it in line. */
static bool is_left_in_line(const struct job *job)
{
    const struct wait_reason *reason = wait_reason_find(job->reason);

    if (!job_is_eligible(job))
        return false;
    if (!reason || is_planned_elsewhere(reason, job))
        return true;
    return reason->cause >= WAIT_QUEUE && !reason->is_final;
}

/* Whether we have checked all that a reason of access or of a limit could stand for. */
static bool knows_policy(const struct forecast *forecast, const struct snapshot *snap)
{
    return snapshot_lists(snap, KIND_ASSOCIATION) &&
           notes_lines(&forecast->findings.unknowns)->n == 0;
}

static bool seems_free(const struct forecast *forecast)
{
    return forecast->verdict == VERDICT_NOW || forecast->preempts;
}

/* A job's reason stays until the scheduler next looks at the job. */
static bool is_out_of_date(const struct forecast *forecast, const struct job *job,
                           const struct snapshot *snap)
{
    if (!job->reason || forecast->has_begun_to_preempt)
        return true;
    if (text_equal(job->reason, "BeginTime"))
        return job_expected_in_s(snap, job) == 0;
    return text_in_list("Priority SchedDefer", ' ', job->reason) &&
           job_is_new_to_backfill(snap, job);
}

static void drop_own_findings(struct forecast *forecast)
{
    findings_release(&forecast->findings);
    why_nots_release(&forecast->why_nots);
}

static void take_plan(struct forecast *forecast, const struct job *job, int64_t planned_s)
{
    /* An administrator may have raised a limit for the job. */
    if (findings_lift_s(&forecast->findings) == NEVER_LIFTS)
        drop_own_findings(forecast);
    forecast_set_verdict(forecast, VERDICT_LATER);
    forecast->start_s = planned_s;
    forecast->is_slurms_plan = true;
    notes_release(&forecast->findings.unknowns);
    if (forecast->findings.blockers.n == 0 && job->reason)
        add_reason(forecast, job, false);
}

static void doubt_start(struct forecast *forecast, const struct job *job)
{
    add_reason(forecast, job, false);
    notes_add(
        &forecast->findings.unknowns,
        "We see nothing in the job's way, yet Slurm has left it waiting. Either the job starts "
        "in the scheduler's next pass, or it waits for something that is not modelled.");
    forecast_set_verdict(forecast, VERDICT_UNKNOWN);
}

static void doubt_other_partitions(struct forecast *forecast, const struct job *job)
{
    add_reason(forecast, job, false);
    notes_add(&forecast->findings.unknowns,
              "Slurm's reason, %.200s, may hold for all of the job's partitions or for just one.",
              job->reason);
    forecast_set_verdict(forecast, VERDICT_UNKNOWN);
}

/* The reason is one of access, of a limit, or of another kind that we cannot check. */
static void trust_reason(struct forecast *forecast, const struct job *job,
                         const struct wait_reason *reason)
{
    if (may_be_final_in_only_one(reason, job)) {
        doubt_other_partitions(forecast, job);
        return;
    }
    if (reason->is_final && !findings_have(&forecast->findings, WAIT_HOLD))
        drop_own_findings(forecast);
    add_reason(forecast, job, reason->is_final);
    forecast_set_verdict(forecast, reason->is_final ? VERDICT_NEVER : VERDICT_LATER);
}

/* A plan shows that an administrator has lifted what we find in the way. But backfill plans a job
 * with whole nodes as if the job got only the GRES that it asks for. */
static bool plan_refutes_never(const struct forecast *forecast, const struct job *job)
{
    for (int i = 0; i < forecast->findings.blockers.n; i++) {
        const struct blocker *blocker = &forecast->findings.blockers.v[i];

        if (blocker->cause == WAIT_ACCESS ||
            (blocker->figures.tres && job->request.options & REQUEST_EXCLUSIVE))
            return false;
    }
    return job->planned_nodes != NULL;
}

/* Whether the reason tells something that our own checks have not. Where those checks lack nothing
 * and find nothing at all in the way, the reason may be out of date. */
static bool is_news(const struct wait_reason *reason, const struct job *job,
                    const struct forecast *forecast, const struct snapshot *snap)
{
    if (!reason || is_planned_elsewhere(reason, job))
        return false;
    if (reason->cause != WAIT_ACCESS && reason->cause != WAIT_LIMIT)
        return reason->is_final;
    if (!knows_policy(forecast, snap))
        return reason->is_final || !findings_have(&forecast->findings, reason->cause);
    return !reason->is_final && !seems_free(forecast) &&
           !findings_have(&forecast->findings, reason->cause);
}

/* At worst the job waits for a limit, and Slurm's reason names a limit too. */
static bool confirms_worst(const struct wait_reason *reason, const struct forecast *forecast)
{
    const struct findings *findings = &forecast->findings;

    return forecast->verdict == VERDICT_UNKNOWN && reason && reason->cause == WAIT_LIMIT &&
           findings_have(findings, WAIT_LIMIT) && findings_lift_s(findings) != NEVER_LIFTS;
}

/* A heterogeneous job starts with the last of its components. NONE if Slurm has no plan. */
static int64_t find_planned_s(const struct snapshot *snap, const struct job *job)
{
    int64_t planned_s = is_left_in_line(job) ? job_expected_in_s(snap, job) : NONE;

    if (planned_s == NONE || !job->het_id)
        return planned_s;
    for (int i = 0; i < snap->jobs.n; i++) {
        if (text_equal(snap->jobs.v[i].het_id, job->het_id))
            planned_s = MAX(planned_s, job_expected_in_s(snap, &snap->jobs.v[i]));
    }
    return planned_s;
}

void evidence_weigh_reason(struct forecast *forecast, const struct job *job,
                           const struct snapshot *snap)
{
    const struct wait_reason *reason = wait_reason_find(job->reason);
    int64_t planned_s = find_planned_s(snap, job);

    if (findings_lift_s(&forecast->findings) == NEVER_LIFTS && planned_s > 0 &&
        plan_refutes_never(forecast, job)) {
        take_plan(forecast, job, planned_s);
        return;
    }
    if (forecast->verdict == VERDICT_NEVER)
        return;
    if (is_news(reason, job, forecast, snap))
        trust_reason(forecast, job, reason);
    else if (confirms_worst(reason, forecast))
        forecast->verdict = VERDICT_LATER;
    else if (findings_hold_job_back(&forecast->findings))
        return;
    else if (seems_free(forecast) && !is_out_of_date(forecast, job, snap))
        doubt_start(forecast, job);
    else if (!seems_free(forecast) && planned_s > 0)
        take_plan(forecast, job, planned_s);
}
