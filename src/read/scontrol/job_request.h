/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's request and totals, from its record. */
#ifndef LML_READ_SCONTROL_JOB_REQUEST_H
#define LML_READ_SCONTROL_JOB_REQUEST_H

#include "model/job.h"
#include "read/scontrol/job_parts.h"

/* The job's state must be set. */
void scontrol_read_job_request(struct pool *pool, const struct job_parts *parts, struct job *job);

#endif
