/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job, but for its allocations, which job_resources.c reads. */
#include "read/libslurm/convert.h"

#include "read/libslurm/id_names.h"
#include "read/slurm/report.h"
#include "util/digits.h"
#include "util/text.h"
#include "util/xalloc.h"

struct decimal {
    char text[sizeof "4294967295"];
};

/* The text behind a job's ids. */
struct job_ids {
    struct decimal job, array, task, het;
};

static const char *in_decimal(struct decimal *buffer, uint32_t value)
{
    *digits_put(buffer->text, value, digits_count(value)) = '\0';
    return buffer->text;
}

static void convert_ids(const slurm_job_info_t *info, struct job_ids *ids, struct job *job)
{
    job->id = in_decimal(&ids->job, compat_job_id(info));
    if (info->array_job_id) {
        job->array_id = in_decimal(&ids->array, info->array_job_id);
        job->array_tasks = info->array_task_str;
        if (!job->array_tasks)
            job->array_tasks = in_decimal(&ids->task, info->array_task_id);
    } else if (info->het_job_id) {
        job->het_id = in_decimal(&ids->het, info->het_job_id);
        job->het_offset = info->het_job_offset;
    }
}

static void convert_times(const slurm_job_info_t *info, struct job *job)
{
    bool has_ended = (info->job_state & JOB_STATE_BASE) > JOB_SUSPENDED;

    job->limit_s = compat_minutes_in_s(info->time_limit);
    job->submit_time = moment_here(info->submit_time);
    job->start_time = moment_here(info->start_time);
    if (has_ended || (info->job_state & JOB_COMPLETING))
        job->end_time = moment_here(info->end_time);
    job->preemptable_time = moment_here(info->preemptable_time);
    if (info->preemptable_time) /* only then does scontrol show PreemptTime */
        job->preempted_time = moment_here(info->preempt_time);
    job->run_time = moment_here(info->suspend_time);
    job->run_s = info->pre_sus_time;
}

static int64_t convert_flags(uint64_t flags)
{
    static const struct bit_pair pairs[] = {
        { GRES_ENFORCE_BIND, REQUEST_ENFORCE_BINDING },
        { GRES_DISABLE_BIND, REQUEST_DISABLE_BINDING },
        { SPREAD_SEGMENTS, REQUEST_SPREAD_SEGMENTS },
        { CONSOLIDATE_SEGMENTS, REQUEST_CONSOLIDATE_SEGMENTS },
        { SPREAD_JOB, REQUEST_SPREAD_JOB },
    };

    return convert_bits(flags, pairs, ARRAY_LEN(pairs));
}

static void report_waiting(const slurm_job_info_t *info, struct job_report *report)
{
    report->tasks_per_board = compat_known16(info->ntasks_per_board);
    report->contiguous = compat_known16(info->contiguous);
    report->time_min = compat_known32(info->time_min);
    report->reboot = info->reboot;
    report->deadline = info->deadline;
    report->has_core_spec = info->core_spec != NO_VAL16;
    report->has_node_counts = compat_has_node_counts(info);
    report->has_one_task_per_sharing = info->bitflags & GRES_ONE_TASK_PER_SHARING;
    report->burst_buffer = info->burst_buffer;
    report->cluster_features = info->cluster_features;
    report->fed_viable_siblings = info->fed_siblings_viable_str;
    if (report->max_nodes > 0) /* as scontrol shows NumNodes */
        report->num_nodes = MIN(report->num_nodes, report->max_nodes);
}

static void convert_waiting(const slurm_job_info_t *info, struct request *request)
{
    request->segment_size = compat_segment_size(info);
    request->cores_per_socket = compat_known16(info->cores_per_socket);
    request->tasks_per_socket = compat_known16(info->ntasks_per_socket);
    request->tasks_per_node = compat_known16(info->ntasks_per_node);
    request->tasks_per_core = compat_known16(info->ntasks_per_core);
    request->tasks_per_gpu = compat_known16(info->ntasks_per_tres);
    request->cpus_per_task = compat_known16(info->cpus_per_task);
    request->cpus_per_node = compat_known16(info->pn_min_cpus);
    request->threads_per_core = compat_known16(info->threads_per_core);
    compat_split_memory(info->pn_min_memory, &request->mib_per_cpu, &request->mib_per_node);
    request->switches = compat_known32(info->req_switch);
    request->switch_wait_s = compat_known32(info->wait4switch);
    request->features = info->features;
    request->required = info->req_nodes;
    request->excluded = info->exc_nodes;
    request->preferred = info->prefer;
    request->mcs_label = info->mcs_label;
    request->tmp_disk_mib = compat_known32(info->pn_min_tmp_disk);
    request->options = convert_flags(info->bitflags);
}

static void convert_request(struct pool *pool, const slurm_job_info_t *info, struct job *job)
{
    struct job_report report = {
        .num_cpus = compat_known32(info->num_cpus),
        .num_nodes = compat_known32(info->num_nodes),
        .max_nodes = compat_known32(info->max_nodes),
        .req_tres = info->tres_req_str,
        .alloc_tres = info->tres_alloc_str,
        .tres_per_job = info->tres_per_job,
        .tres_per_node = info->tres_per_node,
        .tres_per_socket = info->tres_per_socket,
        .tres_per_task = info->tres_per_task,
        .cpus_per_tres = info->cpus_per_tres,
        .mem_per_tres = info->mem_per_tres,
        .oversubscribe = compat_oversubscribe(info),
        .exclusive = compat_exclusive(info),
    };

    job->request.tasks = compat_known32(info->num_tasks);
    job->request.sockets_per_node = compat_known16(info->sockets_per_node);
    job->request.licenses = info->licenses;
    if (job->state.phase == JOB_WAITING) {
        convert_waiting(info, &job->request);
        report_waiting(info, &report);
    }
    job_report_apply(&report, job, pool);
}

void convert_job(struct pipe_writer *pipe, const slurm_job_info_t *info,
                 const struct allocation_groups *groups)
{
    struct job_ids ids;
    struct job job;

    record_init(KIND_JOB, &job);
    convert_ids(info, &ids, &job);
    job.name = info->name;
    job.owner = user_name(info->user_id);
    job.group = group_name(info->group_id);
    job.account = info->account;
    job.qos = info->qos;
    job.partition = info->partition;
    job.state = job_state_parse(slurm_job_state_string(info->job_state));
    job.reason = text_or(info->state_desc, slurm_job_state_reason_string(info->state_reason));
    job.dependency = info->dependency;
    job.priority = info->priority;
    job.nodelist = info->nodes;
    job.planned_nodes = info->sched_nodes;
    job.reservation = info->resv_name;
    convert_times(info, &job);
    convert_request(&pipe->pool, info, &job);
    pipe_put_job(pipe, &job, groups);
}
