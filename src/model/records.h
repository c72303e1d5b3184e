/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kinds of record that a snapshot is made of.
 *
 * A record starts with its key. What an input does not say is NULL, or NONE for a number. Members
 * below a "derived" line are filled in by the builder. field_tables.c names the other members, and
 * setting_table.h explains the member "unmodelled". */
#ifndef LML_MODEL_RECORDS_H
#define LML_MODEL_RECORDS_H

#include <stdint.h>

#include "model/accounting.h"
#include "model/job.h"
#include "model/network.h"
#include "model/node.h"
#include "model/policy.h"

enum kind {
    KIND_CLUSTER,
    KIND_NODE,
    KIND_JOB,
    KIND_PARTITION,
    KIND_QOS,
    KIND_RESERVATION,
    KIND_LICENSE,
    KIND_SWITCH,
    KIND_PHYSICAL_SWITCH,
    KIND_ASSOCIATION,
    KIND_QOS_LIMITS,
    KIND_QOS_USE,
    KIND_COUNT
};

/* The listings that a state may lack. A missing listing is unknown, not empty. */
enum listing {
    LISTING_CONFIG = 1 << 0,
    LISTING_JOBS = 1 << 1,
    LISTING_PARTITIONS = 1 << 2,
    LISTING_QOS = 1 << 3,
    LISTING_RESERVATIONS = 1 << 4,
    LISTING_LICENSES = 1 << 5,
    LISTING_ASSOCIATIONS = 1 << 6,
    LISTING_QOS_LIMITS = 1 << 7, /* with their use */
    LISTINGS_OF_LIMITS = LISTING_ASSOCIATIONS | LISTING_QOS_LIMITS
};

/* What an input leaves out that libslurm tells. */
enum gap {
    /* In some versions of Slurm's JSON. A snapshot stores these. */
    GAP_SYSTEM_MEMORY = 1 << 0,      /* of nodes */
    GAP_SWITCHES = 1 << 1,           /* of a job's request; and --mem=0 */
    GAP_EXCLUSIVITY = 1 << 2,        /* of jobs */
    GAP_PARTITION_MODES = 1 << 3,    /* flags, PreemptMode and OverSubscribe, or some of those */
    GAP_PARTITION_DEFAULTS = 1 << 4, /* DefCpuPerGPU and DefMemPerGPU */
    GAP_SEGMENTS = 1 << 5,           /* of a job's request */
    GAPS_OF_JSON = (1 << 6) - 1,

    /* In old snapshots. The reader sets these by the snapshot's version. */
    GAP_REQUESTS = 1 << 6,         /* a waiting job has only its totals */
    GAP_GRES = 1 << 7,             /* the types of GPUs, and all other GRES */
    GAP_PARTITION_LIMITS = 1 << 8, /* such as MaxTime */
    GAP_INACTIVE_JOBS = 1 << 9     /* what suspended and completing jobs hold */
};

/* What Slurm's PrivateData can keep from ordinary users, as far as a snapshot holds it. */
enum private_data {
    PRIVATE_JOBS = 1 << 0, /* of other users */
    PRIVATE_NODES = 1 << 1,
    PRIVATE_PARTITIONS = 1 << 2,
    PRIVATE_RESERVATIONS = 1 << 3,
    PRIVATE_USAGE = 1 << 4, /* every association but the user's own */
    PRIVATE_ALL = (1 << 5) - 1
};

/* The names of the bits in slurm.conf, from the lowest bit up to a NULL. */
extern const char *const private_data_names[];

/* The value of --group-by that asks for no groups. */
#define GROUP_BY_SWITCH "switch"

struct cluster {
    const char *name;
    struct moment time;
    const char *slurm_version;
    int64_t tree_width;
    const char *routing;      /* "switch" and "partition", with commas */
    const char *preempt_type; /* "partition_prio", "qos" or "none" */
    const char *preempt_mode; /* as Slurm spells it: "GANG,SUSPEND" */
    int64_t exempt_priority;  /* jobs of a higher priority are not preempted */
    int64_t next_job_id;
    int64_t private_data;
    bool is_presumed_private; /* PrivateData is unknown, and taken to hide what is personal */
    const char *fabric_gaps;  /* why the switches may be only a part of the fabric */
    bool fabric_is_fresh;     /* the fabric is from a scan or a dump, and not from a snapshot */
    const char *topology;     /* the name of the topology that the switches are from, if known */
    const char *block_sizes;  /* for block_sizes_parse() */
    const char *switch_order; /* "name", if the switches are shown in order of name */
    const char *group_by;     /* --group-by, if the display has groups in place of switches */

    const char *select_type; /* "cons_tres", "cons_res" or "linear" */
    struct job_terms terms;
    int64_t max_switch_wait_s;
    struct scheduling scheduling;
    const char *unmodelled;
    int64_t listings;           /* the listings that the state has */
    int64_t gaps;               /* what those listings leave out */
    int64_t all_jobs_are_shown; /* 1 if the controller showed every job; not stored */
    const char *user_groups;  /* of the user that a live query was about, with commas; not stored */
    int64_t is_read_by_admin; /* 1 if root or SlurmUser asked the controller; not stored */

    /* The oldest format version that any of the state has passed through; NONE for the present
     * one. The fields that came with a later version are unknown. */
    int64_t state_format;
    bool may_exceed_totals; /* a release without limits on the totals of records wrote the state */
};

/* Room for a record of any kind. */
union record {
    struct cluster cluster;
    struct node node;
    struct job job;
    struct partition partition;
    struct qos qos;
    struct reservation reservation;
    struct license license;
    struct netswitch netswitch;
    struct association association;
    struct qos_limits qos_limits;
    struct qos_use qos_use;
};

static inline const char *record_key(const void *record)
{
    return *(const char *const *)record;
}

#endif
