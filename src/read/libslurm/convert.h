/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libslurm's records as ours, but for jobs. */
#ifndef LML_READ_LIBSLURM_CONVERT_H
#define LML_READ_LIBSLURM_CONVERT_H

#include "read/libslurm/compat.h"
#include "read/libslurm/record_pipe.h"

void convert_cluster(struct pipe_writer *pipe, const slurm_conf_t *conf);
void convert_node(struct pipe_writer *pipe, node_info_t *info);
void convert_partition(struct pipe_writer *pipe, const partition_info_t *info,
                       const slurm_conf_t *conf);
void convert_reservation(struct pipe_writer *pipe, reserve_info_t *info);
void convert_license(struct pipe_writer *pipe, const slurm_license_info_t *info);

/* Say that the records of a kind have all been sent, even if there were none. */
void convert_end_listing(struct pipe_writer *pipe, enum kind kind);

#endif
