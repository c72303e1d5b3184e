/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of "scontrol show job", from 2015 on. */
#ifndef LML_READ_SCONTROL_JOB_H
#define LML_READ_SCONTROL_JOB_H

#include "model/build/builder.h"
#include "read/scontrol/job_parts.h"

/* Add the job. Returns -1 and fills err if it is invalid. */
int scontrol_read_job(struct builder *builder, const struct job_parts *parts, struct error *err);

#endif
