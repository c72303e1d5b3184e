/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/tres_use.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analyse/placement/licenses.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- Counting */

/* A TRES that nodes have, as the pattern of a resource. */
struct tres_pattern {
    struct resource resource;
    char text[MAX_NAME_BYTES + 1]; /* behind the resource's name and type */
};

/* Returns false for a TRES that is no resource of nodes. */
static bool find_pattern(const char *name, struct tres_pattern *pattern)
{
    char *type;

    pattern->resource = (struct resource){ .kind = RESOURCE_CPU };
    if (text_equal(name, "cpu"))
        return true;
    pattern->resource.kind = RESOURCE_MEMORY;
    if (text_equal(name, "mem"))
        return true;
    if (!text_after(name, "gres/"))
        return false;
    snprintf(pattern->text, sizeof pattern->text, "%s", text_after(name, "gres/"));
    type = pattern->text;
    pattern->resource.name = strsep(&type, ":");
    pattern->resource.type = type;
    pattern->resource.kind = RESOURCE_GRES;
    if (text_equal(pattern->resource.name, "gpu"))
        pattern->resource = (struct resource){ .kind = RESOURCE_GPU, .type = type };
    return true;
}

static int64_t count_unweighted(const struct tres_use *use, const char *name)
{
    const char *license = text_after(name, TRES_LICENSE_PREFIX);
    struct tres_pattern pattern;
    int64_t count = 0;

    if (text_equal(name, "node"))
        return use->node_count;
    if (license)
        return licenses_count(use->licenses, license);
    if (!find_pattern(name, &pattern))
        return 0;
    if (use->allocations.n == 0 || !resource_is_gres(pattern.resource.kind))
        return resources_sum(use->total, &pattern.resource);
    for (int i = 0; i < use->allocations.n; i++)
        count += resources_sum(use->allocations.v[i].resources, &pattern.resource);
    return count;
}

/* A unit divides the weight: Mem=0.25G is a quarter for each GiB. */
static double per_unit(double weight, char unit, bool is_memory)
{
    static const char units[] = "kmgtp";
    const char *found = unit ? strchr(units, text_to_lower(unit)) : NULL;

    if (!found)
        return weight;
    for (const char *smaller = units; smaller <= found; smaller++)
        weight /= 1024;
    return is_memory ? weight * 1024 * 1024 : weight;
}

bool tres_weight_next(const char **list, struct tres_weight *item)
{
    const char *text = *list ? *list + strspn(*list, ",") : "";
    size_t name_len = strcspn(text, "=,");
    char *unit;

    if (!*text)
        return false;
    *list = text + strcspn(text, ",");
    snprintf(item->name, sizeof item->name, "%.*s", (int)MIN(name_len, MAX_NAME_BYTES), text);
    for (char *c = item->name; *c && *c != '/'; c++)
        *c = text_to_lower(*c);
    item->weight = 0;
    if (text[name_len] != '=' || !(text_is_digit(text[name_len + 1]) || text[name_len + 1] == '.'))
        return true;
    item->weight = strtod(text + name_len + 1, &unit);
    item->weight = per_unit(MIN(item->weight, UINT32_MAX), *unit, text_equal(item->name, "mem"));
    return true;
}

/* Under PriorityFlags=MAX_TRES, only the dearest of a node's resources is billed. MAX_TRES_GRES
 * adds the GRES to the dearest of the others. */
static bool is_billed_if_dearest(const char *name, int64_t flags)
{
    if (text_after(name, "gres/") && flags & PRIORITY_BILLS_MAX_TRES_GRES)
        return false;
    return flags & (PRIORITY_BILLS_MAX_TRES | PRIORITY_BILLS_MAX_TRES_GRES) &&
           !text_after(name, TRES_LICENSE_PREFIX);
}

static int64_t count_billing(const struct tres_use *use)
{
    const char *weights = use->partition ? use->partition->billing_weights : NULL;
    double sum = 0, dearest = 0;
    struct tres_weight item;

    if (!weights)
        return count_unweighted(use, "cpu");
    while (tres_weight_next(&weights, &item)) {
        double price = item.weight * (double)count_unweighted(use, item.name);

        if (is_billed_if_dearest(item.name, use->snap->cluster.scheduling.priority_flags))
            dearest = MAX(dearest, price);
        else
            sum += price;
    }
    return (int64_t)MIN(sum + dearest, (double)RESOURCE_MAX_COUNT);
}

int64_t tres_use_count(const struct tres_use *use, const char *name)
{
    if (text_equal(name, "billing"))
        return count_billing(use);
    return MIN(count_unweighted(use, name), RESOURCE_MAX_COUNT);
}

int64_t tres_count_on_nodes(const struct snapshot *snap, const struct ints *nodes, const char *name)
{
    struct tres_pattern pattern;
    int64_t count = 0;

    if (text_equal(name, "node"))
        return nodes->n;
    if (!find_pattern(name, &pattern))
        return NONE;
    for (int i = 0; i < nodes->n; i++)
        count += resources_sum(snap->nodes.v[nodes->v[i]].configured, &pattern.resource);
    return count;
}

/* --- What a job has, or would get */

struct tres_use tres_use_of_running(const struct snapshot *snap, const struct job *job)
{
    return (struct tres_use){
        .snap = snap,
        .partition = snapshot_lookup(snap, KIND_PARTITION, job->partition),
        .node_count = job->allocations.n,
        .total = job->total,
        .allocations = job->allocations,
        .licenses = job->held_licenses,
    };
}

static int64_t product(int64_t a, int64_t b)
{
    return (int64_t)MIN((double)a * (double)b, (double)RESOURCE_MAX_COUNT);
}

/* One component of a job, on so many nodes. */
struct share {
    struct pool *pool;
    const struct resolved_request *resolved;
    int64_t node_count;
    const struct node *node; /* stands for each of the nodes; NULL before any are picked */
    bool rounds_to_cores;
    const struct resources *total;
};

static int64_t count_tasks(const struct share *share)
{
    return MAX(share->resolved->size.tasks,
               product(share->node_count, share->resolved->least_tasks));
}

static bool has_whole_nodes(const struct share *share)
{
    return share->node && share->resolved->sharing & REQUEST_EXCLUSIVE;
}

/* A job with whole nodes gets all their GRES. */
static void add_gres(struct share *share)
{
    const struct resolved_request *resolved = share->resolved;
    const struct resources *of_whole_node = has_whole_nodes(share) ? share->node->configured : NULL;

    FOR_EACH_RESOURCE (resource, of_whole_node) {
        struct resource all = *resource;

        all.ids = NULL;
        all.count = product(resource->count, share->node_count);
        if (resource_is_gres(resource->kind) && !resource_is_share(resource))
            resources_add(share->pool, &share->total, all);
    }
    for (int i = 0; i < resolved->gres_count && !has_whole_nodes(share); i++) {
        const struct gres_need *need = &resolved->gres[i];
        struct resource asked = need->pattern;

        asked.count = MAX(product(need->per_node, share->node_count),
                          product(need->per_task, count_tasks(share)));
        if (need->is_per_job)
            asked.count = MAX(asked.count, resolved->size.gpus);
        resources_add(share->pool, &share->total, asked);
    }
}

/* Slurm charges every thread of a core that the job has. */
static int64_t round_to_cores(const struct share *share, int64_t cpus)
{
    const struct resolved_request *resolved = share->resolved;
    const struct node *node = share->node;
    int64_t threads = node_threads_per_core(node), used_threads = threads;
    int64_t cores_per_node;

    if (resolved->threads_per_core > 0)
        used_threads = MIN(used_threads, resolved->threads_per_core);
    if (resolved->tasks_per_core > 0)
        used_threads =
            MIN(used_threads, product(resolved->tasks_per_core, resolved->cpus_per_task));
    if (threads == 1 && resolved->cpu_unit != UNIT_SOCKET)
        return cpus;
    cores_per_node = howmany(howmany(cpus, share->node_count), used_threads);
    if (resolved->cpu_unit == UNIT_SOCKET && node->sockets > 0)
        cores_per_node = roundup(cores_per_node, MAX(node->cores / node->sockets, 1));
    return product(product(cores_per_node, threads), share->node_count);
}

static int64_t count_cpus(const struct share *share)
{
    static const struct resource pattern = { .kind = RESOURCE_CPU };
    const struct resolved_request *resolved = share->resolved;
    int64_t gpus = resources_at_least(share->total, RESOURCE_GPU);
    int64_t cpus = product(count_tasks(share), resolved->cpus_per_task);

    cpus = MAX(cpus, product(share->node_count, resolved->cpus_per_node));
    cpus = MAX(cpus, product(gpus, resolved->cpus_per_gpu));
    if (has_whole_nodes(share))
        return MAX(cpus, product(node_avail_when_empty(share->node, &pattern), share->node_count));
    return share->rounds_to_cores ? round_to_cores(share, cpus) : cpus;
}

static int64_t count_memory_mib(const struct share *share)
{
    static const struct resource pattern = { .kind = RESOURCE_MEMORY };
    const struct resolved_request *resolved = share->resolved;

    if (resolved->wants_all_memory && share->node)
        return product(node_avail_when_empty(share->node, &pattern), share->node_count);
    return product(resolved->mib_per_node, share->node_count) +
           product(resolved->mib_per_cpu, resources_at_least(share->total, RESOURCE_CPU)) +
           product(resolved->mib_per_gpu, resources_at_least(share->total, RESOURCE_GPU));
}

static void add_share(struct tres_use *use, struct share *share)
{
    add_gres(share);
    resources_put_count(share->pool, &share->total, RESOURCE_CPU, count_cpus(share));
    resources_put_count(share->pool, &share->total, RESOURCE_MEMORY, count_memory_mib(share));
    FOR_EACH_RESOURCE (resource, share->total)
        resources_add(share->pool, &use->total, *resource);
    use->node_count += share->node_count;
}

static struct tres_use empty_use(const struct snapshot *snap,
                                 const struct resolved_request *resolved)
{
    return (struct tres_use){ snap, resolved->partition,
                              .licenses = resolved->job->request.licenses };
}

struct tres_use tres_use_of_request(struct pool *pool, const struct snapshot *snap,
                                    const struct resolved_request *resolved)
{
    struct tres_use use = empty_use(snap, resolved);
    struct share share = { pool, resolved, .node_count = resolved->size.min_nodes };

    add_share(&use, &share);
    return use;
}

static int compare_sizes(const struct node *a, const struct node *b)
{
    static const enum resource_kind kinds[] = { RESOURCE_GPU, RESOURCE_CPU, RESOURCE_MEMORY };

    for (int i = 0; i < ARRAY_LEN(kinds); i++) {
        if (node_total(a, kinds[i]) != node_total(b, kinds[i]))
            return ORDER(node_total(a, kinds[i]), node_total(b, kinds[i]));
    }
    return 0;
}

/* Of the nodes that could take a part of the job: at best the smallest, at worst the largest. */
static const struct node *typical_node(struct placer *placer, struct component *component,
                                       const struct ints *placed)
{
    const struct node *nodes = placer->snap->nodes.v;
    const struct node *smallest = &nodes[placed->v[0]], *largest = smallest;

    assert(nodes);
    if (!(component->resolved.sharing & REQUEST_EXCLUSIVE) && !component->resolved.wants_all_memory)
        return smallest; /* the job gets the same on any node */
    for (int i = 0; i < component->members.n; i++) {
        const struct node *node = &nodes[component->members.v[i]];

        if (component_node_fit(component, component->members.v[i]).cause != CAUSE_NONE)
            continue;
        if (compare_sizes(node, smallest) < 0)
            smallest = node;
        if (compare_sizes(node, largest) > 0)
            largest = node;
    }
    return smallest == largest || assume_best(&placer->assumption, UNKNOWN_TRES) ? smallest
                                                                                 : largest;
}

/* Where the job leaves its number of nodes open, Slurm does not seek the fewest. At worst Slurm
 * takes the nodes with the least room first. */
static int64_t count_nodes(struct placer *placer, struct component *component, int64_t fewest)
{
    const struct job_size *size = &component->resolved.size;
    bool is_by_gpus = size->gpus > 0;
    int64_t lacking = is_by_gpus ? size->gpus : size->tasks;
    struct ints rooms = { 0 };
    int64_t most = 0;

    if (placer->is_idle || fewest >= size->max_nodes || lacking == 0)
        return fewest;
    for (int i = 0; i < component->members.n; i++) {
        struct node_fit fit = component_node_fit(component, component->members.v[i]);

        if (fit.cause == CAUSE_NONE)
            vec_push(&rooms, is_by_gpus ? fit.gpus : fit.tasks);
    }
    ints_sort(&rooms);
    while (lacking > 0 && most < MIN(rooms.n, size->max_nodes))
        lacking -= rooms.v[most++];
    free(rooms.v);
    return most <= fewest || assume_best(&placer->assumption, UNKNOWN_TRES) ? fewest : most;
}

struct tres_use tres_use_of_placed(struct pool *pool, struct placer *placer,
                                   const struct placement *placement)
{
    struct tres_use use = empty_use(placer->snap, &placer->components.v[0].resolved);

    for (int i = 0; i < placer->components.n; i++) {
        struct component *component = &placer->components.v[i];
        const struct resolved_request *resolved = &component->resolved;
        const struct ints *placed = &placement->of_component.v[i];
        struct share share = { pool, resolved, .node = typical_node(placer, component, placed) };

        share.node_count = count_nodes(placer, component, placed->n);
        share.rounds_to_cores = resolved->cpu_unit != UNIT_CPU;
        /* Over several nodes, the tasks may or may not leave a part of a core on each. */
        if (share.node_count > 1 && resolved->size.tasks > 0 &&
            node_threads_per_core(share.node) > 1)
            share.rounds_to_cores &= !assume_best(&placer->assumption, UNKNOWN_TRES);
        add_share(&use, &share);
    }
    return use;
}
