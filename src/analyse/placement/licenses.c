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

/* A job that would run from start_s on, for length_s. */
struct borrower {
    const struct avail_finder *finder;
    const struct job_request *request;
    int64_t start_s, length_s;
};

/* A job that is preempted gives up no licence in time. */
static int64_t count_in_use(const struct avail_finder *finder, const struct license *license)
{
    const struct snapshot *snap = finder->snap;
    int64_t used = license->used;

    if (finder->time_s == WHEN_IDLE)
        return 0;
    for (int i = 0; i < snap->jobs.n; i++) {
        if (finder->timeline->jobs[i].end_s <= finder->time_s)
            used -= licenses_count(snap->jobs.v[i].held_licenses, license->name);
    }
    return MAX(used, 0);
}

/* What other reservations keep at any time while the job would run. *in_all gets what all keep. */
static int64_t count_reserved(const struct borrower *borrower, const struct license *license,
                              int64_t *in_all)
{
    const struct timeline *timeline = borrower->finder->timeline;
    int64_t count = 0;

    for (int i = 0; i < timeline->snap->reservations.n; i++) {
        const struct reservation *reservation = &timeline->snap->reservations.v[i];
        int64_t kept = licenses_count(reservation->licenses, license->name);

        if (!timeline->reservations[i].has_known_times)
            continue;
        *in_all += kept;
        if (kept > 0 &&
            !text_equal(reservation->name, borrower->request->components.v[0].reservation) &&
            timeline_is_reserved(timeline, i, borrower->start_s, borrower->length_s))
            count += kept;
    }
    return count;
}

/* Older releases of Slurm do not report how many of a licence are reserved. */
static int64_t count_reserved_at_all(const struct snapshot *snap, const struct license *license)
{
    int64_t count = 0;

    for (int i = 0; i < snap->reservations.n; i++)
        count += licenses_count(snap->reservations.v[i].licenses, license->name);
    return MAX(count, license->reserved);
}

/* A reservation that is hidden, or whose times are not known, may or may not be in the way. */
static int64_t count_free(const struct borrower *borrower, const struct license *license,
                          int64_t wanted)
{
    const struct avail_finder *finder = borrower->finder;
    int64_t left = license->total - count_in_use(finder, license);
    int64_t explained = 0, unexplained;

    if (finder->timeline->heed < HEED_RESERVATIONS)
        return left;
    left -= count_reserved(borrower, license, &explained);
    unexplained = count_reserved_at_all(finder->snap, license) - explained;
    if (borrower->start_s != WHEN_IDLE && left >= wanted && left - unexplained < wanted &&
        !assume_best(finder->assumption, UNKNOWN_LICENSES))
        left -= unexplained;
    return MAX(left, 0);
}

static int check_one(const struct borrower *borrower, const char *name, struct error *why)
{
    const struct avail_finder *finder = borrower->finder;
    const struct job_request *request = borrower->request;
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
    left = count_free(borrower, license, wanted);
    if (left >= wanted)
        return 0;
    if (wanted > license->total)
        return error_set(why, "It needs %" PRId64 " of licence %s, and there are only %" PRId64 ".",
                         wanted, name, license->total);
    return error_set(
        why, "It needs %" PRId64 " of licence %s, which has %" PRId64 " of %" PRId64 " free.",
        wanted, name, left, license->total);
}

void licenses_add_names(struct strtab *names, const char *list)
{
    struct license_count license;

    while (next_license(&list, &license))
        strtab_add(names, license.name);
}

bool licenses_overlap(const char *list, const char *other)
{
    struct license_count license;

    while (other && next_license(&list, &license)) {
        if (licenses_count(other, license.name) > 0)
            return true;
    }
    return false;
}

int licenses_check(const struct avail_finder *finder, const struct job_request *request,
                   int64_t start_s, int64_t length_s, struct error *why)
{
    struct borrower borrower = { finder, request, start_s, length_s };

    for (int i = 0; i < request->components.n; i++) {
        const char *list = request->components.v[i].request.licenses;
        struct license_count license;

        if (list && strchr(list, '|') && assume_best(finder->assumption, UNKNOWN_LICENSES))
            continue; /* any one of the licences would do */
        while (next_license(&list, &license)) {
            if (check_one(&borrower, license.name, why) < 0)
                return -1;
        }
    }
    return 0;
}
