/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From libslurm's records to ours, which each of these sends. */
#ifndef LML_READ_LIBSLURM_CONVERT_H
#define LML_READ_LIBSLURM_CONVERT_H

#include "read/libslurm/compat.h"
#include "read/libslurm/record_pipe.h"

void convert_cluster(struct pipe_writer *pipe, const slurm_conf_t *conf);
void convert_node(struct pipe_writer *pipe, node_info_t *info);
void convert_job(struct pipe_writer *pipe, const slurm_job_info_t *info,
                 const struct allocation_groups *groups);
void convert_partition(struct pipe_writer *pipe, const partition_info_t *info,
                       const slurm_conf_t *conf);

#endif
