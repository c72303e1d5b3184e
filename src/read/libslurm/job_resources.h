/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which CPUs and GPUs a job holds, from a record that libslurm keeps private. */
#ifndef LML_READ_LIBSLURM_JOB_RESOURCES_H
#define LML_READ_LIBSLURM_JOB_RESOURCES_H

#include "read/libslurm/compat.h"
#include "util/error.h"

struct cores;

/* Borrows nodes, and lasts as long as the process. */
struct cores *cores_create(const node_info_msg_t *nodes);

/* The job's alloc (model/alloc.h), on loan until the next call; empty if it holds nothing.
 * Returns NULL and says why if the record is not as we know it. */
const char *cores_alloc(struct cores *cores, const slurm_job_info_t *job, struct error *why);

#endif
