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

    if (job->state.phase == JOB_ENDED)
        return (struct event){ 0, index };
    if (job->state.phase != JOB_WAITING)
        return (struct event){ timeline->jobs[index].end_s, index };
    if (start.time_s == WHEN_IDLE || job->limit_s <= 0 || job_has_several_tasks(job))
        return (struct event){ WHEN_IDLE, index };
    return (struct event){ start.time_s + job->limit_s, index };
}

/* A singleton waits for the earlier jobs of its owner that have its name. */
static bool is_earlier_namesake(const struct job *other, const struct job *job)
{
    bool is_earlier = other->state.phase != JOB_WAITING || !job->id || other < job;

    return is_earlier && text_equal(other->name, job->name) && text_equal(other->owner, job->owner);
}

static struct event end_of_namesakes(const struct timeline *timeline, const struct job *job)
{
    const struct snapshot *snap = timeline->snap;
    struct event last = { 0, -1 };

    for (int i = 0; i < snap->jobs.n; i++) {
        if (is_earlier_namesake(&snap->jobs.v[i], job))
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
    id = xstrndup(colon + 1, strspn(colon + 1, "0123456789_"));
    if (*id && id[strlen(id) - 1] == '_')
        id[strlen(id) - 1] = '\0';
    if (*id && filter_find_jobs(timeline->snap, id, &found, &no_such_job) == 0)
        last.time_s = -1;
    for (int i = 0; i < found.n; i++) {
        int other = found.v[i];

        last =
            later_of(last, waits_for_start ? start_of(timeline, other) : end_of(timeline, other));
    }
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
    for (int i = 0; i < terms.strings.n; i++) {
        struct event term_met = when_met(timeline, job, terms.strings.v[i]);

        met = is_one_enough ? earlier_of(met, term_met) : later_of(met, term_met);
    }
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

static void check_job(const struct timeline *timeline, const struct job *job,
                      struct findings *findings)
{
    check_hold(job, findings);
    check_dependency(timeline, job, findings);
    check_throttle(timeline, job, findings);
    check_begin_time(timeline->snap, job, findings);
}

static void check_waiting_job(const struct timeline *timeline, const struct job *job,
                              struct findings *findings)
{
    const struct snapshot *snap = timeline->snap;

    if (!job->het_id) {
        check_job(timeline, job, findings);
        return;
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        if (text_equal(snap->jobs.v[i].het_id, job->het_id))
            check_job(timeline, &snap->jobs.v[i], findings);
    }
}

/* Each component may have a hold of its own. A hold that several components have is told once. */
void holds_check(const struct timeline *timeline, const struct job_request *request,
                 struct findings *findings)
{
    struct findings found = { 0 };

    if (request->waiting)
        check_waiting_job(timeline, request->waiting, &found);
    for (int i = 0; i < request->components.n && !request->waiting; i++)
        check_job(timeline, &request->components.v[i], &found);
    findings_add_all(findings, &found);
    findings_release(&found);
}

/* --- The dependency of a new job */

enum term_state {
    TERM_IS_MET,
    TERM_IS_OPEN,
    TERM_IS_UNKNOWN /* or has failed */
};

static enum term_state state_of_singleton(const struct snapshot *snap, const struct job *job)
{
    bool shows_all_jobs =
        snapshot_lists(snap, KIND_JOB) && !(snap->cluster.private_data & PRIVATE_JOBS);

    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].state.phase != JOB_ENDED && is_earlier_namesake(&snap->jobs.v[i], job))
            return TERM_IS_OPEN;
    }
    return job->owner && shows_all_jobs ? TERM_IS_MET : TERM_IS_UNKNOWN;
}

static enum term_state state_after(const char *kind, const struct job *other)
{
    if (other->state.phase == JOB_WAITING)
        return TERM_IS_OPEN;
    if (text_equal(kind, "after"))
        return TERM_IS_MET;
    if (other->state.phase != JOB_ENDED)
        return TERM_IS_OPEN;
    if (text_equal(kind, "afterany") ||
        (text_equal(kind, "afterok") && text_equal(other->state.text, "COMPLETED")))
        return other->state.is_completing ? TERM_IS_OPEN : TERM_IS_MET;
    return TERM_IS_UNKNOWN;
}

/* Slurm may have forgotten a job that the snapshot lacks, and then takes or refuses the term. */
static enum term_state state_of_term(const struct snapshot *snap, const char *kind, const char *id)
{
    enum term_state state = TERM_IS_MET;
    struct ints found = { 0 };
    struct error no_such_job;

    if (!text_in_list("after afterany afterok afternotok", ' ', kind) || strchr(id, '+'))
        return TERM_IS_UNKNOWN;
    if (filter_find_jobs(snap, id, &found, &no_such_job) < 0)
        return TERM_IS_UNKNOWN;
    for (int i = 0; i < found.n; i++)
        state = MAX(state, state_after(kind, &snap->jobs.v[found.v[i]]));
    free(found.v);
    return state;
}

/* "afterok:7:8" has a term for each job, and a job alone means "afterany". Returns a bit for each
 * state that a term has. */
static unsigned list_terms(struct strbuf *out, const char *joint, const struct snapshot *snap,
                           const struct job *job, char *terms)
{
    const char *kind = text_is_digit(*terms) ? "afterany" : strsep(&terms, ":");
    unsigned states = 0;

    do {
        const char *id = strsep(&terms, ":");
        enum term_state state = TERM_IS_UNKNOWN;

        if (id)
            state = state_of_term(snap, kind, id);
        else if (text_equal(kind, "singleton"))
            state = state_of_singleton(snap, job);
        if (state == TERM_IS_OPEN) {
            strbuf_separate(out, joint);
            strbuf_printf(out, "%s%s%s(unfulfilled)", kind, id ? ":" : "", text_or(id, ""));
        }
        states |= 1U << state;
    } while (terms);
    return states;
}

bool holds_list_dependency(struct strbuf *out, const struct snapshot *snap, const struct job *job,
                           const char *asked)
{
    bool is_one_enough = strchr(asked, '?') != NULL;
    const char *joint = is_one_enough ? "?" : ",";
    char *copy = xstrdup(asked), *rest = *asked ? copy : NULL;
    unsigned states = 0;

    while (rest)
        states |= list_terms(out, joint, snap, job, strsep(&rest, joint));
    if (is_one_enough && states & 1U << TERM_IS_MET)
        strbuf_truncate(out, 0);
    free(copy);
    return !(states & 1U << TERM_IS_UNKNOWN);
}

bool job_is_eligible(const struct job *job)
{
    const struct wait_reason *reason = wait_reason_find(job->reason);

    if (job->priority == 0)
        return false;
    return !reason || (reason->cause != WAIT_HOLD && reason->cause != WAIT_DEPENDENCY);
}

bool job_has_final_reason(const struct job *job)
{
    const struct wait_reason *reason = wait_reason_find(job->reason);
    bool is_of_one_partition;

    if (!reason || !reason->is_final)
        return false;
    is_of_one_partition = (reason->cause == WAIT_ACCESS || reason->cause == WAIT_LIMIT) &&
                          !text_in_list("InvalidAccount InvalidQOS DeadLine", ' ', job->reason);
    return !is_of_one_partition || !strchr(text_or(job->partition, ""), ',');
}
