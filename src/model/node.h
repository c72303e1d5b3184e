/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A compute node, and what its state means. */
#ifndef LML_MODEL_NODE_H
#define LML_MODEL_NODE_H

#include <stdbool.h>
#include <stdint.h>

#include "model/allocation.h"
#include "util/moment.h"

/* If an input names several, the one that comes last here counts. */
enum node_base {
    NODE_BASE_UNKNOWN,
    NODE_BASE_IDLE,
    NODE_BASE_MIXED,
    NODE_BASE_ALLOCATED,
    NODE_BASE_FUTURE,
    NODE_BASE_ERROR,
    NODE_BASE_DOWN
};

/* The flags that bear on our answers. */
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
    NODE_FLAG_BLOCKED = 1 << 10 /* by a job that has its switch or block to itself */
};

struct node_state {
    const char *text; /* as Slurm shows it, with all other flags too: "MIXED+DRAIN+CLOUD" */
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
    const char *hostname;    /* NodeHostName, where that is another */
    struct node_state state; /* a reader gives only its text */
    const char *reason, *reason_user;
    struct moment reason_time;
    int64_t sockets;
    int64_t cores, threads;             /* on all sockets; on each core */
    int64_t free_mem_mib, load_percent; /* as its operating system sees them */
    const char *features, *partitions;  /* with commas */
    const char *active_features;        /* NULL if all are; NODE_NO_FEATURES if none is */
    const char *topology;               /* where Topology= places it: "NAME:SWITCH", with commas */
    const struct resources *configured;
    const struct resources *system; /* set aside by CoreSpec and MemSpecLimit */
    const struct resources *hidden; /* in use by no job that we can see */
    const struct resources *in_use; /* by all jobs; a reader may give this in place of hidden */
    int64_t unknown_use;   /* KIND_BIT() of each kind of which more may be in use than we know */
    bool is_from_snapshot; /* so it came with hidden, and with unknown_use complete */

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

/* in_use says whether a job holds any of the node's CPUs. */
enum node_condition node_condition_of(const struct node_state *state, bool in_use);

/* Whether Slurm would start a job on it now, if there is room and no reservation is in the way. */
bool node_takes_jobs(const struct node *node);

/* Whether no more is known of it than of a host that only switches and jobs name. Its size is then
 * what its jobs hold. */
bool node_is_bare(const struct node *node);

/* "up", "down", "drained", "draining", "reserved" or "off". */
const char *node_condition_name(enum node_condition condition);

/* How many of a kind the node has. */
static inline int64_t node_total(const struct node *node, enum resource_kind kind)
{
    return resources_at_least(node->configured, kind);
}

/* How many of Slurm's ids make one of a kind. That is 1, except for the CPUs of a node that has
 * threads but is configured with a CPU for each core: Slurm numbers the threads even then. */
int node_ids_per_unit(const struct node *node, enum resource_kind kind);

#endif
