/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's request and totals, from its report. */
#include "read/slurm/report.h"

#include "model/setting_table.h"
#include "read/slurm/gres.h"
#include "util/bounds.h"
#include "util/size.h"
#include "util/text.h"
#include "util/xalloc.h"

static int64_t sharing_options(const struct job_report *report)
{
    static const struct {
        const char *word;
        enum request_option option;
    } words[] = {
        { "NODE", REQUEST_EXCLUSIVE },    { "USER", REQUEST_EXCLUSIVE_USER },
        { "MCS", REQUEST_EXCLUSIVE_MCS }, { "TOPO", REQUEST_EXCLUSIVE_TOPO },
        { "YES", REQUEST_OVERSUBSCRIBE },
    };
    int64_t options = 0;

    for (int i = 0; i < ARRAY_LEN(words); i++) {
        if (text_equal(report->oversubscribe, words[i].word) ||
            text_equal(report->exclusive, words[i].word))
            options |= words[i].option;
    }
    /* Before Exclusive came in 26.05, an ordinary job had OverSubscribe=OK. */
    if (!report->exclusive && text_equal(report->oversubscribe, "NO"))
        options |= REQUEST_EXCLUSIVE;
    return options;
}

/* The number for GPUs in CpusPerTres or MemPerTres. */
static int64_t per_gpu(struct pool *pool, const char *text)
{
    return resources_count(gres_parse(pool, text), RESOURCE_GPU);
}

static void drop_unless_above(int64_t *number, int64_t least)
{
    if (*number <= least)
        *number = NONE;
}

/* NumNodes starts with Slurm's guess at the nodes that the job will get. From 23.11 on, Slurm shows
 * that guess as the maximum too, if the job gave only a number of tasks. */
static void read_node_range(const struct job_report *report, struct request *request)
{
    const char *asked = tres_value(report->req_tres, "node");
    bool has_only_tasks = request->tasks_per_node == NONE && request->cpus_per_task == NONE;

    request->min_nodes = asked ? text_scan_number(&asked) : report->num_nodes;
    request->max_nodes = report->max_nodes;
    drop_unless_above(&request->max_nodes, 0);
    if (has_only_tasks && report->num_nodes > request->min_nodes &&
        report->max_nodes == report->num_nodes)
        request->max_nodes = NONE;
    /* Slurm 26.05 gives a job without -N a node for each task at most, whatever MaxNodes is. */
    if (request->max_nodes == request->tasks && request->max_nodes > request->min_nodes)
        request->max_nodes = NONE;
}

static void read_request(const struct job_report *report, struct request *request,
                         struct pool *pool)
{
    request->per_job = gres_parse(pool, report->tres_per_job);
    request->per_node = gres_parse(pool, report->tres_per_node);
    request->per_socket = gres_parse(pool, report->tres_per_socket);
    request->per_task = gres_parse(pool, report->tres_per_task);
    request->cpus_per_gpu = per_gpu(pool, report->cpus_per_tres);
    request->mib_per_gpu = per_gpu(pool, report->mem_per_tres);
    request->options |= sharing_options(report);
    if (request->mib_per_gpu != NONE) { /* the other two amounts are then leftovers */
        request->mib_per_node = NONE;
        request->mib_per_cpu = NONE;
    }
    drop_unless_above(&request->sockets_per_node, 0);
    drop_unless_above(&request->tasks, 0);
    drop_unless_above(&request->tasks_per_node, 0);
    drop_unless_above(&request->tasks_per_core, 0);
    drop_unless_above(&request->tasks_per_gpu, 0);
    drop_unless_above(&request->threads_per_core, 0);
    drop_unless_above(&request->cpus_per_task, 1);
    drop_unless_above(&request->cpus_per_node, 1);
    drop_unless_above(&request->switches, 0);
    if (request->switches == NONE)
        request->switch_wait_s = NONE;
    read_node_range(report, request);
}

static void read_other_options(const struct job_report *report, struct request *request)
{
    const struct {
        bool is_given;
        enum request_option option;
    } options[] = {
        { request->cores_per_socket > 0, REQUEST_SOCKETS },
        { request->tasks_per_socket > 0, REQUEST_SOCKETS },
        { report->tasks_per_board > 0, REQUEST_SOCKETS },
        { request->tmp_disk_mib > 0, REQUEST_TMP_DISK },
        { request->segment_size > 0, REQUEST_SEGMENT },
        { report->contiguous > 0, REQUEST_CONTIGUOUS },
        { report->time_min > 0, REQUEST_TIME_MIN },
        { report->has_core_spec, REQUEST_CORE_SPEC },
        { report->has_node_counts, REQUEST_NODE_COUNTS },
    };

    for (int i = 0; i < ARRAY_LEN(options); i++) {
        if (options[i].is_given)
            request->options |= options[i].option;
    }
    drop_unless_above(&request->cores_per_socket, 0);
    drop_unless_above(&request->tasks_per_socket, 0);
    drop_unless_above(&request->tmp_disk_mib, 0);
    drop_unless_above(&request->segment_size, 0);
}

static void note_unmodelled(const struct job_report *report, struct request *request,
                            struct pool *pool)
{
    const char **list = &request->unmodelled;

    setting_note(pool, list, KIND_JOB, "BurstBuffer", report->burst_buffer);
    setting_note(pool, list, KIND_JOB, "ClusterFeatures", report->cluster_features);
    setting_note_if(pool, list, KIND_JOB, "Deadline", report->deadline > 0);
    setting_note(pool, list, KIND_JOB, "FedViableSiblings", report->fed_viable_siblings);
    setting_note_if(pool, list, KIND_JOB, "GresOneTaskPerSharing",
                    report->has_one_task_per_sharing);
    setting_note_if(pool, list, KIND_JOB, "NtasksPerBoard", report->tasks_per_board > 0);
    setting_note_if(pool, list, KIND_JOB, "Reboot", report->reboot > 0);
}

static int64_t gpus_times(const struct resources *each, int64_t times)
{
    int64_t gpus = resources_at_least(each, RESOURCE_GPU);

    return gpus > MAX_CPUS || times < 1 || times > INT32_MAX ? gpus : gpus * times;
}

/* The fewest GPUs that the request can come to. */
static int64_t gpus_asked(const struct job *job)
{
    const struct request *request = &job->request;
    int64_t sockets =
        MIN(job->node_count, MAX_NODES) * MIN(MAX(request->sockets_per_node, 1), MAX_CPUS);
    int64_t gpus = gpus_times(request->per_job, 1);

    gpus = MAX(gpus, gpus_times(request->per_node, job->node_count));
    gpus = MAX(gpus, gpus_times(request->per_socket, sockets));
    return MAX(gpus, gpus_times(request->per_task, request->tasks));
}

static bool has_other_gres(const struct job *job)
{
    const struct request *request = &job->request;
    const struct resources *lists[] = { job->total, request->per_job, request->per_node,
                                        request->per_socket, request->per_task };

    for (int i = 0; i < ARRAY_LEN(lists); i++) {
        if (resources_find(lists[i], RESOURCE_GRES))
            return true;
    }
    return false;
}

/* The kinds of resource of which each node holds an equal part of the job's total. GRES other than
 * GPUs may be shares of GPUs, and no total tells which GPUs those are. */
static int64_t find_even_kinds(const struct job *job)
{
    int64_t gpus = resources_at_least(job->total, RESOURCE_GPU);
    int64_t kinds = 0;

    if (job->node_count == 1 && resources_find(job->total, RESOURCE_MEMORY))
        kinds |= KIND_BIT(RESOURCE_MEMORY);
    if (has_other_gres(job))
        return kinds;
    if (job->node_count == 1 || gpus == gpus_times(job->request.per_node, job->node_count))
        kinds |= KIND_BIT(RESOURCE_GPU);
    return kinds | KIND_BIT(RESOURCE_GRES);
}

/* A list of TRES has GPUs only where the site accounts for them. */
static void read_total(const struct job_report *report, struct job *job, struct pool *pool)
{
    const char *tres = text_or(report->alloc_tres, report->req_tres);
    const char *memory = tres_value(tres, "mem");

    job->total = gres_parse_tres(pool, tres);
    if (resources_at_least(job->total, RESOURCE_GPU) == 0 && gpus_asked(job) > 0)
        resources_put_count(pool, &job->total, RESOURCE_GPU, gpus_asked(job));
    resources_put_count(pool, &job->total, RESOURCE_CPU, report->num_cpus);
    if (memory && job->state.phase != JOB_WAITING)
        resources_put_count(pool, &job->total, RESOURCE_MEMORY, size_scan_mib(&memory));
}

void job_report_apply(const struct job_report *report, struct job *job, struct pool *pool)
{
    job->node_count = report->num_nodes;
    read_request(report, &job->request, pool);
    if (job->state.phase == JOB_WAITING) {
        read_other_options(report, &job->request);
        note_unmodelled(report, &job->request, pool);
    }
    read_total(report, job, pool);
    job->even_kinds = find_even_kinds(job);
}
