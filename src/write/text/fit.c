/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/fit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/timestamp.h"
#include "write/text/table/terminal.h"

enum {
    COUNT_WIDTH = 7,
    MAX_NODELIST_LEN = 40, /* under "Why not"; the JSON has the longer lists too */
};

static void write_notes(FILE *stream, const struct notes *notes)
{
    const struct names *lines = notes_lines(notes);

    for (int i = 0; i < lines->n; i++)
        paragraph_write(stream, "", "%s", lines->v[i]);
}

static void write_request(FILE *stream, const struct fit_report *report)
{
    const struct job *job = report->request->waiting;
    char *text = job_request_text(report->request, report->snap);

    if (job)
        fprintf(stream, "Job %s asks for: %s\n", text_or(job->het_id, job->label), text);
    else
        fprintf(stream, "A job of: %s\n", text);
    free(text);
}

static const char *verdict_in_words(const struct fit *fit)
{
    switch (fit->verdict) {
    case FITS_NOW:
        return "It fits now.";
    case FITS_LATER:
        return "It fits later: there is no room for it now.";
    case FITS_NEVER:
        return "It never fits, not even on the idle cluster.";
    default:
        return "Whether it fits is unknown; see the last lines.";
    }
}

static void write_nodes_ruled_out(FILE *stream, const struct snapshot *snap,
                                  const struct reason *reason)
{
    struct strbuf nodes = { 0 };
    char lead[32];

    snapshot_format(snap, KIND_NODE, &reason->nodes, &nodes);
    snprintf(lead, sizeof lead, "%*d ", COUNT_WIDTH, -reason->nodes.n);
    if (nodes.len <= MAX_NODELIST_LEN)
        paragraph_write(stream, lead, "%s: %s", reason->text, strbuf_str(&nodes));
    else
        paragraph_write(stream, lead, "%s", reason->text);
    strbuf_release(&nodes);
}

static void write_reasons(FILE *stream, const struct snapshot *snap, const struct why_not *why_not)
{
    char lead[32];

    if (why_not->node_count == NONE) {
        paragraph_write(stream, "  ", "%s", why_not->reasons.v[0].text);
        return;
    }
    fprintf(stream, "%*d node%s in partition %s%s%s\n", COUNT_WIDTH, why_not->node_count,
            text_plural(why_not->node_count), why_not->partition, why_not->label ? ", for " : "",
            text_or(why_not->label, ""));
    snprintf(lead, sizeof lead, "%*d ", COUNT_WIDTH, why_not->left_count);
    for (int i = 0; i < why_not->reasons.n; i++) {
        const struct reason *reason = &why_not->reasons.v[i];

        if (reason_is_of_nodes(reason))
            write_nodes_ruled_out(stream, snap, reason);
        else
            paragraph_write(stream, lead, "left. %s", reason->text);
    }
}

/* "2026-03-11 04:20:00 (in 13 h 50 min)" */
static void add_time(struct strbuf *text, struct moment time, struct moment now)
{
    int64_t delay_s = moment_is_known(now) ? roundup(moment_minus(time, now), MINUTE_S) : 0;

    timestamp_format(text, time.local);
    if (delay_s >= INT64_C(2) * DAY_S)
        strbuf_printf(text, " (in %" PRId64 " days)", (delay_s + DAY_S / 2) / DAY_S);
    else if (delay_s >= HOUR_S)
        strbuf_printf(text, " (in %" PRId64 " h %" PRId64 " min)", delay_s / HOUR_S,
                      delay_s % HOUR_S / MINUTE_S);
    else if (delay_s > 0)
        strbuf_printf(text, " (in %" PRId64 " min)", delay_s / MINUTE_S);
}

static void write_when(FILE *stream, const struct fit_report *report)
{
    const struct job *job = report->request->waiting;
    struct moment now = report->snap->cluster.time;
    struct strbuf time = { 0 };

    fputs("\nWhen\n", stream);
    if (report->fit->latest_start_s != NONE) {
        add_time(&time, moment_plus(now, report->fit->latest_start_s), now);
        paragraph_write(stream, "  ",
                        "There is room by %s at the latest, if running jobs end at their limits "
                        "and no other job takes it.",
                        time.data);
    } else if (moment_is_known(now)) {
        paragraph_write(stream, "  ",
                        "Time limits do not tell. It needs what is out of service, or held by jobs "
                        "with no known end.");
    } else {
        paragraph_write(stream, "  ", "The input does not say when it was saved.");
    }
    if (job && moment_is_known(job->expected_start)) {
        strbuf_truncate(&time, 0);
        add_time(&time, job->expected_start, now);
        paragraph_write(stream, "  ", "Slurm expects to start it at %s.", time.data);
    }
    strbuf_release(&time);
}

/* These lines are for pasting, so they are never wrapped. */
static void write_smaller(FILE *stream, const struct smaller_requests *smaller)
{
    int width = 0;

    if (smaller->n > 0)
        fputs("\nWhat would fit now\n", stream);
    for (int i = 0; i < smaller->n; i++)
        width = MAX(width, (int)strlen(smaller->v[i].change));
    for (int i = 0; i < smaller->n; i++) {
        const char *change = smaller->v[i].change;

        fprintf(stream, "  %s:%*s %s\n", change, width - (int)strlen(change), "",
                smaller->v[i].options);
    }
}

static void write_why_not(FILE *stream, const struct fit_report *report)
{
    const struct fit *fit = report->fit;

    fputs(fit->verdict == FITS_UNKNOWN ? "\nWhy it may not\n" : "\nWhy not\n", stream);
    for (int i = 0; i < fit->why_nots.n; i++)
        write_reasons(stream, report->snap, &fit->why_nots.v[i]);
    if (fit->verdict != FITS_NEVER)
        write_when(stream, report);
    write_smaller(stream, &fit->smaller);
}

void fit_write_text(FILE *stream, const struct fit_report *report)
{
    const struct fit *fit = report->fit;

    write_request(stream, report);
    write_notes(stream, &fit->blockers);
    fprintf(stream, "%s\n", verdict_in_words(fit));
    if (fit->options.n > 0) {
        fputs("\nWhere, best first (for sbatch -w)\n", stream);
        fit_options_write_text(stream, report);
    } else {
        write_why_not(stream, report);
    }
    if (notes_lines(&fit->caveats)->n > 0)
        fputc('\n', stream);
    write_notes(stream, &fit->caveats);
}
