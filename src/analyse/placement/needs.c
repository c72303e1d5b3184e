/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/needs.h"

#include "analyse/placement/needs_memory.h"
#include "util/natsort.h"
#include "util/text.h"

/* A count from the input: 0 if it is not given, and capped so that two can be multiplied. */
static int64_t asked(int64_t count)
{
    return MIN(MAX(count, 0), INT32_MAX);
}

/* The need for this GRES, which is added if it is new. NULL for a count of 0, and if there are too
 * many kinds. */
static struct gres_need *find_gres(struct needs *needs, const struct resource *resource)
{
    if (resource->count <= 0)
        return NULL;
    for (int i = 0; i < needs->gres_count; i++) {
        struct resource *pattern = &needs->gres[i].pattern;

        if (resource_matches(resource, pattern) || resource_matches(pattern, resource)) {
            pattern->type = text_or(pattern->type, resource->type);
            return &needs->gres[i];
        }
    }
    if (needs->gres_count == MAX_GRES_NEEDS)
        return NULL;
    needs->gres[needs->gres_count].pattern = *resource;
    return &needs->gres[needs->gres_count++];
}

static void add_gres_per_node(struct needs *needs, const struct resources *list, int64_t times)
{
    FOR_EACH_RESOURCE (resource, list) {
        struct gres_need *need = find_gres(needs, resource);

        if (need)
            need->per_node = MAX(need->per_node, resource->count * times);
    }
}

static void add_gres_per_task(struct needs *needs, const struct resources *list)
{
    FOR_EACH_RESOURCE (resource, list) {
        struct gres_need *need = find_gres(needs, resource);

        if (need)
            need->per_task = resource->count;
    }
}

/* Together with a count for each task or node, the job's count only says how many of those. */
static void add_gres_per_job(struct needs *needs, const struct resource *resource)
{
    struct extent *extent = &needs->extent;
    struct gres_need *need = find_gres(needs, resource);

    if (!need)
        return;
    if (need->per_task > 0) {
        extent->tasks = MAX(extent->tasks, asked(howmany(resource->count, need->per_task)));
    } else if (need->per_node > 0) {
        extent->min_nodes = MAX(extent->min_nodes, asked(howmany(resource->count, need->per_node)));
    } else {
        need->per_node = 1;
        need->is_per_job = true;
        extent->gpus = asked(resource->count);
    }
}

const struct gres_need *needs_per_job(const struct needs *needs)
{
    for (int i = 0; i < needs->gres_count; i++) {
        if (needs->gres[i].is_per_job)
            return &needs->gres[i];
    }
    return NULL;
}

static void resolve_gres(struct needs *needs, const struct request *request)
{
    add_gres_per_node(needs, request->per_node, 1);
    add_gres_per_node(needs, request->per_socket,
                      MIN(MAX(request->sockets_per_node, 1), INT16_MAX));
    add_gres_per_task(needs, request->per_task);
    if (resources_length(request->per_job) > 0)
        add_gres_per_job(needs, &request->per_job->v[0]);
    if (request->tasks_per_gpu > 0 && request->tasks > 0 && needs_count_gpu_types(needs) == 0) {
        struct resource gpus = { .kind = RESOURCE_GPU,
                                 .count = howmany(request->tasks, request->tasks_per_gpu) };

        add_gres_per_job(needs, &gpus);
    }
}

int needs_count_gpu_types(const struct needs *needs)
{
    int count = 0;

    for (int i = 0; i < needs->gres_count; i++)
        count += needs->gres[i].pattern.kind == RESOURCE_GPU;
    return count;
}

static void resolve_cpus(struct needs *needs, const struct request *request,
                         const struct job_terms *terms)
{
    needs->cpus_per_task = MAX(asked(request->cpus_per_task), 1);
    needs->cpus_per_node = asked(request->cpus_per_node);
    needs->threads_per_core = asked(request->threads_per_core);
    needs->tasks_per_core = asked(request->tasks_per_core);
    if (needs->tasks_per_core == 0 && terms->select_parameters & SELECT_TASK_PER_CORE)
        needs->tasks_per_core = 1;

    if (request->cpus_per_gpu > 0)
        needs->cpus_per_gpu = asked(request->cpus_per_gpu);
    else if (request->tasks_per_gpu > 0)
        needs->cpus_per_gpu = asked(asked(request->tasks_per_gpu) * needs->cpus_per_task);
    else if (request->cpus_per_task == NONE)
        needs->cpus_per_gpu = asked(terms->default_cpus_per_gpu);

    needs->cpu_unit = UNIT_CORE;
    if (terms->select_parameters & SELECT_BY_CPU)
        needs->cpu_unit = UNIT_CPU;
    if (terms->select_parameters & SELECT_BY_SOCKET)
        needs->cpu_unit = UNIT_SOCKET;
}

static void resolve_sharing(struct needs *needs, const struct cluster *cluster)
{
    const struct partition *partition = needs->partition;

    needs->sharing = needs->job->request.options & REQUEST_SHARING;
    if (text_equal(cluster->select_type, "linear"))
        needs->sharing |= REQUEST_EXCLUSIVE;
    if (!partition || !text_after(partition->oversubscribe, "YES"))
        needs->sharing &= ~REQUEST_OVERSUBSCRIBE;
    if (!partition)
        return;
    if (text_equal(partition->oversubscribe, "EXCLUSIVE") ||
        partition->flags & PARTITION_EXCLUSIVE_TOPO)
        needs->sharing |= REQUEST_EXCLUSIVE;
    if (text_after(partition->oversubscribe, "FORCE") &&
        !text_equal(partition->oversubscribe, "FORCE:1"))
        needs->sharing |= REQUEST_OVERSUBSCRIBE;
    if (partition->flags & PARTITION_EXCLUSIVE_USER)
        needs->sharing |= REQUEST_EXCLUSIVE_USER;
}

static int64_t resolve_time_limit(const struct job *job, const struct partition *partition)
{
    if (job->limit_s > 0)
        return MIN(job->limit_s, YEAR_S);
    if (partition && !job->id && partition->default_time_s > 0)
        return partition->default_time_s;
    return partition && partition->max_time_s > 0 ? partition->max_time_s : YEAR_S;
}

static bool has_other_topology(const struct partition *partition, const struct cluster *cluster)
{
    return partition && partition->topology && !text_equal(partition->topology, cluster->topology);
}

/* An input that names no release of Slurm may come from any. */
static bool may_be_release_since(const struct cluster *cluster, const char *version)
{
    return !cluster->slurm_version || natsort_compare(cluster->slurm_version, version) >= 0;
}

/* From 24.11, Slurm counts the CPUs of all jobs against MaxCPUsPerNode until the partition has had
 * a job of its own. We know that it has had one only while one runs. */
static bool limits_all_cpus(const struct needs *needs, const struct snapshot *snap,
                            struct outlook *outlook)
{
    if (!needs->partition || needs->partition->max_cpus_per_node == NONE)
        return false;
    if (!may_be_release_since(&snap->cluster, "24.11"))
        return false;
    if (needs->partition->has_active_job)
        return false;
    return !outlook_hopes(outlook, DOUBT_CPU_LIMIT);
}

/* From 23.11, Slurm shows a job that has only a number of tasks with its own guess as the most
 * nodes. If Slurm has just tried the job and left it waiting, a wider range would not help. */
static bool may_have_invented_maximum(const struct job *job, const struct cluster *cluster)
{
    const struct request *request = &job->request;
    bool has_only_tasks = request->tasks_per_node == NONE && request->cpus_per_task == NONE;

    if (!job->id || text_equal(job->reason, "Resources"))
        return false;
    return has_only_tasks && request->max_nodes == 1 && may_be_release_since(cluster, "23.11");
}

/* Without -n, Slurm shows a task for each node. Only --gpus could then ask for more nodes. */
static bool may_have_invented_tasks(const struct needs *needs)
{
    const struct extent *extent = &needs->extent;

    return needs->job->id && extent->tasks == extent->min_nodes && extent->gpus > extent->tasks &&
           extent->max_nodes > extent->tasks;
}

/* For the job, what Slurm may have made up is dropped. Against it, that is taken as asked for. */
static void settle_guesses(struct needs *needs, const struct cluster *cluster,
                           struct outlook *outlook)
{
    struct extent *extent = &needs->extent;
    bool could_spread = extent->tasks > 1 || extent->gpus > 1;

    if (could_spread && may_have_invented_maximum(needs->job, cluster) &&
        outlook_hopes(outlook, DOUBT_NODE_RANGE))
        extent->max_nodes = INT32_MAX;
    if (may_have_invented_tasks(needs) && outlook_hopes(outlook, DOUBT_NODE_RANGE))
        extent->tasks = 0;
}

/* Every node of a job has at least one of its tasks, and one of the GPUs of --gpus. */
static void resolve_extent(struct needs *needs, int required_count)
{
    struct extent *extent = &needs->extent;
    int64_t tasks_per_node = asked(needs->job->request.tasks_per_node);

    extent->min_nodes = MAX(extent->min_nodes, MIN(required_count, extent->max_nodes));
    if (tasks_per_node > 0) {
        needs->least_tasks = tasks_per_node;
        extent->min_nodes = MAX(extent->min_nodes, howmany(extent->tasks, tasks_per_node));
        extent->tasks = 0;
    }
    if (extent->tasks > 0) {
        extent->min_nodes = MIN(extent->min_nodes, extent->tasks);
        extent->max_nodes = MIN(extent->max_nodes, extent->tasks);
    }
    if (extent->gpus > 0)
        extent->max_nodes = MIN(extent->max_nodes, extent->gpus);
    if (!needs->partition)
        return;
    extent->min_nodes = MAX(extent->min_nodes, asked(needs->partition->min_nodes));
    if (needs->partition->max_nodes != NONE)
        extent->max_nodes = MIN(extent->max_nodes, needs->partition->max_nodes);
}

/* The input has only the totals of the job's request. At worst the job wants whole nodes. */
static void take_totals(struct needs *needs, struct outlook *outlook)
{
    const struct job *job = needs->job;
    const struct resource *gpus = resources_find(job->total, RESOURCE_GPU);

    if (!outlook_hopes(outlook, DOUBT_REQUEST)) {
        needs->extent.min_nodes = needs->extent.max_nodes = MAX(asked(job->node_count), 1);
        needs->sharing |= REQUEST_EXCLUSIVE;
    }
    if (gpus)
        add_gres_per_job(needs, gpus);
}

struct needs needs_resolve(const struct job *job, const struct snapshot *snap,
                           const char *partition_name, int required_count, struct outlook *outlook)
{
    const struct request *request = &job->request;
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, partition_name);
    struct job_terms terms = job_terms_in(partition, &snap->cluster.terms);
    struct needs needs = {
        .job = job,
        .partition = partition,
        .partition_name = partition_name,
        .extent.min_nodes = MAX(asked(request->min_nodes), 1),
        .extent.max_nodes = request->max_nodes > 0 ? asked(request->max_nodes) : INT32_MAX,
        .extent.tasks = asked(request->tasks),
        .limit_s = resolve_time_limit(job, partition),
        .least_tasks = 1,
    };

    resolve_gres(&needs, request);
    resolve_cpus(&needs, request, &terms);
    resolve_sharing(&needs, &snap->cluster);
    if (job->id && request->tasks == NONE && request->tasks_per_node == NONE)
        needs.extent.tasks =
            asked(resources_at_least(job->total, RESOURCE_CPU)) / needs.cpus_per_task;
    if (job->id && snap->cluster.gaps & GAP_REQUESTS)
        take_totals(&needs, outlook);
    if (needs_count_gpu_types(&needs) == 0) {
        needs.cpus_per_gpu = 0;
        terms.default_mib_per_gpu = NONE;
    }
    needs.limits_all_cpus = limits_all_cpus(&needs, snap, outlook);
    needs.has_other_topology = has_other_topology(partition, &snap->cluster);
    settle_guesses(&needs, &snap->cluster, outlook);
    resolve_extent(&needs, required_count);
    needs_resolve_memory(&needs, snap, &terms, outlook);
    return needs;
}

/* The least that one node must give of a total, if no other gives more than most. */
static int64_t least_share(const struct extent *extent, int64_t total, int64_t most)
{
    int64_t share = total - (MAX(extent->max_nodes, 1) - 1) * asked(most);

    return MIN(share, howmany(total, MAX(extent->max_nodes, 1)));
}

void needs_raise_shares(struct needs *needs, struct largest_node largest)
{
    struct extent *extent = &needs->extent;
    int64_t tasks = least_share(extent, extent->tasks, largest.cpus / needs->cpus_per_task);

    needs->least_tasks = MAX(needs->least_tasks, tasks);
    if (needs->least_tasks * extent->min_nodes >= extent->tasks)
        extent->tasks = 0;
    for (int i = 0; i < needs->gres_count; i++) {
        struct gres_need *need = &needs->gres[i];

        if (!need->is_per_job)
            continue;
        need->per_node = MAX(need->per_node, least_share(extent, extent->gpus, largest.gres));
        if (need->per_node * extent->min_nodes >= extent->gpus)
            extent->gpus = 0;
    }
    if (extent->tasks == 0 && extent->gpus == 0)
        extent->max_nodes = MIN(extent->max_nodes, extent->min_nodes);
}
