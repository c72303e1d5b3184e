/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/job_status.h"

#include "util/natsort.h"
#include "util/text.h"

/* A job that is completing holds no cores, but is not finished: its output may be incomplete, and
 * it may yet be requeued. */
enum job_status job_status_of(const struct job *job)
{
    if (job->state.phase == JOB_ACTIVE || job->state.is_completing)
        return STATUS_RUNNING;
    return job->state.phase == JOB_ENDED ? STATUS_COMPLETED : STATUS_SUBMITTED;
}

const char *job_status_name(enum job_status status)
{
    static const char *const names[] = {
        [STATUS_COMPLETED] = "COMPLETED",
        [STATUS_SUBMITTED] = "SUBMITTED",
        [STATUS_RUNNING] = "RUNNING",
    };

    return names[status];
}

/* Make one of each run of entries with the same id. */
static void merge_members(struct job_families *families)
{
    int kept = 0;

    for (int i = 0; i < families->n; i++) {
        struct job_family member = families->v[i];

        if (kept > 0 && text_equal(families->v[kept - 1].id, member.id))
            families->v[kept - 1].status = MAX(families->v[kept - 1].status, member.status);
        else
            families->v[kept++] = member;
    }
    families->n = kept;
}

struct job_families job_families_find(const struct snapshot *snap)
{
    struct job_families families = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        const char *id = text_or(job->array_id, job->het_id);

        if (id && job->label != job->id)
            vec_push(&families, (struct job_family){ id, job->owner, job_status_of(job) });
    }
    vec_sort(&families, natsort_compare_first);
    merge_members(&families);
    return families;
}

int64_t job_status_first_newer_id(const struct snapshot *snap)
{
    int64_t highest = 0;

    if (snap->cluster.next_job_id > 0)
        return snap->cluster.next_job_id;
    for (int i = 0; i < snap->jobs.n; i++)
        highest = MAX(highest, text_number(snap->jobs.v[i].id));
    return highest + 1;
}
