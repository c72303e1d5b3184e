/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A compute node, and what its state means. */
#ifndef LML_MODEL_NODE_H
#define LML_MODEL_NODE_H

#include <stdbool.h>
#include <stdint.h>

#include "model/resource.h"
#include "util/error.h"
#include "util/moment.h"

/* If a state names several bases, the base that comes last here counts. */
enum node_base {
    NODE_BASE_UNKNOWN,
    NODE_BASE_IDLE,
    NODE_BASE_MIXED,
    NODE_BASE_ALLOCATED,
    NODE_BASE_FUTURE,
    NODE_BASE_ERROR,
    NODE_BASE_DOWN
};

/* The flags that bear on our results. */
enum node_flag {
    NODE_FLAG_COMPLETING = 1 << 0,
    NODE_FLAG_DRAIN = 1 << 1,
    NODE_FLAG_FAIL = 1 << 2,
    NODE_FLAG_INVALID_REG = 1 << 3,
    NODE_FLAG_MAINTENANCE = 1 << 4,
    NODE_FLAG_NOT_RESPONDING = 1 << 5,
    NODE_FLAG_POWERED_DOWN = 1 << 6,
    NODE_FLAG_POWERING_DOWN = 1 << 7,
    NODE_FLAG_POWERING_UP = 1 << 8,
    NODE_FLAG_RESERVED = 1 << 9,
    NODE_FLAG_BLOCKED = 1 << 10, /* by a job that has its switch or block to itself */
    NODE_FLAG_PLANNED = 1 << 11  /* by backfill, for a waiting job */
};

struct node_state {
    const char *text; /* as Slurm shows the state, with every flag: "MIXED+DRAIN+CLOUD" */
    enum node_base base;
    unsigned flags;
};

/* The state in one word: what, if anything, keeps new jobs off the node. */
enum node_condition {
    NODE_UP,
    NODE_DOWN,
    NODE_DRAINED,
    NODE_DRAINING,
    NODE_RESERVED,
    NODE_OFF,
    NODE_CONDITION_COUNT
};

#define NODE_NO_FEATURES "(null)"

/* records.h has the conventions. */
struct node {
    const char *name;
    const char *hostname;    /* NodeHostName; NULL if the same as name */
    struct node_state state; /* a reader sets only state.text */
    const char *reason, *reason_user;
    struct moment reason_time;
    const char *owner;     /* the user who has the node for their jobs alone */
    const char *mcs_label; /* of the jobs that have the node to themselves */
    int64_t sockets;
    int64_t cores, threads;             /* on all sockets; on each core */
    int64_t free_mem_mib, load_percent; /* as the node's operating system reports */
    const char *features, *partitions;  /* with commas */
    const char *active_features;        /* NULL for all features; NODE_NO_FEATURES for none */
    const char *topology;               /* Topology=, as "NAME:SWITCH", with commas */
    const char *gpu_sockets;            /* for each type that is bound to cores: "a100=0-1 =2" */
    const char *restricted_cores;       /* the ids of the cores that are only for jobs with GPUs */
    int64_t restricted_per_gpu;         /* how many such cores a job may have for each GPU */
    int64_t tmp_disk_mib;
    const char *unmodelled;
    const struct resources *configured;
    const struct resources *system; /* set aside by CoreSpec and MemSpecLimit */
    const struct resources *hidden; /* in use by no job that we can see */
    const struct resources *in_use; /* by all jobs; a reader may set in_use in place of hidden */
    int64_t unknown_use;   /* KIND_BIT() of each kind of which more may be in use than we know */
    bool is_from_snapshot; /* then hidden is given, and unknown_use is complete */

    /* derived */
    enum node_condition condition;
    struct allocations allocations; /* in order of job */
};

/* The state borrows text. */
struct node_state node_state_parse(const char *text);

static inline bool node_state_is_busy(const struct node_state *state)
{
    return state->base == NODE_BASE_MIXED || state->base == NODE_BASE_ALLOCATED;
}

/* Whether the states are the same, apart from the words that come and go with jobs. So
 * "IDLE+PLANNED" equals "MIXED", and "IDLE+DRAIN" equals "ALLOCATED+DRAIN". */
bool node_states_equal_but_for_jobs(const struct node_state *one, const struct node_state *other);

/* in_use says whether a job holds any of the node's CPUs. */
enum node_condition node_condition_of(const struct node_state *state, bool in_use);

/* Whether Slurm would start a job on the node now, given room and no reservation in the way. */
bool node_takes_jobs(const struct node *node);

/* Whether jobs that we cannot see hold some of the node's CPUs. */
static inline bool node_has_hidden_jobs(const struct node *node)
{
    return resources_at_least(node->hidden, RESOURCE_CPU) > 0;
}

/* Whether the node is known only as a host name in switches and jobs. The size of such a node is
 * what its jobs hold. */
bool node_is_bare(const struct node *node);

/* "up", "down", "drained", "draining", "reserved" or "off". */
const char *node_condition_name(enum node_condition condition);

/* How many of a kind the node has. */
static inline int64_t node_total(const struct node *node, enum resource_kind kind)
{
    return resources_at_least(node->configured, kind);
}

/* How many CPUs make one core. */
static inline int64_t node_threads_per_core(const struct node *node)
{
    int64_t cpus = node_total(node, RESOURCE_CPU);

    return node->cores > 0 && cpus > node->cores ? cpus / node->cores : 1;
}

/* How many of Slurm's ids make one CPU or one GPU. That is 1, except on a node that has threads but
 * is configured with one CPU for each core: Slurm numbers the threads even then. */
int node_ids_per_unit(const struct node *node, enum resource_kind kind);

/* One of sinfo's names for the states of nodes, long or short. */
struct state_name;

/* Upper and lower case are alike. Returns NULL and fills err if there is no such name. */
const struct state_name *state_name_find(const char *name, struct error *err);

/* A node is idle, mixed or allocated only if sinfo would say so: a drained node is not idle. */
bool node_is_in_state(const struct node *node, const struct state_name *state);

#endif
