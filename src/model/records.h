/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records of a snapshot.
 *
 * Every attribute is a string, NULL when absent, or an int64_t, NONE when absent; the tables
 * of fields.c name them. The first is the record's key. Times are civil (util/civil.h).
 * Members below a "derived" line are filled by snapshot_finish(). */
#ifndef LML_MODEL_RECORDS_H
#define LML_MODEL_RECORDS_H

#include <stdbool.h>
#include <stdint.h>

#include "util/vec.h"

#define NONE (-1)

struct cluster {
    const char *name;
    int64_t time;
    const char *slurm_version;
    int64_t tree_width;
    const char *routing;      /* "switch" and "partition", with commas */
    const char *preempt_type; /* "partition_prio", "qos" or "none" */
    const char *preempt_mode; /* as Slurm spells it: "GANG,SUSPEND" */
    int64_t exempt_priority;  /* jobs above it are not preempted */
    const char *private_data; /* "jobs", if users see only their own */
    const char *fabric_gaps;  /* why the switches may be only a part of the fabric */
    const char *switch_order; /* "name", if it is shown in that order */
};

/* What keeps jobs off a node's free CPUs, if anything. */
enum condition {
    NODE_UP,
    NODE_DOWN,
    NODE_DRAINED,
    NODE_DRAINING,
    NODE_RESERVED,
    NODE_OFF,
    CONDITION_COUNT
};

struct node {
    const char *name;
    const char *state; /* base and flags: "MIXED+DRAIN" */
    const char *reason, *reason_user;
    int64_t reason_time;
    int64_t cpus, cores, threads, gpus;
    int64_t mem_mib, free_mem_mib, load_percent;
    const char *features, *partitions;
    int64_t hidden_cpus, hidden_gpus; /* in use by no job that we can see */
    int64_t used_cpus, used_gpus;     /* by all jobs; a reader may give these instead */

    /* derived */
    enum condition condition;
    int first_tenant, tenant_count; /* a slice of snapshot.tenants */
};

enum phase {
    JOB_WAITING,
    JOB_ACTIVE, /* the only phase that holds CPUs */
    JOB_PAUSED,
    JOB_ENDED
};

struct job {
    const char *id;
    const char *array_id, *array_tasks, *het_id;
    int64_t het_offset;
    const char *name, *owner, *group, *account, *qos, *partition;
    const char *state, *reason;
    int64_t priority, limit_s;
    int64_t submit_time, start_time, end_time, preemptable_time;
    int64_t node_count, cpus, gpus;
    const char *nodelist;
    const char *alloc; /* which CPUs and GPUs on each node; see model/alloc.h */
    const char *reservation;
    const char *features, *licenses, *required, *excluded; /* kept for waiting jobs only */

    /* derived */
    const char *label; /* as squeue shows it: 7, 7_3, 7_[4-9], 7+1 */
    enum phase phase;
    int first_share, share_count; /* a slice of snapshot.shares, if active or paused */
};

/* Some CPUs or GPUs of a node. */
struct hold {
    const char *ids; /* util/idset.h; NULL if only the count is known */
    int count;
};

/* What one job has on one node. */
struct share {
    int job, node;
    struct hold cpus, gpus;
};

struct partition {
    const char *name, *state, *nodes, *preempt_mode;
    int64_t tier, grace_s;
};

struct qos {
    const char *name;
    const char *preempts; /* names, with commas */
    const char *preempt_mode;
    int64_t grace_s;
};

/* A switch, block, ring or torus of the topology, or a chip of a fabric. */
struct netswitch {
    const char *name;
    const char *kind;     /* NULL for a switch */
    const char *nodes;    /* host list: those cabled to it */
    const char *switches; /* host list: its children, or a chip's neighbours */
    const char *description, *guid;
    int64_t link_speed;
    const char *origin; /* FILE:LINE, for messages */

    /* derived; all in rising order */
    struct ints hosts, children, parents;
    int level; /* 0 without children, else one above the highest */
};

struct netswitches VEC_OF(struct netswitch);

#endif
