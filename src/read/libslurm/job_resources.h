/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which CPUs, memory and GRES a job holds, from a record that libslurm keeps private. */
#ifndef LML_READ_LIBSLURM_JOB_RESOURCES_H
#define LML_READ_LIBSLURM_JOB_RESOURCES_H

#include "model/allocation.h"
#include "read/libslurm/compat.h"
#include "util/error.h"

struct job_resources_reader;

/* Borrows pool, and lasts as long as the process. */
struct job_resources_reader *job_resources_create(const node_info_msg_t *nodes, struct pool *pool);

/* Replace groups by what the job holds, if anything. Returns -1, leaves them empty and says why if
 * the record is not as we know it. */
int job_resources_read(struct job_resources_reader *reader, const slurm_job_info_t *job,
                       struct allocation_groups *groups, struct error *why);

#endif
