/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/findings.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_NAMED_JOBS = 3
};

struct blocker *findings_block(struct findings *findings, enum wait_cause cause, int64_t lifts_s,
                               const char *format, ...)
{
    struct error line;
    va_list args;

    va_start(args, format);
    error_vformat(&line, format, args);
    va_end(args);
    vec_push(&findings->blockers,
             (struct blocker){ .cause = cause, .text = xstrdup(line.text), .lifts_s = lifts_s });
    return &findings->blockers.v[findings->blockers.n - 1];
}

void findings_name_jobs(struct strbuf *out, const struct snapshot *snap, const struct ints *jobs)
{
    int named_count = MIN(jobs->n, MAX_NAMED_JOBS);

    for (int i = 0; i < named_count; i++) {
        if (i > 0)
            strbuf_puts(out, i == jobs->n - 1 ? " and " : ", ");
        strbuf_puts(out, snap->jobs.v[jobs->v[i]].label);
    }
    if (named_count < jobs->n)
        strbuf_printf(out, " and %d more", jobs->n - named_count);
}

void blocker_tell_when(struct blocker *blocker, const struct snapshot *snap, const char *of_one,
                       const char *of_several)
{
    struct strbuf text = { 0 };

    if (blocker->jobs.n == 0 || blocker->lifts_s == NONE || !moment_is_known(snap->cluster.time))
        return;
    strbuf_printf(&text, "%s Job%s ", blocker->text, text_plural(blocker->jobs.n));
    findings_name_jobs(&text, snap, &blocker->jobs);
    strbuf_printf(&text, " %s at ", blocker->jobs.n == 1 ? of_one : of_several);
    timeline_format_time(&text, snap, blocker->lifts_s);
    strbuf_putc(&text, '.');
    free(blocker->text);
    blocker->text = strbuf_detach(&text);
}

static bool has_text(const struct findings *findings, const char *text)
{
    for (int i = 0; i < findings->blockers.n; i++) {
        if (text_equal(findings->blockers.v[i].text, text))
            return true;
    }
    return false;
}

void findings_add_all(struct findings *findings, const struct findings *from)
{
    for (int i = 0; i < from->blockers.n; i++) {
        const struct blocker *original = &from->blockers.v[i];
        struct blocker *copy;

        if (has_text(findings, original->text))
            continue;
        copy = findings_block(findings, original->cause, original->lifts_s, "%s", original->text);
        copy->figures = original->figures;
        ints_copy(&copy->jobs, &original->jobs);
    }
    notes_add_all(&findings->unknowns, "", &from->unknowns);
    notes_add_all(&findings->caveats, "", &from->caveats);
    findings->may_be_refused |= from->may_be_refused;
}

int64_t findings_lift_s(const struct findings *findings)
{
    int64_t latest_s = 0;
    bool is_open = false;

    for (int i = 0; i < findings->blockers.n; i++) {
        latest_s = MAX(latest_s, findings->blockers.v[i].lifts_s);
        is_open |= findings->blockers.v[i].lifts_s == NONE;
    }
    return is_open && latest_s != NEVER_LIFTS ? NONE : latest_s;
}

bool findings_have(const struct findings *findings, enum wait_cause cause)
{
    for (int i = 0; i < findings->blockers.n; i++) {
        if (findings->blockers.v[i].cause == cause)
            return true;
    }
    return false;
}

bool findings_hold_job_back(const struct findings *findings)
{
    return findings_have(findings, WAIT_HOLD) || findings_have(findings, WAIT_DEPENDENCY) ||
           findings_have(findings, WAIT_LIMIT);
}

void findings_release(struct findings *findings)
{
    for (int i = 0; i < findings->blockers.n; i++) {
        free(findings->blockers.v[i].text);
        free(findings->blockers.v[i].jobs.v);
    }
    free(findings->blockers.v);
    notes_release(&findings->unknowns);
    notes_release(&findings->caveats);
    *findings = (struct findings){ 0 };
}
