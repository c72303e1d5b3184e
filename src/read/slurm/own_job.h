/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The job that this process runs in, going by the environment variables that Slurm sets. */
#ifndef LML_READ_SLURM_OWN_JOB_H
#define LML_READ_SLURM_OWN_JOB_H

#include "model/filter.h"

/* As filter_apply(), for that job's nodes; outside of any job, for all nodes. */
int own_job_select(const struct snapshot *snap, struct selection *selection, struct error *err);

/* Whether own_job_select() needs the job's record, since no variable has the job's nodes. */
bool own_job_needs_record(void);

#endif
