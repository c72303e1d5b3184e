/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/link_allocations.h"

#include <stdlib.h>

#include "model/reconcile.h"
#include "util/xalloc.h"

struct linker {
    struct store *store;
    const struct resources *nothing;    /* every kind, with a count of 0 */
    const struct resources *essentials; /* the same, but the essential kinds are unknown */
    int *last_job;                      /* for each node, the last job allocated there */
    struct ints nodes;
    struct strtab unknown_hosts;
};

/* Allocate resources to the job on each host of a list where it has none yet.
 * Returns false if any of the hosts is not a node. */
static bool allocate(struct linker *linker, int job, const char *hosts,
                     const struct resources *resources)
{
    struct store *store = linker->store;
    bool all_known;

    linker->nodes.n = 0;
    all_known = record_table_find_list(&store->tables[KIND_NODE], hosts, &linker->nodes,
                                       &linker->unknown_hosts);
    for (int i = 0; i < linker->nodes.n; i++) {
        int node = linker->nodes.v[i];

        if (linker->last_job[node] != job)
            vec_push(&store->allocations, (struct allocation){ job, node, resources });
        linker->last_job[node] = job;
    }
    return all_known;
}

/* What a job holds on those of its nodes that are in no group. */
static const struct resources *ungrouped_resources(const struct linker *linker,
                                                   const struct job *job, bool has_groups)
{
    if (job->state.phase != JOB_ACTIVE)
        return linker->nothing;
    return has_groups ? linker->essentials : NULL;
}

static int compare_nodes(const void *a, const void *b)
{
    const struct allocation *x = a, *y = b;

    return ORDER(x->node, y->node);
}

static void allocate_job(struct linker *linker, int index, const struct allocation_groups *groups)
{
    struct store *store = linker->store;
    struct job *job = store_job(store, index);
    int first = store->allocations.n;

    for (int i = 0; i < groups->n; i++)
        allocate(linker, index, groups->v[i].hosts, groups->v[i].resources);
    if (allocate(linker, index, job->nodelist, ungrouped_resources(linker, job, groups->n > 0)))
        job->nodelist = NULL; /* it is written anew from the allocations */
    job->allocations.n = store->allocations.n - first;
    if (job->allocations.n > 1)
        vec_qsort(store->allocations.v + first, job->allocations.n, sizeof(struct allocation),
                  compare_nodes);
}

/* Only now that the array no longer moves. */
static void point_jobs_at_allocations(struct store *store)
{
    const struct allocation *next = store->allocations.v;

    for (int i = 0; i < store_count(store, KIND_JOB); i++) {
        struct job *job = store_job(store, i);

        if (job->allocations.n == 0)
            continue;
        job->allocations.v = next;
        next += job->allocations.n;
    }
}

static void point_nodes_at_allocations(struct store *store)
{
    int *next = ints_filled(store_count(store, KIND_NODE), 0); /* of each node, in by_node */
    struct allocation *by_node = xcalloc((size_t)store->allocations.n, sizeof *by_node);
    int taken = 0;

    for (int i = 0; i < store->allocations.n; i++)
        store_node(store, store->allocations.v[i].node)->allocations.n++;
    for (int i = 0; i < store_count(store, KIND_NODE); i++) {
        struct node *node = store_node(store, i);

        node->allocations.v = by_node + taken;
        next[i] = taken;
        taken += node->allocations.n;
    }
    for (int i = 0; i < store->allocations.n; i++) {
        int node = store->allocations.v[i].node;

        by_node[next[node]++] = store->allocations.v[i];
    }
    store->allocations_by_node = by_node;
    free(next);
}

/* Fill in what follows from the job's allocations. */
static void complete_job(struct linker *linker, struct job *job)
{
    int64_t gpus = 0;

    if (!job->nodelist) {
        linker->nodes.n = 0;
        job_add_nodes(job, &linker->nodes);
        job->nodelist = store_list(linker->store, KIND_NODE, &linker->nodes);
    }
    if (job->node_count < 0)
        job->node_count = job->allocations.n;
    /* Some sources tell only how many GPUs the job asked for, and it may have been given more. */
    for (int i = 0; i < job->allocations.n; i++)
        gpus += resources_at_least(job->allocations.v[i].resources, RESOURCE_GPU);
    if (gpus > resources_at_least(job->total, RESOURCE_GPU))
        resources_put_count(&linker->store->pool, &job->total, RESOURCE_GPU, gpus);
}

static void derive_condition(struct node *node)
{
    int64_t cpus = resources_at_least(node->hidden, RESOURCE_CPU);

    for (int i = 0; i < node->allocations.n; i++)
        cpus += resources_at_least(node->allocations.v[i].resources, RESOURCE_CPU);
    node->condition = node_condition_of(&node->state, cpus > 0);
}

void link_allocations(struct store *store, const struct allocation_groups *groups, bool grow_nodes)
{
    int node_count = store_count(store, KIND_NODE);
    int job_count = store_count(store, KIND_JOB);
    struct linker linker = { .store = store, .last_job = ints_filled(node_count, -1) };

    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++) {
        resources_put_count(&store->pool, &linker.nothing, kind, 0);
        if (!resource_is_essential(kind))
            resources_put_count(&store->pool, &linker.essentials, kind, 0);
    }
    for (int i = 0; i < job_count; i++) {
        if (job_is_on_nodes(store_job(store, i)))
            allocate_job(&linker, i, &groups[i]);
    }
    point_jobs_at_allocations(store);
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++)
        reconcile(store, kind, grow_nodes);
    point_nodes_at_allocations(store);
    for (int i = 0; i < job_count; i++) {
        if (store_job(store, i)->allocations.n > 0)
            complete_job(&linker, store_job(store, i));
    }
    for (int i = 0; i < node_count; i++)
        derive_condition(store_node(store, i));
    notes_add_names(&store->warnings, &linker.unknown_hosts.strings, "host",
                    "left out, named by jobs but not among the nodes");
    strtab_release(&linker.unknown_hosts);
    free(linker.nodes.v);
    free(linker.last_job);
}
