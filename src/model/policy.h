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

/* AccountingStorageEnforce. The bits are Slurm's. */
enum enforced {
    ENFORCE_ASSOCIATIONS = 1 << 0,
    ENFORCE_LIMITS = 1 << 1,
    ENFORCE_WCKEYS = 1 << 2,
    ENFORCE_QOS = 1 << 3,
    ENFORCE_SAFE = 1 << 4, /* a job starts only if it can end within the limits on minutes */
    ENFORCE_ALL = (1 << 5) - 1
};

/* PriorityFlags, as far as they bear on a new job, and PriorityFavorSmall. */
enum priority_flag {
    PRIORITY_SIZE_RELATIVE_TO_TIME = 1 << 0,
    PRIORITY_NO_FAIR_TREE = 1 << 1,
    PRIORITY_BILLS_MAX_TRES = 1 << 2,
    PRIORITY_BILLS_MAX_TRES_GRES = 1 << 3,
    PRIORITY_RAW_ASSOCIATION = 1 << 4, /* the factor is not divided by the highest */
    PRIORITY_RAW_PARTITION = 1 << 5,
    PRIORITY_RAW_QOS = 1 << 6,
    PRIORITY_RAW_TRES = 1 << 7,
    PRIORITY_FAVORS_SMALL = 1 << 8
};

/* Flags among the values of several keys of slurm.conf. */
enum scheduling_flag {
    SCHEDULING_LEAST_LOADED = 1 << 0,     /* CR_LLN */
    SCHEDULING_ENFORCES_BINDING = 1 << 1, /* ENFORCE_BINDING_GRES */
    SCHEDULING_TOPO_OPTIONAL = 1 << 2,
    SCHEDULING_PACKS_SERIAL_JOBS = 1 << 3,
    SCHEDULING_LABELS_ALL_JOBS = 1 << 4,     /* MCSParameters=enforced */
    SCHEDULING_ALWAYS_BY_LABEL = 1 << 5,     /* MCSParameters=select */
    SCHEDULING_NEVER_BY_LABEL = 1 << 6,      /* MCSParameters=noselect */
    SCHEDULING_FILTERS_SUBMISSIONS = 1 << 7, /* JobSubmitPlugins or CliFilterPlugins */
    SCHEDULING_HIDES_CLOUD_NODES = 1 << 8    /* that are powered down */
};

/* How many jobs backfill looks at in one pass: bf_max_job_test, bf_max_job_user and so on. */
struct backfill_depth {
    int64_t in_all, of_user, of_association, in_partition, of_user_in_partition;
};

/* The names of the bits in slurm.conf, in lower case, from the lowest bit up to a NULL. */
extern const char *const enforced_names[];
extern const char *const priority_flag_names[];

/* The weights of priority/multifactor. */
struct priority_weights {
    int64_t age, association, fairshare, job_size, partition, qos;
    const char *tres; /* as in slurm.conf: "CPU=1000,GRES/gpu=3000" */
};

/* The settings that decide whether a job may start, and whose turn it is. */
struct scheduling {
    const char *scheduler; /* "backfill" or "builtin" */

    const char *topology; /* the plugin, if that is "tree" or "block" */
    const char *mcs;      /* what labels a job: "user", "account", "group" or "label" */
    int64_t flags;

    /* From SchedulerParameters; NONE for Slurm's defaults. */
    int64_t backfill_window_s, backfill_resolution_s, backfill_interval_s;
    struct backfill_depth backfill_depth;

    int64_t enforced;
    const char *partition_limits; /* EnforcePartLimits: "ALL" or "ANY"; NULL for NO */
    const char *priority_type;    /* "basic" or "multifactor" */
    int64_t priority_flags;
    struct priority_weights weights;
};

enum partition_flag {
    PARTITION_IS_DEFAULT = 1 << 0,
    PARTITION_ROOT_ONLY = 1 << 1,
    PARTITION_NEEDS_RESERVATION = 1 << 2,
    PARTITION_EXCLUSIVE_USER = 1 << 3,
    PARTITION_EXCLUSIVE_TOPO = 1 << 4,
    PARTITION_FLAGS_OF_FORMAT_2 = (1 << 5) - 1,

    PARTITION_LEAST_LOADED = 1 << 5, /* LLN */
    PARTITION_NOT_FOR_ROOT = 1 << 6
};

/* A limit that is NONE is unlimited. */
struct partition {
    const char *name;
    const char *state;
    const char *nodelist; /* or "ALL" */
    const char *preempt_mode;
    int64_t tier, grace_s;
    int64_t job_factor;          /* in the priority of a job */
    const char *billing_weights; /* as in slurm.conf: "CPU=1.0,Mem=0.25G" */
    const char *topology;        /* a name from topology.yaml; NULL for the default topology */
    int64_t flags;
    const char *oversubscribe; /* "EXCLUSIVE", "YES:4" or "FORCE:4"; NULL for NO */
    int64_t default_time_s, max_time_s;
    int64_t min_nodes, max_nodes, max_cpus_per_node, max_cpus_per_socket;
    struct job_terms terms;
    const char *qos; /* the partition has this QOS's limits too */

    /* With commas; NULL if everybody may use the partition. */
    const char *allow_groups, *allow_accounts, *deny_accounts, *allow_qos, *deny_qos;

    const char *unmodelled;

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
    const char *unmodelled;
};

/* Of a hierarchical resource, whose counts hold for sets of nodes, only the name is known. */
struct license {
    const char *name;
    int64_t total, used, reserved;
    const char *unmodelled;
};

/* What ends a name in a list of licences, such as "a:2,b@server=1", "a|b" or "a(n[1,3]):2". */
#define LICENSE_NAME_ENDS ",;|:=*("

/* How many jobs of the partition may have the same CPU. partition may be NULL, here and below. */
int64_t partition_rows(const struct partition *partition);

/* Whether Slurm lets a job of the partition share CPUs. options are of enum request_option. */
bool partition_shares_cpus(const struct partition *partition, int64_t options);

/* The terms for jobs in a partition: the partition's own where they are set, else the cluster's.
 * partition may be NULL. */
struct job_terms job_terms_in(const struct partition *partition, const struct job_terms *cluster);

/* The reservation may be NULL. */
bool reservation_has_flag(const struct reservation *reservation, const char *flag);

#endif
