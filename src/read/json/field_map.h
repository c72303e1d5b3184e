/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which member of Slurm's JSON gives which of our attributes, in every version from v0.0.38 on. */
#ifndef LML_READ_JSON_FIELD_MAP_H
#define LML_READ_JSON_FIELD_MAP_H

#include <jansson.h>

#include "model/records.h"
#include "read/slurm/job_report.h"
#include "read/slurm/node_report.h"

/* A draft is a record, and what else it takes to complete it. It borrows from the JSON. */

struct node_draft {
    struct node node;
    struct node_report report;
    int64_t cores_per_socket;
    json_t *state, *state_flags, *active_features;
};

struct job_draft {
    struct job job;
    struct job_report report;
    const char *array_task, *uid, *gid, *reason_code, *node_counts;
    int64_t cores_per_socket, tasks_per_socket, tasks_per_board;
    int64_t contiguous, core_spec, thread_spec, tmp_disk, time_min, segment_size;
    json_t *state, *flags, *shared, *gres_detail;
};

struct partition_draft {
    struct partition partition;
    int64_t max_share, default_memory, max_memory; /* as libslurm has them, with a flag bit */
    const char *exclusive;
    json_t *flags, *preempt_mode, *select_type;
};

struct reservation_draft {
    struct reservation reservation;
    int64_t purge_s;
    json_t *flags, *partial_nodes;
};

struct license_draft {
    struct license license;
    const char *nodes; /* of a layer of a hierarchical resource */
};

union draft {
    struct node_draft node;
    struct job_draft job;
    struct partition_draft partition;
    struct reservation_draft reservation;
    struct license_draft license;
};

/* kind is one of those in the union. */
void field_map_fill(union draft *draft, enum kind kind, json_t *record, struct pool *pool);

#endif
