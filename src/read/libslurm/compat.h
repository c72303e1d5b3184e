/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All that differs between the releases of libslurm, but for the layout in job_resources.c. */
#ifndef LML_READ_LIBSLURM_COMPAT_H
#define LML_READ_LIBSLURM_COMPAT_H

#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>
#include <stdint.h>

#define SLURM_SINCE(year, month) (SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(year, month, 0))

/* Every release exports these, and none declares them. */
extern int slurm_bit_test(bitstr_t *bits, int64_t bit);
extern int64_t slurm_bit_size(bitstr_t *bits);
extern char *slurm_node_state_string_complete(uint32_t state);
extern const char *slurm_preempt_mode_string(uint16_t mode);
extern const char *slurm_job_state_string(uint32_t state);
#if !SLURM_SINCE(24, 5)
#define slurm_job_state_reason_string slurm_job_reason_string
#endif
extern const char *slurm_job_state_reason_string(enum job_state_reason reason);

/* -1 for Slurm's NO_VAL and INFINITE, which are the two largest values of each width. */
static inline int64_t compat_known32(uint32_t value)
{
    return value >= NO_VAL ? -1 : (int64_t)value;
}

static inline int64_t compat_known64(uint64_t value)
{
    return value >= NO_VAL64 ? -1 : (int64_t)value;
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

#if SLURM_SINCE(23, 11)
#define compat_route_plugin(conf) NULL
#else
#define compat_route_plugin(conf) ((conf)->route_plugin)
#endif

#if SLURM_SINCE(25, 5)
#define compat_node_topology(node) ((node)->topology_str)
#define compat_partition_topology(partition) ((partition)->topology_name)
#else
#define compat_node_topology(node) NULL
#define compat_partition_topology(partition) NULL
#endif

#if SLURM_SINCE(23, 2)
#define compat_preempt_params(conf) ((conf)->preempt_params)
#else
#define compat_preempt_params(conf) NULL
#endif

#endif
