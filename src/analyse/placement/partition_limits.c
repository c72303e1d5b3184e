/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/partition_limits.h"

#include <inttypes.h>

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

static int check_nodes(const struct resolved_request *resolved, struct breach *breach)
{
    const struct partition *partition = resolved->partition;
    int64_t least = resolved->size.min_nodes, most = resolved->size.max_nodes;

    if (least <= most)
        return 0;
    if (partition && partition->max_nodes == most)
        return error_set(break_limit(breach, "MaxNodes", most, least, QOS_LIFTS_MAX_NODES),
                         "Partition %s allows a job at most %" PRId64 " node%s (MaxNodes).",
                         partition->name, most, text_plural(most));
    if (partition && partition->min_nodes == least)
        return error_set(break_limit(breach, "MinNodes", least, most, QOS_LIFTS_MIN_NODES),
                         "Partition %s is for jobs of at least %" PRId64 " nodes (MinNodes).",
                         partition->name, least);
    return error_set(break_rule(breach, WAIT_REFUSED),
                     "The request needs %" PRId64 " nodes, and allows only %" PRId64
                     ". Each node must get a task, and one of the GPUs of --gpus.",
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

/* What sbatch checks before it submits a job. */
static int check_gpu_counts(const struct resolved_request *resolved, struct breach *breach)
{
    const struct request *request = &resolved->job->request;
    int64_t per_job = gpus_of_one_type(request->per_job);
    int64_t per_node = gpus_of_one_type(request->per_node);
    int64_t per_task = gpus_of_one_type(request->per_task);
    const char *rule = NULL;

    if (!counts_agree(per_job, per_node, request->min_nodes, request->max_nodes))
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

static int check_memory(const struct resolved_request *resolved, const struct snapshot *snap,
                        struct breach *breach)
{
    int64_t most_mib = job_terms_in(resolved->partition, &snap->cluster.terms).max_mib_per_node;
    struct strbuf most = { 0 };

    if (most_mib <= 0 || resolved->mib_per_node <= most_mib)
        return 0;
    size_format_mib(&most, most_mib);
    error_format(break_limit(breach, "MaxMemPerNode", most_mib, resolved->mib_per_node, 0),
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

static int check_access(const struct job *job, const struct partition *partition,
                        struct breach *breach)
{
    bool is_qos_refused = partition->allow_qos
                              ? !text_in_list(partition->allow_qos, ',', text_or(job->qos, ""))
                              : text_in_list(partition->deny_qos, ',', text_or(job->qos, ""));

    if (partition->flags & PARTITION_NEEDS_RESERVATION && !job->reservation)
        return error_set(break_rule(breach, WAIT_ACCESS),
                         "Partition %s is only for jobs with a reservation (ReqResv).",
                         partition->name);
    if (job->qos && is_qos_refused)
        return error_set(break_rule(breach, WAIT_ACCESS), "Partition %s does not take QOS %s.",
                         partition->name, job->qos);
    return 0;
}

int partition_limits_check(const struct resolved_request *resolved, const struct snapshot *snap,
                           struct breach *breach)
{
    if (!resolved->job->id && check_gpu_counts(resolved, breach) < 0)
        return -1;
    if (check_nodes(resolved, breach) < 0)
        return -1;
    if (check_memory(resolved, snap, breach) < 0)
        return -1;
    if (!resolved->partition)
        return 0;
    if (check_time(resolved, breach) < 0)
        return -1;
    return check_access(resolved->job, resolved->partition, breach);
}

bool partition_is_up(const struct partition *partition)
{
    return !partition || !partition->state || text_equal(partition->state, "UP");
}
