/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node's resources and a job's request, worked out in one way for libslurm, scontrol and JSON.
 *
 * A reader fills a report, whose members are named as scontrol's keys. A value that the source
 * lacks is NULL, or NONE. */
#ifndef LML_READ_SLURM_REPORT_H
#define LML_READ_SLURM_REPORT_H

#include "model/job.h"
#include "model/node.h"

struct node_report {
    int64_t cpu_tot, cpu_efctv, cpu_alloc, core_spec_count;
    int64_t real_memory, alloc_mem, mem_spec_limit;
    const char *gres, *gres_used;
    const char *cfg_tres, *alloc_tres; /* alloc_tres is "" if nothing is allocated */
};

/* Fill in the node's resources and their use. The node's cores and threads must be set. */
void node_report_apply(const struct node_report *report, struct node *node, struct pool *pool);

struct job_report {
    int64_t num_cpus;
    int64_t num_nodes, max_nodes; /* the two ends of NumNodes */
    const char *req_tres, *alloc_tres;
    const char *tres_per_job, *tres_per_node, *tres_per_socket, *tres_per_task;
    const char *cpus_per_tres, *mem_per_tres;
    const char *oversubscribe, *exclusive;

    /* Of a waiting job; above 0 if set. */
    int64_t tasks_per_board, contiguous, time_min, reboot, deadline;
    bool has_core_spec, has_node_counts, has_one_task_per_sharing;
    const char *burst_buffer, *cluster_features, *fed_viable_siblings;
};

/* The caller must have set the job's state, and the request's numbers, texts and flags as Slurm
 * reports them. Fills in the rest of the request and the job's totals, and drops each number that
 * only restates a default. */
void job_report_apply(const struct job_report *report, struct job *job, struct pool *pool);

#endif
