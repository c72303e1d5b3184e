/* SPDX-License-Identifier: GPL-2.0-or-later */
/* slurmctld's replies about jobs, nodes and partitions, as far as a command needs them. Nothing is
 * freed: the process is about to end, and freeing a large reply costs a third as much as loading
 * the reply. */
#ifndef LML_READ_LIBSLURM_REPLIES_H
#define LML_READ_LIBSLURM_REPLIES_H

#include "read/libslurm/compat.h"
#include "read/libslurm/query.h"
#include "read/libslurm/record_pipe.h"
#include "util/vec.h"

struct replies {
    slurm_conf_t *conf;
    struct VEC_OF(const slurm_job_info_t *) jobs;
    bool has_all_jobs;
    node_info_msg_t *nodes;
    partition_info_msg_t *partitions; /* NULL if PrivateData hides the partitions */
};

/* The next three functions fill a zeroed struct. On failure they tell the parent why, and return
 * -1. */

/* The configuration, the nodes, the partitions, and the jobs that needs asks for. */
int replies_load_state(struct replies *replies, struct pipe_writer *pipe,
                       const struct query_needs *needs);

/* Only the jobs of a list of ids, as for -j. A job that the controller lacks is left out. */
int replies_load_named_jobs(struct replies *replies, struct pipe_writer *pipe, const char *list);

/* Only the caller's jobs. */
int replies_load_own_jobs(struct replies *replies, struct pipe_writer *pipe);

/* Tell the parent why the last call of libslurm failed. Returns -1 for PIPE_FAILURE, else 0. */
int replies_report_failure(struct pipe_writer *pipe, enum pipe_note severity, const char *what);

#endif
