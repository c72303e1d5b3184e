/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/limits.h"

#include <inttypes.h>

#include "util/size.h"
#include "util/text.h"
#include "util/timestamp.h"

static int check_nodes(const struct resolved_request *resolved, struct error *why)
{
    const struct partition *partition = resolved->partition;
    const struct job_size *size = &resolved->size;

    if (size->min_nodes <= size->max_nodes)
        return 0;
    if (partition && partition->max_nodes == size->max_nodes)
        return error_set(why, "Partition %s allows a job at most %" PRId64 " node%s (MaxNodes).",
                         partition->name, partition->max_nodes, text_plural(partition->max_nodes));
    if (partition && partition->min_nodes == size->min_nodes)
        return error_set(why, "Partition %s is for jobs of at least %" PRId64 " nodes (MinNodes).",
                         partition->name, partition->min_nodes);
    return error_set(why,
                     "The request needs %" PRId64 " nodes, and allows only %" PRId64
                     ". Each node must get a task, and one of the GPUs of --gpus.",
                     size->min_nodes, size->max_nodes);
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
static int check_gpu_counts(const struct resolved_request *resolved, struct error *why)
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
    return rule ? error_set(why, "sbatch refuses the job unless %s.", rule) : 0;
}

/* Fill why, and release the value. */
static int refuse(const char *partition, struct strbuf *value, const char *what, struct error *why)
{
    error_format(why, "Partition %s allows a job at most %s%s.", partition, strbuf_str(value),
                 what);
    strbuf_release(value);
    return -1;
}

static int check_access(const struct job *job, const struct partition *partition, struct error *why)
{
    bool is_qos_refused = partition->allow_qos
                              ? !text_in_list(partition->allow_qos, ',', text_or(job->qos, ""))
                              : text_in_list(partition->deny_qos, ',', text_or(job->qos, ""));

    if (partition->flags & PARTITION_NEEDS_RESERVATION && !job->reservation)
        return error_set(why, "Partition %s is only for jobs with a reservation (ReqResv).",
                         partition->name);
    if (job->qos && is_qos_refused)
        return error_set(why, "Partition %s does not take QOS %s.", partition->name, job->qos);
    return 0;
}

int limits_check(const struct resolved_request *resolved, const struct snapshot *snap,
                 struct error *why)
{
    const struct partition *partition = resolved->partition;
    struct job_terms terms = job_terms_in(partition, &snap->cluster.terms);
    struct strbuf value = { 0 };

    if (!resolved->job->id && check_gpu_counts(resolved, why) < 0)
        return -1;
    if (check_nodes(resolved, why) < 0)
        return -1;
    if (terms.max_mib_per_node > 0 && resolved->mib_per_node > terms.max_mib_per_node) {
        size_format_mib(&value, terms.max_mib_per_node);
        return refuse(resolved->partition_name, &value, " of memory a node (MaxMemPerNode)", why);
    }
    if (!partition)
        return 0;
    if (partition->max_time_s > 0 && resolved->limit_s > partition->max_time_s &&
        !(resolved->job->request.options & REQUEST_TIME_MIN)) {
        duration_format(&value, partition->max_time_s);
        return refuse(partition->name, &value, " (MaxTime)", why);
    }
    return check_access(resolved->job, partition, why);
}

bool limits_partition_is_up(const struct partition *partition)
{
    return !partition || !partition->state || text_equal(partition->state, "UP");
}
