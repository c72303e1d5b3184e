/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a waiting job asks for. */
#ifndef LML_MODEL_REQUEST_H
#define LML_MODEL_REQUEST_H

#include <stdint.h>

#include "model/resource.h"

/* Options that are either given or not. field_tables.c has their names. */
enum request_option {
    REQUEST_EXCLUSIVE = 1 << 0,
    REQUEST_EXCLUSIVE_USER = 1 << 1,
    REQUEST_EXCLUSIVE_MCS = 1 << 2,
    REQUEST_EXCLUSIVE_TOPO = 1 << 3,
    REQUEST_OVERSUBSCRIBE = 1 << 4,
    REQUEST_SHARING = (1 << 5) - 1, /* all of those; they still count once the job runs */

    /* Of these, only the fact is kept: */
    REQUEST_CONTIGUOUS = 1 << 5,
    REQUEST_SOCKETS = 1 << 6, /* cores or tasks a socket or board */
    REQUEST_CORE_SPEC = 1 << 7,
    REQUEST_TMP_DISK = 1 << 8,
    REQUEST_ENFORCE_BINDING = 1 << 9,
    REQUEST_SEGMENT = 1 << 10,
    REQUEST_NODE_COUNTS = 1 << 11, /* a list of them, in place of a range */
    REQUEST_TIME_MIN = 1 << 12
};

/* A number that is not asked for is NONE. The job itself has the rest: its partitions, QOS,
 * reservation, time limit, and the least CPUs in all. */
struct request {
    int64_t min_nodes, max_nodes, sockets_per_node;
    int64_t tasks, tasks_per_node, tasks_per_core, tasks_per_gpu;
    int64_t cpus_per_task, cpus_per_node, cpus_per_gpu, threads_per_core;

    /* At most one of these. 0 a node means all that the node has. */
    int64_t mib_per_node, mib_per_cpu, mib_per_gpu;

    const struct resources *per_job, *per_node, *per_socket, *per_task; /* GPUs and other GRES */

    int64_t switches, switch_wait_s;
    int64_t options;                 /* of enum request_option */
    const char *features, *licenses; /* as sbatch takes them */
    const char *required, *excluded; /* host lists */
};

#endif
