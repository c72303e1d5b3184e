/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff/diff_focus.h"

#include "util/hostlist.h"

bool diff_focus_is_set(const struct diff_focus *focus)
{
    return focus->hosts.strings.n + focus->job_ids.strings.n > 0;
}

static bool has_any_host(const struct diff_focus *focus, const char *list)
{
    struct hostlist_walk walk;
    const char *host;

    hostlist_begin(&walk, list);
    do
        host = hostlist_next(&walk);
    while (host && strtab_find(&focus->hosts, host) < 0);
    return host != NULL;
}

static bool has_job(const struct diff_focus *focus, const struct job *job)
{
    const struct names *ids = &focus->job_ids.strings;
    bool is_named = ids->n == 0;

    for (int i = 0; i < ids->n && !is_named; i++)
        is_named = job_answers_to(job, ids->v[i]);
    return is_named && (focus->hosts.strings.n == 0 || has_any_host(focus, job->nodelist));
}

bool diff_focus_has_record(const struct diff_focus *focus, enum kind kind, const void *record)
{
    if (!diff_focus_is_set(focus))
        return true;
    if (kind == KIND_JOB)
        return has_job(focus, record);
    if (focus->job_ids.strings.n > 0)
        return false;
    if (kind == KIND_RESERVATION)
        return has_any_host(focus, ((const struct reservation *)record)->nodelist);
    return kind == KIND_NODE && strtab_find(&focus->hosts, record_key(record)) >= 0;
}

bool diff_focus_has_cable(const struct diff_focus *focus, const struct cable *cable)
{
    if (!diff_focus_is_set(focus))
        return true;
    if (focus->job_ids.strings.n > 0)
        return false;
    for (int i = 0; i < 2; i++) {
        const struct cable_end *end = &cable->ends[i];

        if (!cable_end_is_switch(end) && end->name && strtab_find(&focus->hosts, end->name) >= 0)
            return true;
    }
    return false;
}

void diff_focus_note_seen(const struct diff_focus *focus, const struct snapshot *snap,
                          struct diff_focus *seen)
{
    const struct names *hosts = &focus->hosts.strings, *ids = &focus->job_ids.strings;

    for (int i = 0; i < hosts->n; i++) {
        if (snapshot_lookup(snap, KIND_NODE, hosts->v[i]))
            strtab_add(&seen->hosts, hosts->v[i]);
    }
    for (int i = 0; i < ids->n; i++) {
        for (int job = 0; job < snap->jobs.n; job++) {
            if (job_answers_to(&snap->jobs.v[job], ids->v[i]))
                strtab_add(&seen->job_ids, ids->v[i]);
        }
    }
}

static int check_seen(const struct strtab *wanted, const struct strtab *seen, const char *noun,
                      struct error *err)
{
    for (int i = 0; i < wanted->strings.n; i++) {
        if (strtab_find(seen, wanted->strings.v[i]) < 0)
            return error_set(err, "unknown %s \"%.80s\"; no snapshot has it", noun,
                             wanted->strings.v[i]);
    }
    return 0;
}

int diff_focus_check_seen(const struct diff_focus *focus, const struct diff_focus *seen,
                          struct error *err)
{
    if (check_seen(&focus->hosts, &seen->hosts, "host", err) < 0)
        return -1;
    return check_seen(&focus->job_ids, &seen->job_ids, "job", err);
}

void diff_focus_release(struct diff_focus *focus)
{
    strtab_release(&focus->hosts);
    strtab_release(&focus->job_ids);
}
