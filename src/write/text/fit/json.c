/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/fit/fit.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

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
    const struct why_nots *why_nots = &report->room->why_nots;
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

static void put_time(struct jsonout *out, const struct snapshot *snap, const char *key,
                     const char *key_of_seconds, int64_t delay_s)
{
    struct moment time =
        delay_s == NONE ? MOMENT_UNKNOWN : moment_plus(snap->cluster.time, delay_s);

    jsonout_put(out, key, jsonout_moment(time));
    jsonout_put(out, key_of_seconds, jsonout_number(delay_s));
}

static json_t *blocker_json(const struct snapshot *snap, const struct blocker *blocker)
{
    const struct limit_figures *figures = &blocker->figures;
    json_t *object = xcheck(
        json_pack("{ss ss}", "kind", wait_cause_name(blocker->cause), "text", blocker->text));

    if (figures->name)
        json_object_update_new(
            object,
            xcheck(json_pack("{ss ss? sI sI sI}", "name", figures->name, "tres", figures->tres,
                             "limit", (json_int_t)figures->limit, "used", (json_int_t)figures->used,
                             "asked", (json_int_t)figures->asked)));
    json_object_set_new(object, "jobs", jsonout_jobs(snap, &blocker->jobs));
    return object;
}

static void put_start(struct jsonout *out, const struct snapshot *snap, const struct start *start)
{
    const struct forecast *forecast = &start->forecast;
    const struct findings *findings = &forecast->findings;

    jsonout_put(out, "starts", json_string(verdict_name(forecast->verdict)));
    put_time(out, snap, "start_time", "start_in_seconds", forecast->start_s);
    jsonout_put(out, "preempts", json_boolean(forecast->preempts));
    jsonout_open_array(out, "blockers");
    for (int i = 0; i < findings->blockers.n; i++)
        jsonout_put(out, NULL, blocker_json(snap, &findings->blockers.v[i]));
    jsonout_close_array(out);
    jsonout_put(out, "unknowns", jsonout_names(notes_lines(&findings->unknowns)));
    jsonout_put(out, "partition",
                jsonout_text(forecast->verdict == VERDICT_NEVER ? NULL : start->partition));
    jsonout_put(out, "user", jsonout_text(start->user));
    jsonout_put(out, "account", jsonout_text(start->account));
    jsonout_put(out, "qos", jsonout_text(start->qos));
}

static bool never_starts(const struct fit_report *report)
{
    return report->start && report->start->forecast.verdict == VERDICT_NEVER;
}

/* Where the job can start now, the places that the queue has planned are left out. */
static const struct fit_options *options_of(const struct fit_report *report)
{
    const struct start *start = report->start;

    if (start && (start->forecast.options.n > 0 || never_starts(report)))
        return &start->forecast.options;
    return &report->room->options;
}

static json_t *caveats_json(const struct fit_report *report)
{
    struct notes caveats = { 0 };
    json_t *array;

    if (report->request->remarks)
        notes_add_all(&caveats, "", report->request->remarks);
    if (report->room)
        notes_add_all(&caveats, "", &report->room->caveats);
    if (report->start) {
        notes_add_all(&caveats, "", &report->start->forecast.findings.unknowns);
        notes_add_all(&caveats, "", &report->start->forecast.findings.caveats);
    }
    array = jsonout_names(notes_lines(&caveats));
    notes_release(&caveats);
    return array;
}

static json_t *place_json(const struct place_in_line *place)
{
    return xcheck(json_pack("{ss si si ss? so}", "partition", place->partition, "position",
                            place->position, "length", place->length, "factor", place->factor,
                            "points", jsonout_number(place->lead)));
}

static void put_room(struct jsonout *out, const struct fit_report *report)
{
    const struct room *room = report->room;

    jsonout_put(out, "holds", jsonout_names(notes_lines(&room->holds)));
    fit_options_write_json(out, report, options_of(report));
    jsonout_put(out, "reasons", reasons_json(report));
    jsonout_put(out, "smaller",
                smaller_json(report->start ? &report->start->smaller : &room->smaller));
    put_time(out, report->snap, "latest_start", "latest_start_in_seconds",
             never_starts(report) ? NONE : room->latest_start_s);
}

static void put_report(struct jsonout *out, const struct fit_report *report)
{
    const struct job *job = report->request->waiting;
    char *request = job_request_text(report->request, report->snap);

    if (report->start)
        put_start(out, report->snap, report->start);
    if (report->start && report->start->outlooks.n > 0)
        jsonout_put(out, "partitions", fit_partitions_json(report));
    if (report->place.position > 0)
        jsonout_put(out, "in_line", place_json(&report->place));
    jsonout_put(out, "fits",
                json_string(verdict_name(report->room ? report->room->verdict : VERDICT_UNKNOWN)));
    jsonout_put(out, "job", jsonout_text(job ? job->label : NULL));
    jsonout_put(out, "request", json_string(request));
    if (report->room)
        put_room(out, report);
    jsonout_put(out, "expected_start", jsonout_moment(job ? job->expected_start : MOMENT_UNKNOWN));
    jsonout_put(out, "caveats", caveats_json(report));
    free(request);
}

void fit_write_json(FILE *stream, const struct fit_report *report)
{
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    put_report(&out, report);
    jsonout_end(&out);
}

void fit_write_list_json(FILE *stream, const struct snapshot *snap, const struct job_list *list)
{
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "jobs");
    for (int i = 0; i < list->jobs.n; i++) {
        const struct listed_job *listed = &list->jobs.v[i];

        jsonout_open_object(&out, NULL, json_object());
        put_report(&out, &(struct fit_report){ snap, &listed->request,
                                               listed->has_room ? &listed->room : NULL,
                                               .start = &listed->start });
        jsonout_close_object(&out);
    }
    jsonout_close_array(&out);
    jsonout_end(&out);
}
