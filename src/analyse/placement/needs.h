/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's request as Slurm's selector sees it in one partition: with the defaults filled in, and
 * split into what each node must give and what all must give together. */
#ifndef LML_ANALYSE_PLACEMENT_NEEDS_H
#define LML_ANALYSE_PLACEMENT_NEEDS_H

#include "analyse/placement/outlook.h"
#include "model/snapshot.h"

enum {
    MAX_GRES_NEEDS = 6,
    YEAR_S = 365 * 24 * 3600 /* what Slurm plans with for a job without a time limit */
};

/* What the nodes must come to together. tasks and gpus are 0 where they need no counting, because
 * any min_nodes nodes that can take a part have enough. */
struct extent {
    int64_t min_nodes, max_nodes;
    int64_t tasks;
    int64_t gpus; /* of --gpus; or of any other GRES that is asked for by the job */
};

/* The sums of an extent. */
enum measure {
    MEASURE_NODES,
    MEASURE_TASKS,
    MEASURE_GPUS,
    MEASURE_COUNT
};

struct gres_need {
    struct resource pattern;
    int64_t per_node, per_task;
    bool is_per_job; /* this is the one that the extent counts */
};

/* What Slurm gives out CPUs by. */
enum cpu_unit {
    UNIT_CPU,
    UNIT_CORE,
    UNIT_SOCKET
};

/* A number that is not asked for is 0. */
struct needs {
    const struct job *job;
    const struct partition *partition; /* NULL if the input lacks its record */
    const char *partition_name;
    struct extent extent;
    int64_t limit_s;

    /* On each node: */
    int64_t least_tasks;   /* at least 1 */
    int64_t cpus_per_task; /* at least 1 */
    int64_t cpus_per_node, cpus_per_gpu;
    int64_t threads_per_core, tasks_per_core;
    int64_t mib_per_node, mib_per_cpu, mib_per_gpu;
    bool wants_all_memory;
    struct gres_need gres[MAX_GRES_NEEDS];
    int gres_count;
    int64_t sharing; /* of enum request_option, with the partition's own demands */

    enum cpu_unit cpu_unit;
    bool is_memory_allocated;
    bool limits_all_cpus;    /* MaxCPUsPerNode counts those of other partitions too */
    bool has_other_topology; /* the partition names one that is not known to be the snapshot's */
};

/* The most that one node of a partition has. */
struct largest_node {
    int64_t cpus, gres;
};

/* The result borrows job and partition_name. required_count is that of the job's --nodelist. */
struct needs needs_resolve(const struct job *job, const struct snapshot *snap,
                           const char *partition_name, int required_count, struct outlook *outlook);

/* With few nodes allowed, each must take what the others cannot: of 100 tasks on 2 nodes of at most
 * 64 CPUs, 36. Count that among the needs on each node. */
void needs_raise_shares(struct needs *needs, struct largest_node largest);

/* The GRES that is asked for by the job; NULL if there is none. */
const struct gres_need *needs_per_job(const struct needs *needs);

/* 0 if the job asks for no GPUs. Those of any type count as one type. */
int needs_count_gpu_types(const struct needs *needs);

#endif
