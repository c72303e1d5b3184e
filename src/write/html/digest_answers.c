/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What fit says of waiting jobs, in fit's own words. The place in line is left out: on a long
 * queue, finding the places would cost several times as much as the rest of the page. */
#include "write/html/digest.h"

#include <stdlib.h>

#include "analyse/fit/front.h"
#include "analyse/fit/one_line.h"
#include "util/xalloc.h"
#include "write/html/sheet.h"
#include "write/lml/oid.h"
#include "write/text/fit/fit.h"

/* The search for what would start now costs several times as much as the verdict. So that search is
 * made only for the first jobs, and leaves most of the budget to verdicts. */
enum {
    BUDGET = 20000000, /* in steps */
    BUDGET_WITH_ADVICE = BUDGET / 2,
    MAX_ANSWERS = 1000 /* on a small cluster, the text would otherwise outgrow the page */
};

/* A line of the sheet of answers. The part is one of fit_start_parts, with a line of its text; or
 * one of these:
 *
 *   waits_for   the text has the ids of jobs, with commas
 *   ruled_out   the text says why these nodes are ruled out
 *   left        the text says why these nodes are not enough
 *   place       the job would start on these nodes
 *   no_advice   there has been no search for what would start now */
struct entry {
    const struct job *job;
    const char *part, *text;
    const struct ints *nodes; /* may be NULL */
};

struct answer {
    struct sheet *sheet;
    const struct snapshot *snap;
    const struct selection *selection;
    struct entry entry; /* the line that is being added */
};

static void format_job(struct strbuf *out, const void *subject)
{
    const struct answer *answer = subject;

    oid_format_job(out, answer->entry.job);
}

static void format_part(struct strbuf *out, const void *subject)
{
    const struct answer *answer = subject;

    strbuf_puts(out, answer->entry.part);
}

static void format_text(struct strbuf *out, const void *subject)
{
    const struct answer *answer = subject;

    strbuf_puts(out, answer->entry.text);
}

static void format_nodes(struct strbuf *out, const void *subject)
{
    const struct answer *answer = subject;

    if (answer->entry.nodes)
        snapshot_format(answer->snap, KIND_NODE, answer->entry.nodes, out);
}

static const struct fact answer_facts[] = {
    { "job", .format = format_job },
    { "part", .format = format_part },
    { "text", .format = format_text },
    { "nodelist", .format = format_nodes },
    { 0 },
};

static void add_entry(struct answer *answer, const char *part, const char *text,
                      const struct ints *nodes)
{
    answer->entry = (struct entry){ answer->entry.job, part, text, nodes };
    sheet_add(answer->sheet, NULL, answer, NULL);
}

static void add_text(struct answer *answer, const struct fit_report *report)
{
    for (const struct fit_part *part = fit_start_parts; part->name; part++) {
        char *text = NULL, *rest;
        size_t size;
        FILE *stream = xcheck(open_memstream(&text, &size));

        part->write(stream, report);
        fclose(stream);
        xcheck(text);
        for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
            add_entry(answer, part->name, line, NULL);
        free(text);
    }
}

/* The caller frees the vector. */
static struct ints awaited_jobs(const struct findings *findings)
{
    struct ints jobs = { 0 };

    for (int i = 0; i < findings->blockers.n; i++)
        ints_append(&jobs, &findings->blockers.v[i].jobs);
    ints_sort_unique(&jobs);
    return jobs;
}

static void add_awaited_jobs(struct answer *answer, const struct ints *jobs)
{
    struct strbuf ids = { 0 };

    for (int i = 0; i < jobs->n; i++) {
        strbuf_separate(&ids, ",");
        oid_format_job(&ids, &answer->snap->jobs.v[jobs->v[i]]);
    }
    add_entry(answer, "waits_for", strbuf_str(&ids), NULL);
    strbuf_release(&ids);
}

static void add_nodes(struct answer *answer, const struct forecast *forecast)
{
    for (int i = 0; i < forecast->why_nots.n; i++) {
        const struct why_not *why_not = &forecast->why_nots.v[i];

        for (int r = 0; r < why_not->reasons.n; r++) {
            const struct reason *reason = &why_not->reasons.v[r];

            add_entry(answer, reason_is_of_nodes(reason) ? "ruled_out" : "left", reason->text,
                      &reason->nodes);
        }
    }
    if (forecast->options.n > 0 && !forecast->has_doubtful_options)
        add_entry(answer, "place", "", &forecast->options.v[0].placement.nodes);
}

/* Under PrivateData, a page of some jobs may be meant for readers who must not see the others. */
static bool tells_of_private_job(const struct answer *answer, const struct ints *jobs)
{
    const struct cluster *cluster = &answer->snap->cluster;

    if (!(cluster->private_data & PRIVATE_JOBS) && !cluster->is_presumed_private)
        return false;
    for (int i = 0; i < jobs->n; i++) {
        if (!answer->selection->has_job[jobs->v[i]])
            return true;
    }
    return false;
}

/* Returns the job's one line, for the caller to free; NULL if the answer is withheld. */
static char *add_answer(struct answer *answer, const struct forecaster *forecaster,
                        const struct job *job)
{
    struct job_request request = { 0 };
    struct start start = { 0 };
    struct strbuf line = { 0 };
    bool is_judged = one_line_judge(&line, forecaster, job, &request, &start);
    struct ints awaited = awaited_jobs(&start.forecast.findings);

    answer->entry.job = job;
    if (tells_of_private_job(answer, &awaited)) {
        strbuf_release(&line);
    } else if (is_judged) {
        add_text(answer, &(struct fit_report){ answer->snap, &request, .start = &start });
        add_awaited_jobs(answer, &awaited);
        add_nodes(answer, &start.forecast);
        if (forecaster->skips_advice && start.forecast.verdict != VERDICT_NOW)
            add_entry(answer, "no_advice", "", NULL);
    }
    free(awaited.v);
    start_release(&start);
    job_request_release(&request);
    return line.data;
}

char **digest_add_answers(xmlNode *digest, const struct snapshot *snap,
                          const struct selection *selection)
{
    struct answer answer = { .sheet = sheet_create(snap, KIND_JOB, answer_facts),
                             .snap = snap,
                             .selection = selection };
    struct front front = front_create(snap, selection->has_job);
    char **lines = xcalloc((size_t)snap->jobs.n, sizeof *lines);

    for (int i = 0; i < MAX_ANSWERS; i++) {
        const struct job *job = front_next(&front, BUDGET_WITH_ADVICE);

        front.forecaster.skips_advice = !job;
        if (!job)
            job = front_next(&front, BUDGET);
        if (!job)
            break;
        lines[job - snap->jobs.v] = add_answer(&answer, &front.forecaster, job);
    }
    front_release(&front);
    sheet_finish(answer.sheet, digest, "answers");
    return lines;
}
