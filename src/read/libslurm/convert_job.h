/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libslurm's record of a job as ours. */
#ifndef LML_READ_LIBSLURM_CONVERT_JOB_H
#define LML_READ_LIBSLURM_CONVERT_JOB_H

#include "read/libslurm/compat.h"
#include "read/libslurm/record_pipe.h"

void convert_job(struct pipe_writer *pipe, const slurm_job_info_t *info,
                 const struct allocation_groups *groups);

#endif
