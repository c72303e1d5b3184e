/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parts that the texts for room and for a start share. */
#include "write/text/fit/fit.h"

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

void fit_write_request(FILE *stream, const struct fit_report *report)
{
    const struct job *job = report->request->waiting;
    char *text = job_request_text(report->request, report->snap);

    if (job)
        fprintf(stream, "Job %s asks for: %s\n", job_label_of_whole(job), text);
    else
        fprintf(stream, "A job of: %s\n", text);
    free(text);
}

void fit_write_remarks(FILE *stream, const struct fit_report *report)
{
    if (report->request->remarks)
        paragraph_write_notes(stream, "", report->request->remarks);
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

void fit_write_why_not(FILE *stream, const struct snapshot *snap, const struct why_not *why_not)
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

/* These lines are for pasting, so they are never wrapped. */
void fit_write_smaller(FILE *stream, const char *heading, const struct smaller_requests *smaller)
{
    int width = 0;

    if (smaller->n > 0)
        fprintf(stream, "\n%s\n", heading);
    for (int i = 0; i < smaller->n; i++)
        width = MAX(width, (int)strlen(smaller->v[i].change));
    for (int i = 0; i < smaller->n; i++) {
        const char *change = smaller->v[i].change;

        fprintf(stream, "  %s:%*s %s\n", change, width - (int)strlen(change), "",
                smaller->v[i].options);
    }
}

void fit_format_delay(struct strbuf *text, int64_t delay_s)
{
    delay_s = roundup(delay_s, MINUTE_S);
    if (delay_s >= INT64_C(2) * DAY_S)
        strbuf_printf(text, " (in %" PRId64 " days)", (delay_s + DAY_S / 2) / DAY_S);
    else if (delay_s >= HOUR_S)
        strbuf_printf(text, " (in %" PRId64 " h %" PRId64 " min)", delay_s / HOUR_S,
                      delay_s % HOUR_S / MINUTE_S);
    else if (delay_s > 0)
        strbuf_printf(text, " (in %" PRId64 " min)", delay_s / MINUTE_S);
}
