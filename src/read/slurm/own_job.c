/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/own_job.h"

#include <stdlib.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);

    return value && *value ? value : NULL;
}

bool own_job_needs_record(void)
{
    return !variable("SLURM_JOB_NODELIST") && variable("SLURM_JOB_ID");
}

int own_job_select(const struct snapshot *snap, struct selection *selection, struct error *err)
{
    struct filter filter = { .hosts = variable("SLURM_JOB_NODELIST"), .job_is_exact = true };

    if (!filter.hosts)
        filter.job = variable("SLURM_JOB_ID");
    if (filter_apply(&filter, snap, selection, err) == 0)
        return 0;
    return error_at(err, filter.hosts ? "SLURM_JOB_NODELIST" : "SLURM_JOB_ID");
}
