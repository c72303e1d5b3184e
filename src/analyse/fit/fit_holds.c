/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/fit_holds.h"

#include "model/wait_reason.h"
#include "util/text.h"

static void add_reason(struct notes *holds, const struct job *job)
{
    const char *words = wait_reason_in_words(job->reason);

    if (!job->reason || text_equal(job->reason, "Resources"))
        return;
    if (job->dependency && text_after(job->reason, "Dependency"))
        notes_add(holds, "%s (%.200s)", text_or(words, "It waits for another job."),
                  job->dependency);
    else if (words)
        notes_add(holds, "%s (%.200s)", words, job->reason);
    else
        notes_add(holds, "Slurm gives this reason: %.200s", job->reason);
}

static bool shares_a_partition(const struct job *job, const struct strtab *partitions)
{
    struct strtab own = { 0 };
    bool shares = false;

    if (!job->partition || !strchr(job->partition, ','))
        return job->partition && strtab_find(partitions, job->partition) >= 0;
    strtab_add_items(&own, job->partition);
    for (int i = 0; i < own.strings.n && !shares; i++)
        shares = strtab_find(partitions, own.strings.v[i]) >= 0;
    strtab_release(&own);
    return shares;
}

/* Those that wait for nothing but their turn. All may be ahead of a job not yet submitted. */
static int count_jobs_ahead(const struct snapshot *snap, const struct job_request *request)
{
    const struct job *own = request->waiting;
    struct strtab partitions = { 0 };
    int count = 0;

    job_request_partitions(request, &partitions);
    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        bool is_in_line =
            text_equal(job->reason, "Resources") || text_equal(job->reason, "Priority");

        if (job->state.phase != JOB_WAITING || !is_in_line)
            continue;
        if (own && job->priority <= own->priority)
            continue;
        count += shares_a_partition(job, &partitions);
    }
    strtab_release(&partitions);
    return count;
}

void fit_holds_collect(struct notes *holds, const struct snapshot *snap,
                       const struct job_request *request)
{
    int ahead = count_jobs_ahead(snap, request);

    if (request->waiting)
        add_reason(holds, request->waiting);
    if (ahead > 0 && request->waiting)
        notes_add(holds, "Its partition has %d waiting job%s of a higher priority.", ahead,
                  text_plural(ahead));
    else if (ahead > 0)
        notes_add(holds, "Its partition has %d waiting job%s that may go first.", ahead,
                  text_plural(ahead));
}
