/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/one_line.h"

#include "util/timestamp.h"

/* With its date, so that the lines of a list sort by time. */
static void add_start(struct strbuf *out, const struct forecast *forecast, struct moment now)
{
    if (forecast->start_s == NONE || !moment_is_known(now))
        return;
    strbuf_puts(out, forecast->is_slurms_plan ? ", planned for " : ", about ");
    timestamp_format(out, MIN(now.local + forecast->start_s, TIMESTAMP_MAX));
    strbuf_truncate(out, out->len - strlen(":SS"));
}

static void add_forecast(struct strbuf *out, const struct forecast *forecast, struct moment now)
{
    const char *obstacle = forecast_outlook(forecast).obstacle;

    strbuf_puts(out, verdict_name(forecast->verdict));
    if (forecast->verdict == VERDICT_LATER)
        add_start(out, forecast, now);
    if (forecast->preempts && forecast->verdict != VERDICT_UNKNOWN)
        strbuf_puts(out, ", by preempting other jobs");
    if (obstacle)
        strbuf_printf(out, ": %s", obstacle);
}

bool one_line_judge(struct strbuf *out, const struct forecaster *forecaster, const struct job *job,
                    struct job_request *request, struct start *start)
{
    const struct snapshot *snap = forecaster->timeline->snap;
    const struct submit_test no_test = { TEST_NOT_RUN };
    struct error why;

    if (job_request_as_listed(request, snap, job, &why) < 0) {
        strbuf_printf(out, "%s: %s", verdict_name(VERDICT_UNKNOWN), why.text);
        return false;
    }
    start_find(start, forecaster, request, &no_test);
    add_forecast(out, &start->forecast, snap->cluster.time);
    return true;
}

void one_line_format(struct strbuf *out, const struct forecaster *forecaster, const struct job *job)
{
    struct job_request request = { 0 };
    struct start start = { 0 };

    one_line_judge(out, forecaster, job, &request, &start);
    start_release(&start);
    job_request_release(&request);
}
