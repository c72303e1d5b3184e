/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/fit.h"
#include "write/text/table/json.h"

static json_t *reason_json(const struct snapshot *snap, const struct why_not *why_not,
                           const struct reason *reason)
{
    int count = reason->nodes.n;
    bool has_count = why_not->node_count != NONE;
    char *text = NULL;
    json_t *object;

    if (reason_is_of_nodes(reason))
        text = xasprintf("%d node%s %s", count, text_plural(count), reason->text);
    else if (has_count)
        text =
            xasprintf("%d node%s could take a part. %s", count, text_plural(count), reason->text);
    object = xcheck(json_pack("{ss si so ss ss ss*}", "cause", reason_cause_name(reason), "nodes",
                              count, "nodelist", jsonout_nodelist(snap, &reason->nodes), "text",
                              text_or(text, reason->text), "partition", why_not->partition,
                              "component", why_not->label));
    free(text);
    return object;
}

static json_t *reasons_json(const struct fit_report *report)
{
    const struct why_nots *why_nots = &report->fit->why_nots;
    json_t *array = json_array();

    for (int i = 0; i < why_nots->n; i++) {
        for (int r = 0; r < why_nots->v[i].reasons.n; r++)
            json_array_append_new(
                array, reason_json(report->snap, &why_nots->v[i], &why_nots->v[i].reasons.v[r]));
    }
    return array;
}

static json_t *smaller_json(const struct smaller_requests *smaller)
{
    json_t *array = json_array();

    for (int i = 0; i < smaller->n; i++)
        json_array_append_new(array, xcheck(json_pack("{ss ss}", "change", smaller->v[i].change,
                                                      "request", smaller->v[i].options)));
    return array;
}

static void put_times(struct jsonout *out, const struct fit_report *report)
{
    const struct job *job = report->request->waiting;
    int64_t delay_s = report->fit->latest_start_s;
    struct moment latest =
        delay_s == NONE ? MOMENT_UNKNOWN : moment_plus(report->snap->cluster.time, delay_s);

    jsonout_put(out, "latest_start", jsonout_moment(latest));
    jsonout_put(out, "latest_start_in_seconds",
                delay_s == NONE ? json_null() : json_integer(delay_s));
    jsonout_put(out, "expected_start", jsonout_moment(job ? job->expected_start : MOMENT_UNKNOWN));
}

void fit_write_json(FILE *stream, const struct fit_report *report)
{
    const struct fit *fit = report->fit;
    const struct job *job = report->request->waiting;
    char *request = job_request_text(report->request, report->snap);
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_put(&out, "fits", json_string(fit_verdict_name(fit->verdict)));
    jsonout_put(&out, "job", jsonout_text(job ? job->label : NULL));
    jsonout_put(&out, "request", json_string(request));
    jsonout_put(&out, "holds", jsonout_names(notes_lines(&fit->blockers)));
    fit_options_write_json(&out, report);
    jsonout_put(&out, "reasons", reasons_json(report));
    jsonout_put(&out, "smaller", smaller_json(&fit->smaller));
    put_times(&out, report);
    jsonout_put(&out, "caveats", jsonout_names(notes_lines(&fit->caveats)));
    jsonout_end(&out);
    free(request);
}
