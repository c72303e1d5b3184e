/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The message of the day: the cluster in three lines, and the legend of the picture. */
#include "write/lml/document.h"

#include <inttypes.h>

#include "util/timestamp.h"

#define LEGEND                                                                                     \
    "Click a title to zoom in, and a core for its job or its node. GPUs have a black frame.\n"     \
    "White: free. Light grey: in use by a job that you may not see.\n"                             \
    "Dark green: stranded, for want of a CPU or memory. Slate: not for jobs now. "                 \
    "Dark purple: unknown.\n"                                                                      \
    "Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. "                   \
    "Black: powered down."

static void add_title(struct strbuf *out, const struct document *doc)
{
    /* PTP decodes the entities of the message a second time. */
    for (const char *at = snapshot_title(doc->snap); *at; at++) {
        strbuf_putc(out, *at);
        if (*at == '&')
            strbuf_puts(out, "amp;");
    }
    if (moment_is_known(doc->snap->cluster.time)) {
        strbuf_puts(out, " at ");
        timestamp_format(out, doc->snap->cluster.time.local);
    }
    if (doc->view->is_from_cache)
        strbuf_printf(out, ", from a cache that is %" PRId64 " s old", doc->view->cache_age_s);
    strbuf_putc(out, '\n');
}

static void add_free(struct strbuf *out, const struct amounts *amounts, const char *units)
{
    strbuf_printf(out, "%" PRId64 " of %" PRId64 " %s", amounts->free, amounts->total, units);
    if (amounts->unknown > 0)
        strbuf_printf(out, " (and %" PRId64 " unknown)", amounts->unknown);
}

static void add_free_line(struct strbuf *out, const struct spares *spares)
{
    strbuf_puts(out, "Free: ");
    add_free(out, &spares->cpus, "CPUs");
    if (spares->gpus.total > 0) {
        strbuf_puts(out, ", ");
        add_free(out, &spares->gpus, "GPUs");
    }
    strbuf_puts(out, ".\n");
}

static void add_jobs_line(struct strbuf *out, const struct document *doc)
{
    const struct snapshot *snap = doc->snap;
    bool are_private = snap->cluster.private_data & PRIVATE_JOBS;
    bool are_all =
        snapshot_lists(snap, KIND_JOB) && (!are_private || snap->cluster.all_jobs_are_shown == 1);
    int all[JOB_ENDED + 1] = { 0 }, own[JOB_ENDED + 1] = { 0 }; /* by phase */

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        all[job->state.phase]++;
        own[job->state.phase] += view_is_callers(doc->view, job);
    }
    strbuf_printf(out, "%s: %d running, %d waiting.", are_all ? "Jobs" : "Jobs that you can see",
                  all[JOB_ACTIVE], all[JOB_WAITING]);
    if (own[JOB_ACTIVE] + own[JOB_WAITING] > 0)
        strbuf_printf(out, " Yours: %d running, %d waiting.", own[JOB_ACTIVE], own[JOB_WAITING]);
    strbuf_putc(out, '\n');
}

const char *motd_format(struct document *doc)
{
    struct strbuf *out = &doc->value;

    strbuf_truncate(out, 0);
    add_title(out, doc);
    if (doc->purpose == LML_ANSWER) { /* in a snapshot, a new job changes no line of the cluster */
        add_free_line(out, &doc->spares);
        add_jobs_line(out, doc);
    }
    strbuf_puts(out, "\n" LEGEND);
    if (doc->view->site_scheme)
        strbuf_puts(out, " Beige: no such node.");
    return out->data;
}
