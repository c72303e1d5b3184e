/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/digest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analyse/policy/holds.h"
#include "model/job.h"
#include "model/wait_reason.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "write/html/sheet.h"
#include "write/lml/colour.h"
#include "write/lml/oid.h"

enum {
    MAX_PLAIN_JOBS = 10000 /* the script has all jobs; a row of HTML costs far more */
};

/* The table lists the jobs in this order. */
enum stage {
    STAGE_RUNNING,
    STAGE_COMPLETING,
    STAGE_SUSPENDED,
    STAGE_PENDING,
    STAGE_ENDED,
    STAGE_COUNT
};

static const char *const stage_names[STAGE_COUNT] = {
    [STAGE_RUNNING] = "running", [STAGE_COMPLETING] = "completing", [STAGE_SUSPENDED] = "suspended",
    [STAGE_PENDING] = "pending", [STAGE_ENDED] = "ended",
};

struct listed_job {
    const struct snapshot *snap;
    const struct timeline *timeline;
    const struct job *job;
    const char *answer; /* fit's one line; or NULL */
};

static enum stage stage_of(const struct job *job)
{
    switch (job->state.phase) {
    case JOB_ACTIVE:
        return STAGE_RUNNING;
    case JOB_PAUSED:
        return STAGE_SUSPENDED;
    case JOB_WAITING:
        return STAGE_PENDING;
    default:
        return job->state.is_completing ? STAGE_COMPLETING : STAGE_ENDED;
    }
}

static void format_oid(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;

    oid_format_job(out, listed->job);
}

static void format_label(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;

    strbuf_puts(out, listed->job->label);
}

static void format_colour(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;
    struct colour colour = colour_of_job_never_green(listed->job->id);

    strbuf_puts(out, colour.text);
}

static void format_stage(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;

    strbuf_puts(out, stage_names[stage_of(listed->job)]);
}

/* How long the job has waited: until its start, or until now. */
static void format_waited(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;
    const struct job *job = listed->job;
    bool waits = job->state.phase == JOB_WAITING;
    struct moment until = waits ? listed->snap->cluster.time : job->start_time;
    int64_t waited_s;

    if (!moment_is_known(until) || !moment_is_known(job->submit_time))
        return;
    waited_s = moment_minus(until, job->submit_time);
    if (waited_s >= 0)
        strbuf_number(out, (uint64_t)waited_s, 0);
}

static void format_run_time(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;
    int64_t run_s = snapshot_run_time_s(listed->snap, listed->job);

    if (job_is_on_nodes(listed->job) && run_s != NONE)
        strbuf_number(out, (uint64_t)run_s, 0);
}

static void format_why(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;

    if (listed->job->state.phase == JOB_WAITING)
        strbuf_puts(out, text_or(wait_reason_in_words(listed->job->reason), ""));
}

static void format_answer(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;

    strbuf_puts(out, text_or(listed->answer, ""));
}

void digest_format_span(struct strbuf *out, struct span span)
{
    strbuf_printf(out, "%" PRId64, span.start_s);
    if (span.end_s != WHEN_IDLE)
        strbuf_printf(out, " %" PRId64, span.end_s);
}

/* When the job holds its nodes, or when backfill plans to give it some. */
static void format_span(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;
    const struct job *job = listed->job;
    struct span span = { 0, listed->timeline->jobs[job - listed->snap->jobs.v].end_s };

    if (job->state.phase == JOB_WAITING) {
        span.start_s = job->planned_nodes ? job_expected_in_s(listed->snap, job) : NONE;
        span.end_s = job->limit_s > 0 ? span.start_s + MIN(job->limit_s, TIMESTAMP_MAX) : WHEN_IDLE;
    }
    if (span.start_s != NONE && stage_of(job) != STAGE_ENDED)
        digest_format_span(out, span);
}

static void format_request(struct strbuf *out, const void *subject)
{
    const struct listed_job *listed = subject;

    if (listed->job->state.phase == JOB_WAITING)
        request_format(out, listed->job);
}

static const struct fact job_facts[] = {
    { "oid", format_oid, .is_plain = true },
    { "step", format_label, .is_plain = true },
    { "colour", format_colour, .is_plain = true },
    { "stage", .format = format_stage },
    { "name", .is_plain = true },
    { "owner", .is_plain = true },
    { .key = "account" },
    { .key = "qos" },
    { "queue", .is_plain = true },
    { .key = "reservation" },
    { "state", .is_plain = true },
    { "reason", .is_plain = true },
    { "why", .format = format_why },
    { "answer", format_answer, .is_plain = true },
    { .key = "dependency" },
    { "request", .format = format_request },
    { "nodes", .is_plain = true },
    { "totalcores", .is_plain = true },
    { "totalgpus", .is_plain = true },
    { .key = "totalmemory" },
    { "wall", .is_plain = true },
    { .key = "queuedate" },
    { .key = "expecteddate" },
    { "dispatchdate", .is_plain = true },
    { "waited", .format = format_waited },
    { "run_time", .format = format_run_time },
    { "nodelist", .is_plain = true },
    { .key = "planned_nodes" },
    { "span", .format = format_span },
    { 0 },
};

void digest_add_jobs(xmlNode *digest, const struct timeline *timeline,
                     const struct selection *selection)
{
    const struct snapshot *snap = timeline->snap;
    char **answers = digest_add_answers(digest, snap, selection);
    struct sheet *sheet = sheet_create(snap, KIND_JOB, job_facts);
    xmlNode *jobs = element_add(digest, "jobs");
    int total = 0;

    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        int total_before = total;

        for (int i = 0; i < snap->jobs.n; i++) {
            struct listed_job listed = { snap, timeline, &snap->jobs.v[i], answers[i] };
            xmlNode *element;

            if (!selection->has_job[i] || stage_of(listed.job) != stage)
                continue;
            element = total < MAX_PLAIN_JOBS ? element_add(jobs, "job") : NULL;
            sheet_add(sheet, listed.job, &listed, element);
            total++;
        }
        element_set_number(jobs, stage_names[stage], total - total_before);
    }
    element_set_number(jobs, "total", total);
    sheet_finish(sheet, digest, "jobs");
    for (int i = 0; i < snap->jobs.n; i++)
        free(answers[i]);
    free(answers);
}
