/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the user leaves out of a comparison. */
#include "analyse/diff/comparison.h"

#include <fnmatch.h>

#include "model/fields.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- --ignore */

static bool is_date(enum kind kind, const char *key)
{
    const struct field *field = field_find(kind, key);

    return field && field->type == FIELD_TIME;
}

/* Whether a key of another kind of record only tells what jobs hold, or have used. */
static bool follows_from_jobs(enum kind kind, const char *key)
{
    static const struct {
        enum kind kind;
        const char *pattern;
    } keys[] = {
        { KIND_CLUSTER, "next_job_id" }, { KIND_NODE, "hidden_*" },
        { KIND_NODE, "unknown_use" },    { KIND_NODE, "owner" },
        { KIND_NODE, "mcs_label" },      { KIND_LICENSE, "used" },
        { KIND_ASSOCIATION, "used_*" },  { KIND_QOS_LIMITS, "used_*" },
    };

    for (int i = 0; key && i < ARRAY_LEN(keys); i++) {
        if (keys[i].kind == kind && fnmatch(keys[i].pattern, key, 0) == 0)
            return true;
    }
    return record_types[kind].drifts;
}

static bool covers(const char *ignored, enum kind kind, const char *key)
{
    const char *after_kind = text_after(ignored, record_types[kind].noun);

    if (text_equal(ignored, record_types[kind].plural))
        return true;
    if (text_equal(ignored, record_types[KIND_JOB].plural))
        return follows_from_jobs(kind, key);
    if (!key)
        return false;
    if (text_equal(ignored, "times"))
        return is_date(kind, key);
    if (after_kind && text_equal(text_after(after_kind, "."), key))
        return true;
    /* Jobs have a key "nodes" too, but that word alone means the kind. */
    return text_equal(ignored, key) && !text_equal(key, record_types[KIND_NODE].plural);
}

static bool covers_anything(const char *ignored)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        FOR_EACH_FIELD (field, kind) {
            if (covers(ignored, kind, field->key))
                return true;
        }
    }
    if (covers(ignored, KIND_NODE, KEY_SWITCH) || covers(ignored, KIND_NODE, KEY_CABLING))
        return true;
    return covers(ignored, KIND_SWITCH, KEY_PARENT) ||
           covers(ignored, KIND_PHYSICAL_SWITCH, KEY_CABLES);
}

int diff_check_options(const struct diff_options *options, struct error *err)
{
    const struct names *ignored = &options->ignored;

    for (int i = 0; i < ignored->n; i++) {
        if (!covers_anything(ignored->v[i]))
            return error_set(err,
                             "--ignore: unknown key \"%s\"; try one that diff prints, such as "
                             "reason or node.state, a kind, such as jobs, or times",
                             ignored->v[i]);
    }
    return 0;
}

bool diff_ignores(const struct names *ignored, enum kind kind, const char *key)
{
    for (int i = 0; i < ignored->n; i++) {
        if (covers(ignored->v[i], kind, key))
            return true;
    }
    return false;
}

/* --- -w and -j */

bool diff_filter_is_set(const struct diff_filter *filter)
{
    return filter->hosts.strings.n + filter->job_ids.strings.n > 0;
}

static bool has_any_host(const struct diff_filter *filter, const char *list)
{
    struct hostlist_walk walk;
    const char *host;

    hostlist_begin(&walk, list);
    do
        host = hostlist_next(&walk);
    while (host && strtab_find(&filter->hosts, host) < 0);
    return host != NULL;
}

static bool has_job(const struct diff_filter *filter, const struct job *job)
{
    const struct names *ids = &filter->job_ids.strings;
    bool is_named = ids->n == 0;

    for (int i = 0; i < ids->n && !is_named; i++)
        is_named = job_answers_to(job, ids->v[i]);
    return is_named && (filter->hosts.strings.n == 0 || has_any_host(filter, job->nodelist));
}

bool diff_filter_has_record(const struct diff_filter *filter, enum kind kind, const void *record)
{
    if (!diff_filter_is_set(filter))
        return true;
    if (kind == KIND_JOB)
        return has_job(filter, record);
    if (filter->job_ids.strings.n > 0)
        return false;
    if (kind == KIND_RESERVATION)
        return has_any_host(filter, ((const struct reservation *)record)->nodelist);
    return kind == KIND_NODE && strtab_find(&filter->hosts, record_key(record)) >= 0;
}

bool diff_filter_has_cable(const struct diff_filter *filter, const struct cable *cable)
{
    if (!diff_filter_is_set(filter))
        return true;
    if (filter->job_ids.strings.n > 0)
        return false;
    for (int i = 0; i < 2; i++) {
        const struct cable_end *end = &cable->ends[i];

        if (!cable_end_is_switch(end) && end->name && strtab_find(&filter->hosts, end->name) >= 0)
            return true;
    }
    return false;
}

void diff_filter_note_seen(const struct diff_filter *filter, const struct snapshot *snap,
                           struct diff_filter *seen)
{
    const struct names *hosts = &filter->hosts.strings, *ids = &filter->job_ids.strings;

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

int diff_filter_check_seen(const struct diff_filter *filter, const struct diff_filter *seen,
                           struct error *err)
{
    if (check_seen(&filter->hosts, &seen->hosts, "host", err) < 0)
        return -1;
    return check_seen(&filter->job_ids, &seen->job_ids, "job", err);
}

void diff_filter_release(struct diff_filter *filter)
{
    strtab_release(&filter->hosts);
    strtab_release(&filter->job_ids);
}
