/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/job_ends.h"

struct job_ends job_ends_find(const struct snapshot *snap, const struct selection *selection)
{
    struct job_ends ends = { .last = MOMENT_UNKNOWN };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        struct moment end = job_end_at_limit(job);

        if (!selection->has_job[i] || !job_is_on_nodes(job))
            continue;
        ends.last = moment_latest(ends.last, end);
        ends.endless_count += !moment_is_known(end);
    }
    for (int i = 0; i < selection->nodes.n && selection->jobs.n == 0; i++) {
        if (resources_at_least(snap->nodes.v[selection->nodes.v[i]].hidden, RESOURCE_CPU) > 0)
            ends.has_hidden_jobs = true;
    }
    return ends;
}
