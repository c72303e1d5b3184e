/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/licenses.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"

struct license_count {
    char name[MAX_NAME_BYTES + 1];
    int64_t count;
};

/* Read the next licence of a list such as "ansys:2,matlab@db", and step over it. Returns false at
 * the end. */
static bool next_license(const char **list, struct license_count *license)
{
    const char *item = *list ? *list + strspn(*list, ",;") : "";
    size_t name_len = strcspn(item, LICENSE_NAME_ENDS);
    const char *after_name = item + name_len;

    if (!*item)
        return false;
    snprintf(license->name, sizeof license->name, "%.*s", (int)MIN(name_len, MAX_NAME_BYTES), item);
    *list = item + strcspn(item, ",;");
    license->count = 1;
    if (*after_name && strchr(":=*", *after_name)) {
        after_name++;
        license->count = text_scan_number(&after_name);
        license->count = MIN(MAX(license->count, 0), INT32_MAX);
    }
    return true;
}

int64_t licenses_count(const char *list, const char *name)
{
    struct license_count license;
    int64_t count = 0;

    while (next_license(&list, &license)) {
        if (text_equal(license.name, name))
            count += license.count;
    }
    return count;
}

static int64_t count_in_use(const struct avail_finder *finder, const struct license *license)
{
    const struct snapshot *snap = finder->snap;
    int64_t used = license->used;

    for (int i = 0; i < snap->jobs.n; i++) {
        if (timeline_freed(finder->timeline, i, finder->time_s) == FREED_ALL)
            used -= licenses_count(snap->jobs.v[i].held_licenses, license->name);
    }
    return MAX(used, 0);
}

/* Older releases of Slurm do not report how many of a licence are reserved. */
static int64_t count_reserved(const struct snapshot *snap, const struct license *license)
{
    int64_t count = 0;

    if (license->reserved != NONE)
        return license->reserved;
    for (int i = 0; i < snap->reservations.n; i++)
        count += licenses_count(snap->reservations.v[i].licenses, license->name);
    return count;
}

/* A reserved licence may still be free for this job: the reservation may be the job's own, or may
 * start after the job ends. */
static int64_t count_free(const struct avail_finder *finder, const struct license *license,
                          int64_t wanted)
{
    int64_t reserved = count_reserved(finder->snap, license);
    int64_t unused;

    if (finder->time_s == WHEN_IDLE)
        return license->total;
    unused = license->total - count_in_use(finder, license);
    if (unused < wanted || unused - reserved >= wanted ||
        assume_best(finder->assumption, UNKNOWN_LICENSES))
        return unused;
    return MAX(unused - reserved, 0);
}

static int check_one(const struct avail_finder *finder, const struct job_request *request,
                     const char *name, struct error *why)
{
    const struct license *license = snapshot_lookup(finder->snap, KIND_LICENSE, name);
    bool is_counted = license && license->total != NONE && license->used != NONE;
    int64_t wanted = 0, left;

    if (!license && snapshot_lists(finder->snap, KIND_LICENSE))
        return error_set(why, "There is no licence called %s.", name);
    if (!is_counted && assume_best(finder->assumption, UNKNOWN_LICENSES))
        return 0;
    if (!is_counted)
        return error_set(why, "The input does not tell how many of licence %s are free.", name);
    for (int i = 0; i < request->components.n; i++)
        wanted += licenses_count(request->components.v[i].request.licenses, name);
    left = count_free(finder, license, wanted);
    if (left >= wanted)
        return 0;
    if (wanted > license->total)
        return error_set(why, "It needs %" PRId64 " of licence %s, and there are only %" PRId64 ".",
                         wanted, name, license->total);
    return error_set(
        why, "It needs %" PRId64 " of licence %s, which has %" PRId64 " of %" PRId64 " free.",
        wanted, name, left, license->total);
}

int licenses_check(const struct avail_finder *finder, const struct job_request *request,
                   struct error *why)
{
    for (int i = 0; i < request->components.n; i++) {
        const char *list = request->components.v[i].request.licenses;
        struct license_count license;

        if (list && strchr(list, '|') && assume_best(finder->assumption, UNKNOWN_LICENSES))
            continue; /* any one of the licences would do */
        while (next_license(&list, &license)) {
            if (check_one(finder, request, license.name, why) < 0)
                return -1;
        }
    }
    return 0;
}
