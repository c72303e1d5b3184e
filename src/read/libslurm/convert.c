/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/convert.h"

#include <stdio.h>
#include <time.h>

#include "read/libslurm/id_names.h"
#include "read/slurm/gres.h"
#include "read/slurm/settings.h"
#include "util/text.h"
#include "util/timestamp.h"

struct decimal {
    char text[sizeof "4294967295"];
};

/* The text behind a job's ids. */
struct job_ids {
    struct decimal job, array, task, het;
};

void convert_cluster(struct pipe_writer *pipe, const slurm_conf_t *conf)
{
    struct settings settings = {
        .route_plugin = compat_route_plugin(conf),
        .topology_plugin = conf->topology_plugin,
        .topology_param = conf->topology_param,
        .preempt_type = conf->preempt_type,
        .preempt_params = compat_preempt_params(conf),
    };
    struct cluster cluster;

    record_init(KIND_CLUSTER, &cluster);
    cluster.name = conf->cluster_name;
    cluster.time = timestamp_from_epoch(time(NULL));
    cluster.slurm_version = conf->version;
    cluster.tree_width = conf->tree_width;
    cluster.next_job_id = conf->next_job_id;
    cluster.preempt_mode = slurm_preempt_mode_string(conf->preempt_mode);
    cluster.private_data = conf->private_data & PRIVATE_DATA_JOBS ? "jobs" : NULL;
    settings_apply(&settings, &cluster);
    pipe_put(pipe, KIND_CLUSTER, &cluster);
}

void convert_node(struct pipe_writer *pipe, node_info_t *info)
{
    struct pool *pool = &pipe->pool;
    struct node node;

    record_init(KIND_NODE, &node);
    node.name = info->name;
    node.hostname = info->node_hostname;
    node.topology = compat_node_topology(info);
    node.state.text = slurm_node_state_string_complete(info->node_state);
    node.reason = info->reason;
    if (info->reason && info->reason_time) {
        node.reason_user = user_name(info->reason_uid);
        node.reason_time = timestamp_from_epoch(info->reason_time);
    }
    node.cores = (int64_t)info->sockets * info->cores;
    node.threads = info->threads;
    node.mem_mib = (int64_t)info->real_memory;
    node.free_mem_mib = compat_known64(info->free_mem);
    node.load_percent = compat_known32(info->cpu_load);
    node.features = info->features;
    node.partitions = info->partitions;
    resources_put_count(pool, &node.configured, RESOURCE_CPU, info->cpus);
    resources_put_count(pool, &node.configured, RESOURCE_GPU, gres_count(info->gres));
    resources_put_count(pool, &node.in_use, RESOURCE_CPU, compat_used_cpus(info));
    resources_put_count(pool, &node.in_use, RESOURCE_GPU, gres_count(info->gres_used));
    pipe_put(pipe, KIND_NODE, &node);
}

static const char *in_decimal(struct decimal *room, uint32_t value)
{
    snprintf(room->text, sizeof room->text, "%u", value);
    return room->text;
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

    if (compat_known32(info->time_limit) != NONE)
        job->limit_s = (int64_t)info->time_limit * 60;
    job->submit_time = timestamp_from_epoch(info->submit_time);
    job->start_time = timestamp_from_epoch(info->start_time);
    if (has_ended || (info->job_state & JOB_COMPLETING))
        job->end_time = timestamp_from_epoch(info->end_time);
    job->preemptable_time = timestamp_from_epoch(info->preemptable_time);
}

static void convert_total(struct pool *pool, const slurm_job_info_t *info, struct job *job)
{
    const char *tres = text_or(info->tres_alloc_str, info->tres_req_str);

    job->node_count = compat_known32(info->num_nodes);
    resources_put_count(pool, &job->total, RESOURCE_CPU, compat_known32(info->num_cpus));
    resources_put_count(
        pool, &job->total, RESOURCE_GPU,
        gres_count_job(tres, info->tres_per_job, info->tres_per_node, job->node_count));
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
    job.state.text = slurm_job_state_string(info->job_state);
    job.reason = text_or(info->state_desc, slurm_job_state_reason_string(info->state_reason));
    job.dependency = info->dependency;
    job.priority = info->priority;
    convert_times(info, &job);
    convert_total(&pipe->pool, info, &job);
    job.nodelist = info->nodes;
    job.reservation = info->resv_name;
    job.features = info->features;
    job.licenses = info->licenses;
    job.required = info->req_nodes;
    job.excluded = info->exc_nodes;
    pipe_put_job(pipe, &job, groups);
}

static const char *partition_state(uint16_t state_up)
{
    switch (state_up) {
    case PARTITION_UP:
        return "UP";
    case PARTITION_DOWN:
        return "DOWN";
    case PARTITION_DRAIN:
        return "DRAIN";
    default:
        return "INACTIVE";
    }
}

void convert_partition(struct pipe_writer *pipe, const partition_info_t *info,
                       const slurm_conf_t *conf)
{
    uint16_t preempt_mode =
        info->preempt_mode == NO_VAL16 ? conf->preempt_mode : info->preempt_mode;
    struct partition partition;

    record_init(KIND_PARTITION, &partition);
    partition.name = info->name;
    partition.state = partition_state(info->state_up);
    partition.nodelist = info->nodes;
    partition.preempt_mode = slurm_preempt_mode_string(preempt_mode);
    partition.topology = compat_partition_topology(info);
    partition.tier = info->priority_tier;
    partition.grace_s = compat_known32(info->grace_time);
    pipe_put(pipe, KIND_PARTITION, &partition);
}
