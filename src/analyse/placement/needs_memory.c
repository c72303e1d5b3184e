/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/needs_memory.h"

static bool is_any_memory_allocated(const struct snapshot *snap)
{
    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];

        if (resources_at_least(node->hidden, RESOURCE_MEMORY) > 0)
            return true;
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        const struct allocations *allocations = &snap->jobs.v[i].allocations;

        if (allocations->n > 0 &&
            resources_at_least(allocations->v[0].resources, RESOURCE_MEMORY) > 0)
            return true;
    }
    return false;
}

static bool is_memory_allocated(const struct snapshot *snap, const struct job_terms *terms,
                                struct outlook *outlook)
{
    if (terms->select_parameters != 0)
        return (terms->select_parameters & SELECT_WITH_MEMORY) != 0;
    return is_any_memory_allocated(snap) || !outlook_hopes(outlook, DOUBT_MEMORY);
}

/* Returns false if the job asks for none. */
static bool take_request(struct needs *needs, const struct request *request)
{
    needs->mib_per_node = MAX(request->mib_per_node, 0);
    needs->mib_per_cpu = MAX(request->mib_per_cpu, 0);
    needs->mib_per_gpu = MAX(request->mib_per_gpu, 0);
    needs->wants_all_memory = request->mib_per_node == 0 || request->mib_per_cpu == 0;
    return request->mib_per_node != NONE || request->mib_per_cpu != NONE ||
           request->mib_per_gpu != NONE;
}

/* Where no default is set, a job gets all the memory of its nodes. */
static void take_default(struct needs *needs, const struct job_terms *terms, bool are_known,
                         struct outlook *outlook)
{
    if (terms->default_mib_per_gpu > 0)
        needs->mib_per_gpu = terms->default_mib_per_gpu;
    else if (terms->default_mib_per_cpu > 0)
        needs->mib_per_cpu = terms->default_mib_per_cpu;
    else if (terms->default_mib_per_node > 0)
        needs->mib_per_node = terms->default_mib_per_node;
    else if (needs->is_memory_allocated)
        needs->wants_all_memory = are_known || !outlook_hopes(outlook, DOUBT_MEMORY);
}

static void raise_cpus(struct needs *needs, int64_t max_mib_per_cpu)
{
    int64_t cpus_per_node = MIN(howmany(needs->mib_per_node, max_mib_per_cpu), INT32_MAX);

    if (cpus_per_node > needs->cpus_per_node && needs->job->request.tasks_per_node > 0)
        needs->cpus_per_task =
            MAX(needs->cpus_per_task, howmany(cpus_per_node, needs->least_tasks));
    needs->cpus_per_node = MAX(needs->cpus_per_node, cpus_per_node);
    if (needs->mib_per_cpu > max_mib_per_cpu) {
        int64_t ratio = MIN(howmany(needs->mib_per_cpu, max_mib_per_cpu), INT32_MAX);

        needs->cpus_per_task = MIN(needs->cpus_per_task * ratio, INT32_MAX);
        needs->mib_per_cpu = howmany(needs->mib_per_cpu, ratio);
    }
}

void needs_resolve_memory(struct needs *needs, const struct snapshot *snap,
                          const struct job_terms *terms, struct outlook *outlook)
{
    bool are_terms_known = snap->cluster.terms.select_parameters != 0;

    needs->is_memory_allocated = is_memory_allocated(snap, terms, outlook);
    if (!take_request(needs, &needs->job->request))
        take_default(needs, terms, are_terms_known, outlook);
    if (terms->max_mib_per_cpu > 0)
        raise_cpus(needs, terms->max_mib_per_cpu);
}
