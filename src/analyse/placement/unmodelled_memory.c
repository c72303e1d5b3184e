/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The requests for memory that Slurm treats in ways that are not modelled. */
#include "analyse/placement/caveats.h"

#include "util/bounds.h"

static struct job_terms terms_of(const struct component *component)
{
    return job_terms_in(component->resolved.partition, &component->finder->snap->cluster.terms);
}

static bool has_node_short_of_memory(const struct component *component)
{
    const struct node *nodes = component->finder->snap->nodes.v;

    for (int i = 0; i < component->members.n; i++) {
        const struct node *node = &nodes[component->members.v[i]];

        if (node_total(node, RESOURCE_MEMORY) / component->resolved.mib_per_cpu <
            node_total(node, RESOURCE_CPU))
            return true;
    }
    return false;
}

/* Slurm may choose nodes by the CPUs that a job uses, and then find too little memory for all the
 * CPUs that the job gets. The job then waits, although other nodes would do. */
static void check_amount(struct notes *caveats, const struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;
    const struct job *job = resolved->job;
    struct job_terms terms = terms_of(component);
    bool has_limit = terms.max_mib_per_cpu > 0 || terms.max_mib_per_node > 0;
    bool has_default = terms.default_mib_per_cpu > 0 || terms.default_mib_per_node > 0;
    bool has_passed_limits = job->id && job->priority != 0;
    bool lacks_amount =
        !resolved_has_memory_amount(resolved) || (resolved->mib_per_gpu > 0 && !has_default);
    bool uses_part_of_node = resolved->tasks_per_core > 0 || resolved->max_cpus_per_socket != NONE;
    bool gets_more_cpus = resolved->cpu_unit == UNIT_SOCKET ||
                          (resolved->sharing & REQUEST_EXCLUSIVE && uses_part_of_node);

    if (lacks_amount && has_limit && !has_passed_limits)
        caveats_add_trait(caveats,
                          "neither --mem nor --mem-per-cpu under MaxMemPerNode or MaxMemPerCPU");
    if (gets_more_cpus && resolved->is_memory_allocated && resolved->mib_per_cpu > 0 &&
        has_node_short_of_memory(component))
        caveats_add_trait(caveats,
                          "more memory for each CPU than some whole nodes or sockets have");
}

/* The CPUs of a node that the job's --mem needs under MaxMemPerCPU; 0 without that limit. */
static int64_t count_cpus_for_memory(const struct component *component)
{
    int64_t most_mib = terms_of(component).max_mib_per_cpu;

    return most_mib > 0 ? howmany(component->resolved.mib_per_node, most_mib) : 0;
}

/* From 24.11, Slurm shares out among the tasks the CPUs that --mem needs under MaxMemPerCPU. Where
 * the tasks do not divide by the nodes, or have GRES of their own, the job may never get its CPUs.
 */
static void check_raised_cpus(struct notes *caveats, const struct component *component)
{
    const struct request *request = &component->job->request;
    bool is_raised = count_cpus_for_memory(component) > MAX(request->cpus_per_task, 1);
    bool is_uneven =
        request->tasks > 0 && request->min_nodes > 0 && request->tasks % request->min_nodes != 0;

    if (is_raised && (is_uneven || request->per_task) &&
        snapshot_may_be_since(component->finder->snap, "24.11"))
        caveats_add_trait(caveats,
                          "--mem above MaxMemPerCPU, with uneven tasks or GPUs for each task");
}

static bool has_node_with_fewer_cpus(const struct component *component, int64_t cpus)
{
    const struct node *nodes = component->finder->snap->nodes.v;

    for (int i = 0; i < component->members.n; i++) {
        if (node_total(&nodes[component->members.v[i]], RESOURCE_CPU) < cpus)
            return true;
    }
    return false;
}

/* Before 24.11, if a job with whole nodes asks for the CPUs that its --mem needs under
 * MaxMemPerCPU, Slurm counts those of the partition's first node in their place. */
static void check_cpus_of_first_node(struct notes *caveats, const struct component *component)
{
    const struct request *request = &component->job->request;
    int64_t needed = count_cpus_for_memory(component);
    int64_t of_tasks = MIN(MAX(request->tasks_per_node, 1), MAX_CPUS) *
                       MIN(MAX(request->cpus_per_task, 1), MAX_CPUS);

    if (component->job->id || snapshot_may_be_since(component->finder->snap, "24.11"))
        return;
    if (needed == 0 || !(component->resolved.sharing & REQUEST_EXCLUSIVE))
        return;
    if (MAX(of_tasks, request->cpus_per_node) >= needed &&
        has_node_with_fewer_cpus(component, needed))
        caveats_add_trait(caveats, "whole nodes, and more --mem than MaxMemPerCPU allows on the "
                                   "partition's smallest node");
}

void caveats_add_memory(struct notes *caveats, const struct component *component)
{
    check_amount(caveats, component);
    check_raised_cpus(caveats, component);
    check_cpus_of_first_node(caveats, component);
}

/* Whether an idle node has the job's --mem, and yet too little memory for the job. */
static bool has_node_short_for_gpus(struct component *component)
{
    const struct node *nodes = component->finder->snap->nodes.v;

    for (int i = 0; i < component->members.n; i++) {
        int node = component->members.v[i];

        if (node_total(&nodes[node], RESOURCE_MEMORY) >= component->resolved.mib_per_node &&
            component_try_node(component, node, WHEN_IDLE).cause == CAUSE_MEMORY)
            return true;
    }
    return false;
}

/* Slurm 26.05 starts a job of one node with --gpus even if the node lacks the memory for each GPU.
 * 24.11 does not. */
void caveats_add_memory_help(struct notes *caveats, struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;

    if (resolved->free_mib_per_gpu == 0 || !resolved_per_job_gres(resolved))
        return;
    if (resolved->size.max_nodes > 1 || !snapshot_is_since(component->finder->snap, "25.05"))
        return;
    if (has_node_short_for_gpus(component))
        caveats_add_trait(caveats, "--gpus on one node that lacks the memory for each GPU");
}
