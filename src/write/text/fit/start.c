/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The text for whether a job starts. */
#include "write/text/fit/fit.h"

#include <inttypes.h>

#include "util/text.h"
#include "write/text/table/terminal.h"

#define INDENT "  "

static void add_verdict(struct strbuf *text, const struct snapshot *snap,
                        const struct forecast *forecast)
{
    switch (forecast->verdict) {
    case VERDICT_NOW:
        strbuf_puts(text, "It starts now");
        break;
    case VERDICT_NEVER:
        strbuf_puts(text, "It never starts");
        break;
    case VERDICT_UNKNOWN:
        strbuf_puts(text, "Whether it starts is unknown");
        return;
    default:
        strbuf_puts(text, "It starts later");
        if (forecast->start_s == NONE || !moment_is_known(snap->cluster.time)) {
            strbuf_puts(text, ", at a time that cannot be told");
            return;
        }
        strbuf_puts(text, forecast->is_slurms_plan ? ": Slurm plans it for " : ": about ");
        timeline_format_time(text, snap, forecast->start_s);
        fit_format_delay(text, forecast->start_s);
    }
    if (forecast->preempts)
        strbuf_puts(text, ", by preempting other jobs");
}

static void write_verdict(FILE *stream, const struct fit_report *report)
{
    const struct start *start = report->start;
    bool names_partition =
        start->forecast.verdict == VERDICT_LATER ||
        (start->forecast.verdict == VERDICT_NOW && report->request->is_for_each_partition);
    struct strbuf verdict = { 0 };

    add_verdict(&verdict, report->snap, &start->forecast);
    if (start->partitions.strings.n > 1 && names_partition)
        strbuf_printf(&verdict, ", in partition %s", start->partition);
    paragraph_write(stream, "", "%s.", verdict.data);
    strbuf_release(&verdict);
}

static void write_blockers(FILE *stream, const struct fit_report *report)
{
    const struct forecast *forecast = &report->start->forecast;
    const struct findings *findings = &forecast->findings;

    if (forecast->verdict == VERDICT_UNKNOWN) {
        paragraph_write_notes(stream, INDENT, &findings->unknowns);
        if (findings->blockers.n > 0)
            fputs("At worst:\n", stream);
    }
    for (int i = 0; i < findings->blockers.n; i++)
        paragraph_write(stream, INDENT, "%s", findings->blockers.v[i].text);
    if (forecast->preempts)
        paragraph_write(stream, INDENT, "\"lml_slurm preempt\" shows where that costs least.");
}

static void add_factor(struct strbuf *text, const struct place_in_line *place)
{
    if (place->compared_count == 1)
        strbuf_printf(text, " Job %s is ahead by %s", place->example->label, place->factor);
    else
        strbuf_printf(text, " Of the %s%d jobs ahead, %d lead%s by %s, as job %s does",
                      place->compared_count < place->position - 1 ? "nearest " : "",
                      place->compared_count, place->leading_count,
                      place->leading_count == 1 ? "s" : "", place->factor, place->example->label);
    if (place->lead != NONE)
        strbuf_printf(text, ", with %" PRId64 " more point%s for that", place->lead,
                      text_plural(place->lead));
    strbuf_putc(text, '.');
}

static void write_place_in_line(FILE *stream, const struct fit_report *report)
{
    const struct place_in_line *place = &report->place;
    struct strbuf text = { 0 };

    if (place->position == 0)
        return;
    strbuf_printf(&text, "In line, it is number %d of %d in partition %s.", place->position,
                  place->length, place->partition);
    if (place->factor)
        add_factor(&text, place);
    paragraph_write(stream, "", "%s", text.data);
    strbuf_release(&text);
}

/* The terms that the request leaves to Slurm. */
static void write_defaults(FILE *stream, const struct fit_report *report)
{
    const struct start *start = report->start;
    const struct job *job = report->request->components.v;
    struct strbuf text = { 0 };

    if (report->request->waiting || !start->account || !start->user)
        return;
    strbuf_printf(&text, "For user %s", start->user);
    if (!job->account)
        strbuf_printf(&text, ", in account %s", start->account);
    if (!job->qos && start->qos)
        strbuf_printf(&text, ", with QOS %s", start->qos);
    paragraph_write(stream, "", "%s.", text.data);
    strbuf_release(&text);
}

static void write_request(FILE *stream, const struct fit_report *report)
{
    fputc('\n', stream);
    fit_write_request(stream, report);
    write_defaults(stream, report);
    fit_write_remarks(stream, report);
}

static void write_places(FILE *stream, const struct fit_report *report)
{
    const struct forecast *forecast = &report->start->forecast;

    if (forecast->options.n > 0 && !forecast->has_doubtful_options)
        fit_options_write_text(stream, report, &forecast->options);
}

/* A reason that is not about nodes is among the blockers already. */
static void write_why_nots(FILE *stream, const struct fit_report *report)
{
    const struct why_nots *why_nots = &report->start->forecast.why_nots;
    const char *heading = "\nWhy not\n";

    for (int i = 0; i < why_nots->n; i++) {
        if (why_nots->v[i].node_count == NONE)
            continue;
        fputs(heading, stream);
        heading = "";
        fit_write_why_not(stream, report->snap, &why_nots->v[i]);
    }
}

static void write_advice(FILE *stream, const struct fit_report *report)
{
    const struct start *start = report->start;

    fit_write_smaller(stream, start->is_smaller_certain ? "Would start now" : "May start now",
                      &start->smaller);
}

static void write_caveats(FILE *stream, const struct fit_report *report)
{
    const struct forecast *forecast = &report->start->forecast;
    const struct findings *findings = &forecast->findings;
    bool shows_unknowns =
        forecast->verdict == VERDICT_LATER && notes_lines(&findings->unknowns)->n > 0;

    if (shows_unknowns || notes_lines(&findings->caveats)->n > 0)
        fputc('\n', stream);
    if (shows_unknowns)
        paragraph_write_notes(stream, "", &findings->unknowns);
    paragraph_write_notes(stream, "", &findings->caveats);
}

const struct fit_part fit_start_parts[] = {
    { "verdict", write_verdict },    { "blockers", write_blockers },
    { "line", write_place_in_line }, { "partitions", fit_write_partitions },
    { "request", write_request },    { "places", write_places },
    { "why_not", write_why_nots },   { "advice", write_advice },
    { "caveats", write_caveats },    { 0 },
};

void fit_write_start(FILE *stream, const struct fit_report *report)
{
    for (const struct fit_part *part = fit_start_parts; part->name; part++)
        part->write(stream, report);
}
