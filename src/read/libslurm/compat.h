/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All that differs between the releases of libslurm, but for the layout in job_resources.c. */
#ifndef LML_READ_LIBSLURM_COMPAT_H
#define LML_READ_LIBSLURM_COMPAT_H

#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define SLURM_SINCE(year, month) (SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(year, month, 0))

/* Every release exports these functions, and none declares them. */
extern int slurm_bit_test(bitstr_t *bits, int64_t bit);
extern int64_t slurm_bit_size(bitstr_t *bits);
extern char *slurm_node_state_string_complete(uint32_t state);
extern const char *slurm_preempt_mode_string(uint16_t mode);
extern const char *slurm_job_state_string(uint32_t state);
extern const char *slurm_job_share_string(uint16_t shared);
extern char *slurm_reservation_flags_string(reserve_info_t *reservation);
#if !SLURM_SINCE(24, 5)
#define slurm_job_state_reason_string slurm_job_reason_string
#endif
extern const char *slurm_job_state_reason_string(enum job_state_reason reason);

/* The release that we were built for, such as "22.05.8". */
static inline const char *compat_slurm_version(void)
{
    static char text[16];

    snprintf(text, sizeof text, "%d.%02d.%d", (int)SLURM_VERSION_MAJOR(SLURM_VERSION_NUMBER),
             (int)SLURM_VERSION_MINOR(SLURM_VERSION_NUMBER),
             (int)SLURM_VERSION_MICRO(SLURM_VERSION_NUMBER));
    return text;
}

/* -1 for Slurm's NO_VAL and INFINITE, which are the two largest values of each width. */
static inline int64_t compat_known16(uint16_t value)
{
    return value >= NO_VAL16 ? -1 : (int64_t)value;
}

static inline int64_t compat_known32(uint32_t value)
{
    return value >= NO_VAL ? -1 : (int64_t)value;
}

static inline int64_t compat_known64(uint64_t value)
{
    return value >= NO_VAL64 ? -1 : (int64_t)value;
}

static inline int64_t compat_minutes_in_s(uint32_t minutes)
{
    return minutes >= NO_VAL ? -1 : (int64_t)minutes * 60;
}

/* Slurm has one number for memory per CPU and memory per node, with a flag that says which. Set
 * *per_cpu or *per_node accordingly. */
static inline void compat_split_memory(uint64_t value, int64_t *per_cpu, int64_t *per_node)
{
    if (value >= NO_VAL64)
        return;
    if (value & MEM_PER_CPU)
        *per_cpu = (int64_t)(value & ~MEM_PER_CPU);
    else
        *per_node = (int64_t)value;
}

/* Whether the record is one layer of a hierarchical resource. */
static inline bool compat_license_is_layer(const slurm_license_info_t *license)
{
#if SLURM_SINCE(25, 5)
    return license->mode != 0;
#else
    (void)license;
    return false;
#endif
}

static inline int64_t compat_used_memory(node_info_t *node)
{
#if SLURM_SINCE(25, 5)
    return compat_known64(node->alloc_memory);
#else
    uint64_t mib = 0;

    slurm_get_select_nodeinfo(node->select_nodeinfo, SELECT_NODEDATA_MEM_ALLOC,
                              NODE_STATE_ALLOCATED, &mib);
    return compat_known64(mib);
#endif
}

static inline int64_t compat_used_cpus(node_info_t *node)
{
#if SLURM_SINCE(25, 5)
    return node->alloc_cpus;
#else
    uint16_t count = 0;

    slurm_get_select_nodeinfo(node->select_nodeinfo, SELECT_NODEDATA_SUBCNT, NODE_STATE_ALLOCATED,
                              &count);
    return count;
#endif
}

static inline uint32_t compat_job_id(const slurm_job_info_t *job)
{
#if SLURM_SINCE(26, 5)
    return job->step_id.job_id;
#else
    return job->job_id;
#endif
}

static inline int compat_load_job(job_info_msg_t **jobs, uint32_t id, uint16_t flags)
{
#if SLURM_SINCE(26, 5)
    slurm_step_id_t step = SLURM_STEP_ID_INITIALIZER;

    step.job_id = id;
    return slurm_load_job(jobs, step, flags);
#else
    return slurm_load_job(jobs, id, flags);
#endif
}

/* Members and flags, by the release in which they came or went. */

#if SLURM_SINCE(23, 2)
#define compat_preempt_params(conf) ((conf)->preempt_params)
#define compat_has_node_counts(job) ((job)->job_size_str != NULL)
#define compat_max_cpus_per_socket(partition) compat_known32((partition)->max_cpus_per_socket)
#define compat_license_deficit(license) ((license)->last_deficit)
#define COMPAT_PRIVATE_CLOUD_NODES 0
#else
#define compat_preempt_params(conf) NULL
#define compat_has_node_counts(job) false
#define compat_max_cpus_per_socket(partition) (-1)
#define compat_license_deficit(license) 0
#define COMPAT_PRIVATE_CLOUD_NODES PRIVATE_CLOUD_NODES
#endif

#if SLURM_SINCE(23, 11)
#define compat_route_plugin(conf) NULL
#else
#define compat_route_plugin(conf) ((conf)->route_plugin)
#define GRES_ONE_TASK_PER_SHARING 0
#endif

#if SLURM_SINCE(24, 5)
#define COMPAT_PART_FLAG_EXCLUSIVE_TOPO PART_FLAG_EXCLUSIVE_TOPO
#define compat_run_seconds(used_limits) ((used_limits)->tres_run_secs)
#define compat_restricted_cores(node) ((node)->gpu_spec)
#define compat_restricted_per_gpu(node) compat_known16((node)->res_cores_per_gpu)
#define compat_power_parameters(conf) NULL
#define compat_reservation_watts(reservation) 0
#else
#define COMPAT_PART_FLAG_EXCLUSIVE_TOPO 0
#define compat_run_seconds(used_limits) NULL
#define compat_restricted_cores(node) NULL
#define compat_restricted_per_gpu(node) (-1)
#define compat_power_parameters(conf) ((conf)->power_parameters)
#define compat_reservation_watts(reservation) compat_known32((reservation)->resv_watts)
#endif

#if SLURM_SINCE(25, 5)
#define compat_node_topology(node) ((node)->topology_str)
#define compat_partition_topology(partition) ((partition)->topology_name)
#define compat_segment_size(job) ((job)->segment_size)
#define COMPAT_PRIORITY_FLAGS_MAX_TRES_GRES PRIORITY_FLAGS_MAX_TRES_GRES
#else
#define compat_node_topology(node) NULL
#define compat_partition_topology(partition) NULL
#define compat_segment_size(job) 0
#define COMPAT_PRIORITY_FLAGS_MAX_TRES_GRES 0
#endif

#if SLURM_SINCE(25, 11)
#define compat_reservation_qos(reservation) ((reservation)->qos)
#define compat_reservation_partitions(reservation) ((reservation)->allowed_parts)
#else
#define compat_reservation_qos(reservation) ((void)(reservation), NULL)
#define compat_reservation_partitions(reservation) NULL
#define SPREAD_SEGMENTS 0
#define CONSOLIDATE_SEGMENTS 0
#endif

#if SLURM_SINCE(26, 5)
extern const char *slurm_job_oversubscribe_string(uint16_t value);
extern const char *slurm_job_exclusive_display_string(uint16_t value);
#define compat_oversubscribe(job) slurm_job_oversubscribe_string((job)->oversubscribe)
#define compat_exclusive(job) slurm_job_exclusive_display_string((job)->exclusive)
#define compat_license_params(conf) ((conf)->license_params)
#else
#define compat_oversubscribe(job) slurm_job_share_string((job)->shared)
#define compat_exclusive(job) NULL
#define compat_license_params(conf) NULL
#endif

#endif
