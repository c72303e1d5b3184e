/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/partition_limits.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analyse/network/blocks.h"
#include "analyse/placement/node_avail.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/size.h"
#include "util/text.h"
#include "util/timestamp.h"

/* Fill in all but the sentence, and return the place for that. */
static struct error *break_limit(struct breach *breach, const char *name, int64_t limit,
                                 int64_t asked, int64_t lifted_by)
{
    *breach = (struct breach){ WAIT_LIMIT, .name = name, limit, asked, lifted_by };
    return &breach->why;
}

static struct error *break_rule(struct breach *breach, enum wait_cause cause)
{
    *breach = (struct breach){ .cause = cause };
    return &breach->why;
}

/* The least nodes that the job has once it is submitted. Slurm raises those to the lowest MinNodes
 * of the job's partitions, but under EnforcePartLimits only for a job without -N. */
static int64_t submitted_min_nodes(const struct resolved_request *resolved,
                                   const struct snapshot *snap)
{
    const struct job *job = resolved->job;

    if (job->request.min_nodes > 0 && (job->id || snap->cluster.scheduling.partition_limits))
        return job->request.min_nodes;
    return MAX(resolved_lowest_min_nodes(resolved, snap), job->request.min_nodes);
}

static int check_nodes(const struct resolved_request *resolved, const struct snapshot *snap,
                       struct breach *breach)
{
    const struct request *request = &resolved->job->request;
    const struct partition *partition = resolved->partition;
    int64_t least = resolved->size.min_nodes, most = resolved->size.max_nodes;
    int64_t least_allowed = partition ? partition->min_nodes : NONE;
    int64_t most_allowed = partition ? partition->max_nodes : NONE;
    int64_t least_asked = MIN(most, submitted_min_nodes(resolved, snap));
    int64_t most_asked = MAX(request->max_nodes, least);

    if (most_allowed != NONE && most_asked > most_allowed &&
        !(resolved->qos_flags & QOS_LIFTS_MAX_NODES))
        return error_set(
            break_limit(breach, "MaxNodes", most_allowed, most_asked, QOS_LIFTS_MAX_NODES),
            "Partition %s allows a job at most %" PRId64 " node%s (MaxNodes).",
            resolved->partition_name, most_allowed, text_plural(most_allowed));
    if (least_asked < least_allowed && !(resolved->qos_flags & QOS_LIFTS_MIN_NODES))
        return error_set(
            break_limit(breach, "MinNodes", least_allowed, least_asked, QOS_LIFTS_MIN_NODES),
            "Partition %s is for jobs of at least %" PRId64 " nodes (MinNodes).",
            resolved->partition_name, least_allowed);
    if (least <= most)
        return 0;
    return error_set(break_rule(breach, WAIT_REFUSED),
                     "The request needs %" PRId64 " nodes, and allows only %" PRId64
                     ". Its counts of nodes, tasks and GPUs do not agree.",
                     least, most);
}

/* 0 unless all GPUs of the list are of one type, or of no named type. */
static int64_t gpus_of_one_type(const struct resources *list)
{
    const struct resource *first = resources_find(list, RESOURCE_GPU);

    return first && first->count == resources_at_least(list, RESOURCE_GPU) ? first->count : 0;
}

/* Whether whole is part times a number from least to most. A count of 0 is not asked for, and NONE
 * is no bound. */
static bool counts_agree(int64_t whole, int64_t part, int64_t least, int64_t most)
{
    if (whole <= 0 || part <= 0)
        return true;
    return whole % part == 0 && whole / part >= least && (most == NONE || whole / part <= most);
}

static bool tells_number_of_tasks(const struct request *request)
{
    bool has_exact_nodes = request->min_nodes > 0 && request->min_nodes == request->max_nodes;

    return request->tasks > 0 || request->tasks_per_node > 0 || request->per_job || has_exact_nodes;
}

static bool needs_cons_tres(const struct request *request)
{
    if (request->per_job || request->per_socket || request->per_task)
        return true;
    return request->cpus_per_gpu > 0 || request->mib_per_gpu > 0;
}

/* What sbatch checks before it submits a job. */
static int check_gpu_counts(const struct resolved_request *resolved, const struct snapshot *snap,
                            struct breach *breach)
{
    const struct request *request = &resolved->job->request;
    int64_t per_job = gpus_of_one_type(request->per_job);
    int64_t per_node = gpus_of_one_type(request->per_node);
    int64_t per_task = gpus_of_one_type(request->per_task);
    const char *rule = NULL;

    if (needs_cons_tres(request) &&
        !text_equal(text_or(snap->cluster.select_type, "cons_tres"), "cons_tres"))
        rule = "it asks for GPUs by the node alone, as this cluster lacks select/cons_tres";
    else if (!counts_agree(per_job, per_node, request->min_nodes, request->max_nodes))
        rule = "--gpus is the GPUs of a node times the nodes";
    else if (!counts_agree(per_job, per_task, request->tasks, request->tasks))
        rule = "--gpus is --gpus-per-task times the tasks";
    else if (!counts_agree(per_node, per_task, request->tasks_per_node, request->tasks_per_node))
        rule = "the GPUs of a node are --gpus-per-task times the tasks of a node";
    else if (!counts_agree(request->tasks, request->tasks_per_gpu, NONE, NONE))
        rule = "-n is a multiple of --ntasks-per-gpu";
    else if (per_task > 0 && !tells_number_of_tasks(request))
        rule = "--gpus-per-task comes with -n or --gpus";
    else if (request->mib_per_gpu > 0 && resolved_gpu_type_count(resolved) == 0)
        rule = "--mem-per-gpu comes with GPUs";
    if (!rule)
        return 0;
    return error_set(break_rule(breach, WAIT_REFUSED), "sbatch refuses the job unless %s.", rule);
}

/* The CPUs by which Slurm multiplies --mem-per-cpu, before it has chosen any node. A whole node
 * counts as the partition's largest, and before 24.11 as its first. */
static int64_t guess_cpus_per_node(const struct resolved_request *resolved,
                                   const struct snapshot *snap)
{
    const struct request *request = &resolved->job->request;
    int64_t tasks = MAX(request->tasks_per_node, 1), cpus = 0;
    bool is_exclusive = resolved->sharing & REQUEST_EXCLUSIVE;
    struct ints nodes = { 0 };

    if (snapshot_has_select_linear(snap)) /* the plugin has not yet had its say */
        is_exclusive =
            request->options & REQUEST_EXCLUSIVE ||
            (resolved->partition && text_equal(resolved->partition->oversubscribe, "EXCLUSIVE"));
    if (request->tasks > 0 && request->max_nodes > 0)
        tasks = MAX(tasks, howmany(request->tasks, request->max_nodes));
    if (!is_exclusive)
        return MAX(MIN(tasks, MAX_CPUS) * resolved->cpus_per_task, resolved->cpus_per_node);
    snapshot_partition_nodes(snap, resolved->partition_name, &nodes);
    if (!snapshot_may_be_since(snap, "24.11"))
        nodes.n = MIN(nodes.n, 1);
    for (int i = 0; i < nodes.n; i++)
        cpus = MAX(cpus, node_total(&snap->nodes.v[nodes.v[i]], RESOURCE_CPU));
    free(nodes.v);
    return cpus;
}

/* A job without an amount of memory counts with all the memory of the partition's first node. Which
 * node that is cannot be told, so this takes the smallest. */
static int64_t find_least_node_mib(const struct resolved_request *resolved,
                                   const struct snapshot *snap)
{
    struct ints nodes = { 0 };
    int64_t least = 0;

    snapshot_partition_nodes(snap, resolved->partition_name, &nodes);
    for (int i = 0; i < nodes.n; i++) {
        int64_t mib = node_avail_when_empty(&snap->nodes.v[nodes.v[i]],
                                            &(struct resource){ .kind = RESOURCE_MEMORY });

        least = i == 0 ? mib : MIN(least, mib);
    }
    free(nodes.v);
    return least;
}

static int check_memory(const struct resolved_request *resolved, const struct snapshot *snap,
                        struct breach *breach)
{
    int64_t most_mib = job_terms_in(resolved->partition, &snap->cluster.terms).max_mib_per_node;
    int64_t asked_mib = resolved->mib_per_node;
    struct strbuf most = { 0 };

    if (most_mib > 0 && resolved->mib_per_cpu > 0)
        asked_mib = MIN(resolved->mib_per_cpu, INT32_MAX) *
                    MIN(guess_cpus_per_node(resolved, snap), MAX_CPUS);
    if (most_mib > 0 && !resolved->job->id && !resolved_has_memory_amount(resolved))
        asked_mib = find_least_node_mib(resolved, snap);
    if (most_mib <= 0 || asked_mib <= most_mib)
        return 0;
    size_format_mib(&most, most_mib);
    error_format(break_limit(breach, "MaxMemPerNode", most_mib, asked_mib, 0),
                 "Partition %s allows a job at most %s of memory a node (MaxMemPerNode).",
                 resolved->partition_name, most.data);
    strbuf_release(&most);
    return -1;
}

static int check_time(const struct resolved_request *resolved, struct breach *breach)
{
    int64_t most_s = resolved->partition->max_time_s;
    struct strbuf most = { 0 };

    if (most_s <= 0 || resolved->limit_s <= most_s || resolved->qos_flags & QOS_LIFTS_TIME_LIMIT)
        return 0;
    if (resolved->job->request.options & REQUEST_TIME_MIN)
        return 0;
    duration_format(&most, most_s);
    error_format(break_limit(breach, "MaxTime", most_s / MINUTE_S, resolved->limit_s / MINUTE_S,
                             QOS_LIFTS_TIME_LIMIT),
                 "Partition %s allows a job at most %s (MaxTime).", resolved->partition_name,
                 most.data);
    strbuf_release(&most);
    return -1;
}

/* Under select/linear, MaxCPUsPerNode bounds only the CPUs of the whole job. */
static int check_cpus_under_linear(const struct resolved_request *resolved,
                                   const struct snapshot *snap, struct breach *breach)
{
    const struct partition *partition = resolved->partition;

    if (partition->max_cpus_per_node == NONE || !snapshot_has_select_linear(snap) ||
        !partition_is_too_small(partition, snap, &resolved->job->request))
        return 0;
    return error_set(break_rule(breach, WAIT_REFUSED),
                     "Partition %s has too few nodes for the job, with MaxCPUsPerNode=%" PRId64 ".",
                     partition->name, partition->max_cpus_per_node);
}

bool partition_takes_qos(const struct partition *partition, const char *qos)
{
    if (partition->allow_qos)
        return text_in_list_nocase(partition->allow_qos, qos);
    return !text_in_list_nocase(partition->deny_qos, qos);
}

static int check_access(const struct job *job, const struct partition *partition,
                        struct breach *breach)
{
    if (partition->flags & PARTITION_NEEDS_RESERVATION && !job->reservation)
        return error_set(break_rule(breach, WAIT_ACCESS),
                         "Partition %s is only for jobs with a reservation (ReqResv).",
                         partition->name);
    if (job->qos && !partition_takes_qos(partition, job->qos))
        return error_set(break_rule(breach, WAIT_ACCESS), "Partition %s does not take QOS %s.",
                         partition->name, job->qos);
    return 0;
}

static int check_segment(const struct resolved_request *resolved, const struct snapshot *snap,
                         struct breach *breach)
{
    const struct request *request = &resolved->job->request;
    int64_t size = resolved->segment_size, node_count = resolved->size.min_nodes;
    bool is_recent = snapshot_may_be_since(snap, "25.11");
    struct error *why = break_rule(breach, WAIT_REFUSED), ignored;
    int64_t listed = hostlist_count(request->required, &ignored);

    if (request->segment_size > 0 && !snapshot_may_be_since(snap, "24.05"))
        return error_set(why, "Slurm %s has no --segment.", snap->cluster.slurm_version);
    if (request->options & (REQUEST_SPREAD_SEGMENTS | REQUEST_CONSOLIDATE_SEGMENTS) && !is_recent)
        return error_set(why, "Slurm %s can neither spread nor consolidate segments.",
                         snap->cluster.slurm_version);
    if (size == 0 || request->segment_size == NONE)
        return 0;
    if (node_count % size != 0)
        return error_set(why,
                         "The job's %" PRId64 " node%s cannot be cut into segments of %" PRId64 ".",
                         node_count, text_plural(node_count), size);
    if (!is_recent && size > blocks_base_size(snap))
        return error_set(why, "Before Slurm 25.11, a segment must fit in one block of %d nodes.",
                         blocks_base_size(snap));
    if (listed > 0 && size < node_count && !is_recent)
        return error_set(why,
                         "Before Slurm 25.11, a job of several segments cannot have a --nodelist.");
    if (listed > 0 && size < node_count && listed < node_count)
        return error_set(why,
                         "The --nodelist of a job of several segments must have all its nodes.");
    return 0;
}

int partition_limits_check(const struct resolved_request *resolved, const struct snapshot *snap,
                           struct breach *breach)
{
    if (!resolved->job->id && check_gpu_counts(resolved, snap, breach) < 0)
        return -1;
    if (check_nodes(resolved, snap, breach) < 0)
        return -1;
    if (check_segment(resolved, snap, breach) < 0)
        return -1;
    if (check_memory(resolved, snap, breach) < 0)
        return -1;
    if (!resolved->partition)
        return 0;
    if (check_cpus_under_linear(resolved, snap, breach) < 0)
        return -1;
    if (check_time(resolved, breach) < 0)
        return -1;
    return check_access(resolved->job, resolved->partition, breach);
}

/* The CPUs that sbatch works out from the options alone. */
static int64_t count_submitted_cpus(const struct request *request)
{
    int64_t nodes = MIN(MAX(request->min_nodes, 1), INT32_MAX);
    int64_t tasks = request->tasks > 0 ? request->tasks
                                       : nodes * MIN(MAX(request->tasks_per_node, 1), MAX_CPUS);

    if (request->options & REQUEST_OVERCOMMIT)
        return nodes;
    return MIN(tasks, INT32_MAX) * MIN(MAX(request->cpus_per_task, 1), MAX_CPUS);
}

bool partition_is_too_small(const struct partition *partition, const struct snapshot *snap,
                            const struct request *request)
{
    struct ints members = { 0 }, required = { 0 };
    bool lacks_required = false, lacks_size;
    int64_t cpus = 0;

    snapshot_partition_nodes(snap, partition->name, &members);
    snapshot_find_hosts(snap, request->required, &required, NULL);
    for (int i = 0; i < required.n; i++)
        lacks_required |= !ints_sorted_contain(&members, required.v[i]);
    for (int i = 0; i < members.n; i++)
        cpus += node_total(&snap->nodes.v[members.v[i]], RESOURCE_CPU);
    if (partition->max_cpus_per_node != NONE)
        cpus = MIN(cpus, MIN(partition->max_cpus_per_node, MAX_CPUS) * members.n);
    lacks_size = request->min_nodes > members.n || count_submitted_cpus(request) > cpus;
    free(members.v);
    free(required.v);
    return lacks_required || (lacks_size && partition_runs_queue(partition));
}

bool partition_runs_queue(const struct partition *partition)
{
    return !partition || !partition->state || text_in_list("UP DRAIN", ' ', partition->state);
}

bool partition_starts_job(const struct resolved_request *resolved)
{
    const struct partition *partition = resolved->partition;
    bool is_draining = partition && text_equal(partition->state, "DRAIN");

    return partition_runs_queue(partition) && (resolved->job->id || !is_draining);
}
