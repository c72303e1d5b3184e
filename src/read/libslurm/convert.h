/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libslurm's records as ours. Each convert_ function sends its record down the pipe. */
#ifndef LML_READ_LIBSLURM_CONVERT_H
#define LML_READ_LIBSLURM_CONVERT_H

#include "model/resource.h"
#include "read/libslurm/compat.h"
#include "read/libslurm/record_pipe.h"
#include "util/error.h"

/* One of Slurm's bits, and our bit with the same meaning. */
struct bit_pair {
    uint64_t slurms;
    int64_t ours;
};

int64_t convert_bits(uint64_t bits, const struct bit_pair *pairs, int count);

/* The names of the bits that are set, with commas. A bit without a name shows as "bit13". */
const char *convert_name_bits(struct pool *pool, uint64_t bits, const char *const *names,
                              int count);

void convert_cluster(struct pipe_writer *pipe, const slurm_conf_t *conf, bool with_all_jobs);
void convert_node(struct pipe_writer *pipe, node_info_t *info);
/* Only the names, the state and where the node lies. */
void convert_node_name(struct pipe_writer *pipe, const node_info_t *info);
void convert_partition(struct pipe_writer *pipe, const partition_info_t *info,
                       const slurm_conf_t *conf);
void convert_reservation(struct pipe_writer *pipe, reserve_info_t *info);
void convert_license(struct pipe_writer *pipe, const slurm_license_info_t *info);
void convert_job(struct pipe_writer *pipe, const slurm_job_info_t *info,
                 const struct allocation_groups *groups);

/* Every QOS of the reply, with the QOS that each may preempt. */
void convert_qos_list(struct pipe_writer *pipe, const assoc_mgr_info_msg_t *reply);

/* The associations and the limits of QOS, with their use. */
void convert_limits(struct pipe_writer *pipe, const assoc_mgr_info_msg_t *reply);

/* Say that the records of a kind have all been sent, even if there were none. */
void convert_end_listing(struct pipe_writer *pipe, enum kind kind);

/* Reads which CPUs, memory and GRES a job holds, from a record that libslurm keeps private. */
struct job_resources_reader;

/* The reader borrows pool, and lasts as long as the process. */
struct job_resources_reader *job_resources_create(const node_info_msg_t *nodes, struct pool *pool);

/* Replace groups by what the job holds, which may be nothing. If the private record is not laid out
 * as we expect, returns -1, leaves groups empty and fills why. */
int job_resources_read(struct job_resources_reader *reader, const slurm_job_info_t *job,
                       struct allocation_groups *groups, struct error *why);

#endif
