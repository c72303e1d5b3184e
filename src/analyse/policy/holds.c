/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/holds.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/filter.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* When something comes to pass, and by which job. */
struct event {
    int64_t time_s; /* WHEN_IDLE if that cannot be told */
    int job;        /* -1 if there is none */
};

#define UNKNOWN_EVENT ((struct event){ WHEN_IDLE, -1 })

static struct event later_of(struct event a, struct event b)
{
    return b.time_s > a.time_s ? b : a;
}

static struct event earlier_of(struct event a, struct event b)
{
    return b.time_s < a.time_s ? b : a;
}

int64_t job_expected_in_s(const struct snapshot *snap, const struct job *job)
{
    if (!moment_is_known(job->expected_start) || !moment_is_known(snap->cluster.time))
        return NONE;
    return MAX(moment_minus(job->expected_start, snap->cluster.time), 0);
}

static struct event start_of(const struct timeline *timeline, int index)
{
    const struct job *job = &timeline->snap->jobs.v[index];
    int64_t start_s = job->state.phase == JOB_WAITING ? job_expected_in_s(timeline->snap, job) : 0;

    return (struct event){ start_s == NONE ? WHEN_IDLE : start_s, index };
}

/* The start that Slurm shows for the waiting tasks of an array is that of the first task. */
static struct event end_of(const struct timeline *timeline, int index)
{
    const struct job *job = &timeline->snap->jobs.v[index];
    struct event start = start_of(timeline, index);
    bool has_several_tasks = job->array_tasks && strpbrk(job->array_tasks, ",-");

    if (job->state.phase == JOB_ENDED)
        return (struct event){ 0, index };
    if (job->state.phase != JOB_WAITING)
        return (struct event){ timeline->jobs[index].end_s, index };
    if (start.time_s == WHEN_IDLE || job->limit_s <= 0 || has_several_tasks)
        return (struct event){ WHEN_IDLE, index };
    return (struct event){ start.time_s + job->limit_s, index };
}

/* A singleton waits for the earlier jobs of its owner that have its name. */
static struct event end_of_namesakes(const struct timeline *timeline, const struct job *job)
{
    const struct snapshot *snap = timeline->snap;
    struct event last = { 0, -1 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *other = &snap->jobs.v[i];
        bool is_earlier = other->state.phase != JOB_WAITING || other < job;

        if (is_earlier && text_equal(other->name, job->name) &&
            text_equal(other->owner, job->owner))
            last = later_of(last, end_of(timeline, i));
    }
    return last.job < 0 ? UNKNOWN_EVENT : last;
}

/* When one term is met, such as "afterok:7_*(unfulfilled)" or "after:8+10(unfulfilled)". The 10 is
 * a delay in minutes. */
static struct event when_met(const struct timeline *timeline, const struct job *job,
                             const char *term)
{
    const char *colon = strchr(term, ':');
    bool waits_for_start = text_after(term, "after:") != NULL;
    struct event last = UNKNOWN_EVENT;
    struct ints found = { 0 };
    struct error no_such_job;
    const char *delay;
    char *id;

    if (text_after(term, "singleton"))
        return end_of_namesakes(timeline, job);
    if (!colon || strstr(term, "(failed)") || text_after(term, "aftercorr"))
        return UNKNOWN_EVENT;
    id = xcheck(strndup(colon + 1, strspn(colon + 1, "0123456789_")));
    if (*id && id[strlen(id) - 1] == '_')
        id[strlen(id) - 1] = '\0';
    if (*id && filter_find_jobs(timeline->snap, id, &found, &no_such_job) == 0)
        last.time_s = -1;
    for (int i = 0; i < found.n; i++)
        last = later_of(last, (waits_for_start ? start_of : end_of)(timeline, found.v[i]));
    delay = text_after(strchr(term, '+'), "+");
    if (delay && last.time_s != WHEN_IDLE) {
        int64_t minutes = text_scan_number(&delay);

        last.time_s += MIN(MAX(minutes, 0), INT32_MAX) * MINUTE_S;
    }
    free(found.v);
    free(id);
    return last;
}

/* Terms are joined by commas if all must be met, and by question marks if one is enough. */
static struct event when_all_met(const struct timeline *timeline, const struct job *job)
{
    bool is_one_enough = strchr(job->dependency, '?') != NULL;
    struct event met = is_one_enough ? UNKNOWN_EVENT : (struct event){ 0, -1 };
    struct strtab terms = { 0 };

    strtab_add_split(&terms, job->dependency, is_one_enough ? '?' : ',');
    for (int i = 0; i < terms.strings.n; i++)
        met = (is_one_enough ? earlier_of : later_of)(met,
                                                      when_met(timeline, job, terms.strings.v[i]));
    strtab_release(&terms);
    return met;
}

static void lift_at(struct blocker *blocker, struct event event)
{
    if (event.time_s != WHEN_IDLE)
        blocker->lifts_s = MAX(event.time_s, SOON_S);
    if (event.job >= 0)
        vec_push(&blocker->jobs, event.job);
}

static bool has_failed(const char *dependency)
{
    bool has_hope = strchr(dependency, '?') && strstr(dependency, "(unfulfilled)");

    return strstr(dependency, "(failed)") && !has_hope;
}

static void check_dependency(const struct timeline *timeline, const struct job *job,
                             struct findings *findings)
{
    const char *dependency = job->dependency;
    struct blocker *blocker;

    if (text_equal(job->reason, "DependencyNeverSatisfied") ||
        (dependency && has_failed(dependency))) {
        findings_block(findings, WAIT_DEPENDENCY, NEVER_LIFTS,
                       "The job's dependency can no longer be met: %.200s.",
                       text_or(dependency, job->reason));
        return;
    }
    if (!text_equal(job->reason, "Dependency") && !(dependency && strstr(dependency, "(unful")))
        return;
    blocker =
        findings_block(findings, WAIT_DEPENDENCY, NONE, "The job waits for another job: %.200s.",
                       text_or(dependency, job->reason));
    if (dependency && moment_is_known(timeline->snap->cluster.time))
        lift_at(blocker, when_all_met(timeline, job));
    blocker_tell_when(blocker, timeline->snap, "lets it go", "let it go");
}

static void check_throttle(const struct timeline *timeline, const struct job *job,
                           struct findings *findings)
{
    const struct snapshot *snap = timeline->snap;
    const char *percent = job->array_tasks ? strchr(job->array_tasks, '%') : NULL;
    int64_t throttle = text_number(text_after(percent, "%"));
    struct event first_end = UNKNOWN_EVENT;
    struct blocker *blocker;
    int running_count = 0;

    for (int i = 0; throttle > 0 && i < snap->jobs.n; i++) {
        const struct job *task = &snap->jobs.v[i];

        if (!job_is_on_nodes(task) || !text_equal(task->array_id, job->array_id))
            continue;
        running_count++;
        first_end = earlier_of(first_end, end_of(timeline, i));
    }
    if (throttle <= 0 || running_count < throttle)
        return;
    blocker = findings_block(findings, WAIT_HOLD, NONE,
                             "The array may run %" PRId64 " task%s at a time, and runs %d.",
                             throttle, text_plural(throttle), running_count);
    lift_at(blocker, first_end);
    blocker_tell_when(blocker, snap, "ends", "end");
}

/* Slurm shows a job's begin time as its expected start. */
static void check_begin_time(const struct snapshot *snap, const struct job *job,
                             struct findings *findings)
{
    int64_t begin_s = job_expected_in_s(snap, job);
    struct strbuf time = { 0 };

    if (!text_equal(job->reason, "BeginTime") || begin_s == 0)
        return;
    if (begin_s != NONE)
        timeline_format_time(&time, snap, begin_s);
    findings_block(findings, WAIT_HOLD, begin_s, "The job may not begin before %s (--begin).",
                   text_or(time.data, "its begin time"));
    strbuf_release(&time);
}

/* A job is held if its priority is 0, whatever its reason. */
static void check_hold(const struct job *job, struct findings *findings)
{
    const struct wait_reason *reason = wait_reason_find(job->reason);
    bool names_hold = reason && reason->cause == WAIT_HOLD &&
                      !text_in_list("BeginTime JobArrayTaskLimit", ' ', job->reason);

    if (names_hold)
        findings_block(findings, WAIT_HOLD, NONE, "%s (%.200s)", reason->words, job->reason);
    else if (job->priority == 0)
        findings_block(findings, WAIT_HOLD, NONE,
                       "The job is held: its priority is 0. Slurm's reason is %.200s.",
                       text_or(job->reason, "None"));
}

void holds_check(const struct timeline *timeline, const struct job *job, struct findings *findings)
{
    check_hold(job, findings);
    check_dependency(timeline, job, findings);
    check_throttle(timeline, job, findings);
    check_begin_time(timeline->snap, job, findings);
}

bool job_is_eligible(const struct job *job)
{
    const struct wait_reason *reason = wait_reason_find(job->reason);

    if (job->priority == 0)
        return false;
    return !reason || (reason->cause != WAIT_HOLD && reason->cause != WAIT_DEPENDENCY);
}
