/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/job_limits.h"

#include "util/bounds.h"
#include "util/hostlist.h"

static void add_ids(struct job_totals *totals, const struct resources *held, int64_t hosts)
{
    FOR_EACH_RESOURCE (resource, held) {
        if (!resource->ids)
            continue;
        totals->ids += hosts * resource->ids->count;
        totals->further_ranges += hosts * MAX(resource->ids->range_count - 1, 0);
    }
}

int job_limits_add(struct job_totals *totals, const struct job *job, int64_t listed,
                   const struct allocation_groups *groups, struct error *err)
{
    int64_t grouped = 0;

    for (int i = 0; i < groups->n; i++) {
        const struct allocation_group *group = &groups->v[i];
        int64_t hosts = listed;

        if (!group->hosts)
            hosts = MAX(listed, grouped);
        else if (group->hosts != job->nodelist)
            hosts = hostlist_count(group->hosts, err);
        add_ids(totals, group->resources, hosts);
        if (group->hosts && resources_find(group->resources, RESOURCE_CPU))
            grouped += hosts;
    }
    totals->further_nodes += MAX(MAX(listed, grouped) - 1, 0);
    if (totals->further_nodes > MAX_FURTHER_NODES)
        return error_set(err,
                         "the jobs are over the limit of %d nodes in all, beyond the first of each",
                         MAX_FURTHER_NODES);
    if (totals->ids > MAX_CLUSTER_CPUS)
        return error_set(err, "the jobs hold more than the limit of %d CPUs and GPUs in all",
                         MAX_CLUSTER_CPUS);
    if (totals->further_ranges > MAX_FURTHER_RANGES)
        return error_set(err,
                         "the jobs' CPUs and GPUs are over the limit of %d gaps in their numbers",
                         MAX_FURTHER_RANGES);
    return 0;
}
