/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job of Slurm's JSON. */
#ifndef LML_READ_JSON_JOB_H
#define LML_READ_JSON_JOB_H

#include "model/build/builder.h"
#include "read/json/field_map.h"

/* groups are from job_nodes_add(). Returns -1 and fills err if the job is incomplete, or the
 * builder refuses it. */
int json_job_add(struct builder *builder, struct job_draft *draft, struct allocation_groups *groups,
                 struct error *err);

#endif
