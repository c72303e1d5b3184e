/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the host lists that jobs came with to an allocation for each job and node. */
#include "model/build/builder_private.h"

#include <stdlib.h>

#include "util/bounds.h"

enum {
    MAX_SOCKETS = 1 << 14,
    /* One more than the cores of any socket, so that no range runs on into the next socket. */
    IDS_PER_SOCKET = MAX_CPUS + 1
};

int cores_id(int64_t socket, int64_t core)
{
    if (socket < 0 || socket >= MAX_SOCKETS || core < 0 || core >= MAX_CPUS)
        return NONE;
    return (int)(socket * IDS_PER_SOCKET + core);
}

static bool find_cpus(struct idranges *cpus, const struct idset *cores, const struct node *node)
{
    int cores_per_socket = (int)(node->cores / node->sockets);
    int threads = (int)node->threads;

    for (int i = 0; i < cores->range_count; i++) {
        int socket = cores->ranges[i].first / IDS_PER_SOCKET;
        int first = cores->ranges[i].first % IDS_PER_SOCKET;
        int last = cores->ranges[i].last % IDS_PER_SOCKET;
        int before;

        if (socket >= node->sockets || last >= cores_per_socket)
            return false;
        before = socket * cores_per_socket;
        vec_push(cpus,
                 (struct idrange){ (before + first) * threads, (before + last + 1) * threads - 1 });
    }
    return true;
}

/* Give *held the CPUs of these cores, numbered as scontrol does. *held stays unchanged if the
 * node's sockets, cores or threads are unknown, or the node has no such cores. */
static void put_cpus_of_cores(struct pool *pool, const struct resources **held,
                              const struct idset *cores, const struct node *node)
{
    struct idranges cpus = { 0 };

    if (node->sockets <= 0 || node->cores <= 0 || node->threads <= 0)
        return;
    if (node->cores * node->threads > MAX_CPUS)
        return;
    if (find_cpus(&cpus, cores, node))
        resources_put(pool, held, resource_of_ids(pool, RESOURCE_CPU, &cpus));
    free(cpus.v);
}

/* The last result of resources_merge(). A job holds the same on most of its nodes. */
struct merge_memo {
    const struct resources *before, *added, *after;
};

struct linker {
    struct store *store;
    const struct resources *no_cpus, *no_gpus;
    int *latest; /* for each node, the last allocation made there; -1 for none */
    struct ints nodes;
    struct strtab unknown_hosts;
    struct merge_memo memo;
};

static void add_resources(struct linker *linker, struct allocation *allocation,
                          const struct resources *added)
{
    struct merge_memo *memo = &linker->memo;

    if (allocation->resources != memo->before || added != memo->added) {
        *memo = (struct merge_memo){ allocation->resources, added, allocation->resources };
        resources_merge(&linker->store->pool, &memo->after, added);
    }
    allocation->resources = memo->after;
}

static void add_to_all(struct linker *linker, int first, const struct resources *added)
{
    for (int i = first; i < linker->store->allocations.n; i++)
        add_resources(linker, &linker->store->allocations.v[i], added);
}

/* On each host of the list where the job has no allocation yet, make an allocation of resources.
 * Where the job has an allocation, add extra to that. Returns false if a host is not a node. */
static bool allocate(struct linker *linker, int job, const char *hosts,
                     const struct resources *resources, const struct resources *extra)
{
    struct store *store = linker->store;
    struct strtab *unknown = job_is_on_nodes(store_job(store, job)) ? &linker->unknown_hosts : NULL;
    bool all_known;

    linker->nodes.n = 0;
    all_known = record_table_find_list(&store->tables[KIND_NODE], hosts, &linker->nodes, unknown);
    for (int i = 0; i < linker->nodes.n; i++) {
        int node = linker->nodes.v[i];
        int latest = linker->latest[node];

        if (latest < 0 || store->allocations.v[latest].job != job) {
            linker->latest[node] = store->allocations.n;
            vec_push(&store->allocations, (struct allocation){ job, node, resources });
        } else if (extra) {
            add_resources(linker, &store->allocations.v[latest], extra);
        }
    }
    return all_known;
}

static int compare_nodes(const void *a, const void *b)
{
    const struct allocation *x = a, *y = b;

    return ORDER(x->node, y->node);
}

/* What a job holds on the nodes that are in none of its groups. If any group lists GPUs, the job
 * holds no GPUs on those nodes. */
static const struct resources *ungrouped_resources(const struct linker *linker,
                                                   const struct allocation_groups *groups)
{
    for (int i = 0; i < groups->n; i++) {
        if (resources_find(groups->v[i].resources, RESOURCE_GPU))
            return linker->no_gpus;
    }
    return NULL;
}

static const struct resources *resources_of_group(struct store *store,
                                                  const struct allocation_group *group)
{
    const struct resources *held = group->resources;
    int node = group->cores ? record_table_find(&store->tables[KIND_NODE], group->hosts) : -1;

    if (node >= 0)
        put_cpus_of_cores(&store->pool, &held, group->cores, store_node(store, node));
    return held;
}

static void allocate_job(struct linker *linker, int index, const struct allocation_groups *groups)
{
    struct store *store = linker->store;
    struct job *job = store_job(store, index);
    int first = store->allocations.n;
    bool all_known = false; /* every host in the job's nodelist is a node */

    for (int i = 0; i < groups->n; i++) {
        const struct allocation_group *group = &groups->v[i];
        const struct resources *held = resources_of_group(store, group);

        if (allocate(linker, index, group->hosts, held, held) && group->hosts == job->nodelist)
            all_known = true;
    }
    if (!all_known)
        all_known =
            allocate(linker, index, job->nodelist, ungrouped_resources(linker, groups), NULL);
    for (int i = 0; i < groups->n; i++) {
        if (!groups->v[i].hosts)
            add_to_all(linker, first, groups->v[i].resources);
    }
    if (job->state.phase == JOB_PAUSED)
        add_to_all(linker, first, linker->no_cpus);
    if (all_known && job_is_on_nodes(job))
        job->nodelist = NULL; /* complete_job() writes the list anew from the allocations */
    job->allocations.n = store->allocations.n - first;
    if (job->allocations.n > 1)
        vec_qsort(store->allocations.v + first, job->allocations.n, sizeof(struct allocation),
                  compare_nodes);
}

/* Call this only once the array of allocations no longer moves. */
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
    /* Some sources tell only how many GPUs the job asked for; the job may have been given more. */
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
    struct linker linker = { .store = store, .latest = ints_filled(node_count, -1) };

    resources_put_count(&store->pool, &linker.no_cpus, RESOURCE_CPU, 0);
    resources_put_count(&store->pool, &linker.no_gpus, RESOURCE_GPU, 0);
    for (int i = 0; i < job_count; i++) {
        if (job_may_hold_resources(store_job(store, i)))
            allocate_job(&linker, i, &groups[i]);
    }
    point_jobs_at_allocations(store);
    reconcile(store, grow_nodes);
    for (int i = 0; i < job_count; i++) {
        struct job *job = store_job(store, i);

        if (job->allocations.n > 0 && job_is_on_nodes(job))
            complete_job(&linker, job);
    }
    for (int i = 0; i < node_count; i++)
        derive_condition(store_node(store, i));
    notes_add_names(&store->warnings, &linker.unknown_hosts.strings, "host",
                    "left out, named by jobs but not among the nodes");
    strtab_release(&linker.unknown_hosts);
    free(linker.nodes.v);
    free(linker.latest);
}
