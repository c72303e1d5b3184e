/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's request as Slurm's select plugin sees it in one partition: with the defaults filled in,
 * and split into what each node must give and what all nodes must give together. */
#ifndef LML_ANALYSE_PLACEMENT_RESOLVED_REQUEST_H
#define LML_ANALYSE_PLACEMENT_RESOLVED_REQUEST_H

#include "analyse/placement/assumption.h"
#include "model/snapshot.h"

enum {
    MAX_GRES_NEEDS = 6,
    YEAR_S = 365 * 24 * 3600 /* what Slurm plans with for a job without a time limit */
};

/* What the job's nodes must have together. tasks and gpus are 0 where there is no need to count
 * them, because any min_nodes usable nodes have enough. */
struct job_size {
    int64_t min_nodes, max_nodes;
    int64_t tasks;
    int64_t gpus; /* of --gpus; or of any other GRES that is asked for by the job */
};

/* The sums that make up a job's size. */
enum measure {
    MEASURE_NODES,
    MEASURE_TASKS,
    MEASURE_GPUS,
    MEASURE_COUNT
};

struct gres_need {
    struct resource pattern;
    int64_t per_node, per_task;
    bool is_per_job; /* this GRES is counted in the job's size */
};

/* The unit in which Slurm allocates CPUs. */
enum cpu_unit {
    UNIT_CPU,
    UNIT_CORE,
    UNIT_SOCKET
};

/* Whether a job goes by its MCS label, and so shares nodes only with jobs of that label. */
struct mcs_terms {
    bool are_labels_shown; /* by the records of nodes */
    bool may_go_by_label;
    bool is_certain;   /* that the job does, and label is known */
    const char *label; /* NULL if unknown */
};

/* A number that is not asked for is 0. */
struct resolved_request {
    const struct job *job;
    const struct partition *partition; /* NULL if the input lacks the partition's record */
    const char *partition_name;
    const char *partition_list; /* as in struct submitted_to */
    struct job_size size;
    int64_t limit_s;
    int64_t qos_flags; /* of the job's QOS, which may lift limits of the partition */

    /* On each node: */
    int64_t least_tasks;   /* at least 1 */
    int64_t cpus_per_task; /* at least 1 */
    int64_t cpus_per_node, cpus_per_gpu;
    int64_t threads_per_core, tasks_per_core;
    bool has_doubtful_threads; /* how Slurm counts those on a node with threads is not modelled */
    int64_t mib_per_node, mib_per_cpu, mib_per_gpu;
    int64_t free_mib_per_gpu; /* DefMemPerGPU must be free even for a job with --mem */
    int64_t tmp_disk_mib;
    bool wants_all_memory;
    struct gres_need gres[MAX_GRES_NEEDS];
    int gres_count;

    /* On each socket: */
    int64_t sockets_per_node, cores_per_socket, tasks_per_socket;
    bool binds_gpus;
    bool heeds_sockets; /* by any of these, or by MaxCPUsPerSocket */

    /* Beside other jobs: */
    int64_t sharing; /* of enum request_option, with the partition's own demands */
    struct mcs_terms mcs;
    bool may_share_cpus, do_any_jobs_share_cpus; /* by OverSubscribe */
    bool is_gang_scheduled;
    bool may_overlap_jobs; /* by either of the two */
    int64_t rows;          /* as in node_cpus.c */
    bool has_empty_row;    /* for the component to set */

    /* In the network: */
    bool takes_least_loaded; /* LLN */
    bool ignores_tree;
    bool has_other_topology;   /* the partition's topology may not be the snapshot's */
    int64_t segment_size;      /* only under topology/block */
    bool may_have_any_segment; /* then the job must fit with each segment that it could have */

    enum cpu_unit cpu_unit;
    bool is_memory_allocated;
    int64_t max_cpus_per_node, max_cpus_per_socket; /* of the partition; NONE if not heeded */
    bool needs_nodes_within_limit; /* a node with more CPUs than MaxCPUsPerNode is of no use */
    bool limits_all_cpus; /* MaxCPUsPerNode and MaxCPUsPerSocket count other partitions too */
};

/* The most that one node of a partition has. */
struct largest_node {
    int64_t cpus, gres;
};

struct submitted_to {
    const char *partition; /* in which the job is tried */
    const char *list;      /* all partitions that Slurm gets with the job, with commas */
};

/* The result borrows job and the texts of to. required_count is the number of nodes in the job's
 * --nodelist. */
struct resolved_request request_resolve(const struct job *job, const struct snapshot *snap,
                                        struct submitted_to to, int required_count,
                                        struct assumption *assumption);

/* With few nodes allowed, each node must take what the others cannot: of 100 tasks on 2 nodes of at
 * most 64 CPUs, 36. Raise what each node must give by that rule. */
void resolved_raise_per_node(struct resolved_request *resolved, struct largest_node largest);

/* The lowest MinNodes of the job's partitions; NONE if the input does not tell. */
int64_t resolved_lowest_min_nodes(const struct resolved_request *resolved,
                                  const struct snapshot *snap);

/* The GRES that is asked for by the job; NULL if there is none. */
const struct gres_need *resolved_per_job_gres(const struct resolved_request *resolved);

/* Whether the job has an amount of memory, its own or by default. */
static inline bool resolved_has_memory_amount(const struct resolved_request *resolved)
{
    return resolved->mib_per_node + resolved->mib_per_cpu + resolved->mib_per_gpu > 0;
}

/* 0 if the job asks for no GPUs. GPUs of no named type count as one type. */
static inline int resolved_gpu_type_count(const struct resolved_request *resolved)
{
    int count = 0;

    for (int i = 0; i < resolved->gres_count; i++)
        count += resolved->gres[i].pattern.kind == RESOURCE_GPU;
    return count;
}

/* --- resolved_terms.c: what follows from the settings of the cluster and of the partition */

/* The job's GRES must be resolved, and its size not yet. */
void resolve_terms(struct resolved_request *resolved, const struct snapshot *snap,
                   struct assumption *assumption);

/* The job's size must be resolved. */
void resolve_topology(struct resolved_request *resolved, const struct snapshot *snap,
                      struct assumption *assumption);

#endif
