/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Who may have which nodes, and on what terms. records.h has the conventions. */
#ifndef LML_MODEL_POLICY_H
#define LML_MODEL_POLICY_H

#include <stdint.h>

#include "util/moment.h"

/* SelectTypeParameters, as far as they bear on our results. */
enum select_parameter {
    SELECT_BY_CPU = 1 << 0,
    SELECT_BY_CORE = 1 << 1,
    SELECT_BY_SOCKET = 1 << 2,
    SELECT_WITH_MEMORY = 1 << 3,
    SELECT_TASK_PER_CORE = 1 << 4
};

/* The settings for jobs that the cluster has and a partition may override. Of default_mib_per_cpu
 * and default_mib_per_node at most one is set, and likewise of the two maximums. */
struct job_terms {
    int64_t select_parameters;
    int64_t default_mib_per_cpu, default_mib_per_node;
    int64_t max_mib_per_cpu, max_mib_per_node;
    int64_t default_mib_per_gpu, default_cpus_per_gpu;
};

enum partition_flag {
    PARTITION_IS_DEFAULT = 1 << 0,
    PARTITION_ROOT_ONLY = 1 << 1,
    PARTITION_NEEDS_RESERVATION = 1 << 2,
    PARTITION_EXCLUSIVE_USER = 1 << 3,
    PARTITION_EXCLUSIVE_TOPO = 1 << 4
};

/* A limit that is NONE is unlimited. */
struct partition {
    const char *name;
    const char *state;
    const char *nodelist; /* or "ALL" */
    const char *preempt_mode;
    int64_t tier, grace_s;
    const char *topology; /* a name from topology.yaml; NULL for the default topology */
    int64_t flags;
    const char *oversubscribe; /* "EXCLUSIVE", "YES:4" or "FORCE:4"; NULL for NO */
    int64_t default_time_s, max_time_s;
    int64_t min_nodes, max_nodes, max_cpus_per_node;
    struct job_terms terms;
    const char *qos; /* the partition has this QOS's limits too */

    /* With commas; NULL if everybody may use the partition. */
    const char *allow_groups, *allow_accounts, *deny_accounts, *allow_qos, *deny_qos;

    /* derived */
    bool has_active_job;
};

struct qos {
    const char *name;
    const char *preempts; /* names, with commas */
    const char *preempt_mode;
    int64_t grace_s;
};

struct reservation {
    const char *name;
    const char *state; /* "ACTIVE" or "INACTIVE" */
    struct moment start_time, end_time;
    const char *nodelist;
    const char *partial_nodes; /* the nodes of which only some cores are reserved */
    const char *flags;         /* as Slurm spells them: "MAINT,IGNORE_JOBS" */
    const char *partition, *licenses;
    const char *users, *groups, *accounts; /* with commas; "-bob" denies bob */
};

/* Of a hierarchical resource, whose counts hold for sets of nodes, only the name is known. */
struct license {
    const char *name;
    int64_t total, used, reserved;
};

/* What ends a name in a list of licences, such as "a:2,b@server=1", "a|b" or "a(n[1,3]):2". */
#define LICENSE_NAME_ENDS ",;|:=*("

/* The terms for jobs in a partition: the partition's own where they are set, else the cluster's.
 * partition may be NULL. */
struct job_terms job_terms_in(const struct partition *partition, const struct job_terms *cluster);

#endif
