/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/usage/job_ends.h"

static bool has_hidden_jobs(const struct snapshot *snap, const struct ints *nodes)
{
    for (int i = 0; i < nodes->n; i++) {
        if (node_has_hidden_jobs(&snap->nodes.v[nodes->v[i]]))
            return true;
    }
    return false;
}

struct job_ends job_ends_find(const struct snapshot *snap, const struct selection *selection)
{
    struct job_ends ends = { .last = MOMENT_UNKNOWN, .endless_count = 0, .has_hidden_jobs = false };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        struct moment end = job_end_at_limit(job);

        if (!selection->has_job[i] || !job_is_on_nodes(job))
            continue;
        ends.last = moment_latest(ends.last, end);
        ends.endless_count += !moment_is_known(end);
    }
    if (selection->jobs.n == 0) /* hidden jobs do not matter if the user has named jobs */
        ends.has_hidden_jobs = has_hidden_jobs(snap, &selection->nodes);
    return ends;
}

bool job_ends_are_all_known(const struct job_ends *ends)
{
    return ends->endless_count == 0 && !ends->has_hidden_jobs;
}
