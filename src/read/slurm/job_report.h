/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's totals and its request, from what any of Slurm's sources reports of them. */
#ifndef LML_READ_SLURM_JOB_REPORT_H
#define LML_READ_SLURM_JOB_REPORT_H

#include "model/job.h"

/* Named as scontrol names them. What the source lacks is NULL, or NONE. */
struct job_report {
    int64_t num_cpus;
    int64_t num_nodes, max_nodes; /* the two ends of NumNodes */
    const char *req_tres, *alloc_tres;
    const char *tres_per_job, *tres_per_node, *tres_per_socket, *tres_per_task;
    const char *cpus_per_tres, *mem_per_tres;
    const char *oversubscribe, *exclusive;
};

/* The job's state must be set, and the request's numbers of tasks, CPUs, memory and switches as
 * Slurm reports them. This fills in the rest, and drops those that only restate a default. */
void job_report_apply(const struct job_report *report, struct job *job, struct pool *pool);

#endif
