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

struct job_families job_families_find(const struct snapshot *snap)
{
    struct job_families families = { 0 };
    struct strtab ids = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        const char *id = text_or(job->array_id, job->het_id);
        int index;

        if (!id || job->label == job->id)
            continue;
        index = strtab_add(&ids, id);
        if (index >= families.n)
            vec_push(&families, (struct job_family){ id, job->owner, job_status_of(job) });
        else
            families.v[index].status = MAX(families.v[index].status, job_status_of(job));
    }
    strtab_release(&ids);
    vec_sort(&families, natsort_compare_first);
    return families;
}
