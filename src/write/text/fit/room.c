/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The text for whether a job has room: fit --room. */
#include "write/text/fit/fit.h"

#include "util/timestamp.h"
#include "write/text/table/terminal.h"

static const char *verdict_in_words(const struct room *room)
{
    switch (room->verdict) {
    case VERDICT_NOW:
        return "It fits now.";
    case VERDICT_LATER:
        return "It fits later: there is no room for it now.";
    case VERDICT_NEVER:
        return "It never fits, not even on the idle cluster.";
    default:
        return "Whether it fits is unknown; see the last lines.";
    }
}

/* "2026-03-11 04:20:00 (in 13 h 50 min)" */
static void add_time(struct strbuf *text, struct moment time, struct moment now)
{
    timestamp_format(text, time.local);
    if (moment_is_known(now))
        fit_format_delay(text, moment_minus(time, now));
}

static void write_when(FILE *stream, const struct fit_report *report)
{
    const struct job *job = report->request->waiting;
    struct moment now = report->snap->cluster.time;
    struct strbuf time = { 0 };

    fputs("\nWhen\n", stream);
    if (report->room->latest_start_s != NONE) {
        add_time(&time, moment_plus(now, report->room->latest_start_s), now);
        paragraph_write(stream, "  ",
                        "There is room by %s at the latest, if running jobs end at their limits "
                        "and no other job takes it.",
                        time.data);
    } else if (moment_is_known(now)) {
        paragraph_write(
            stream, "  ",
            "Time limits do not tell. The job needs what is out of service, or held by jobs "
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

static void write_why_not(FILE *stream, const struct fit_report *report)
{
    const struct room *room = report->room;

    fputs(room->verdict == VERDICT_UNKNOWN ? "\nWhy it may not\n" : "\nWhy not\n", stream);
    for (int i = 0; i < room->why_nots.n; i++)
        fit_write_why_not(stream, report->snap, &room->why_nots.v[i]);
    if (room->verdict != VERDICT_NEVER)
        write_when(stream, report);
    fit_write_smaller(stream, "What would fit now", &room->smaller);
}

void fit_write_room(FILE *stream, const struct fit_report *report)
{
    const struct room *room = report->room;

    fit_write_request(stream, report);
    fit_write_remarks(stream, report);
    paragraph_write_notes(stream, "", &room->holds);
    fprintf(stream, "%s\n", verdict_in_words(room));
    if (room->options.n > 0)
        fit_options_write_text(stream, report, &room->options);
    else
        write_why_not(stream, report);
    if (notes_lines(&room->caveats)->n > 0)
        fputc('\n', stream);
    paragraph_write_notes(stream, "", &room->caveats);
}
