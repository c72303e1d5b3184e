/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The memory of a snapshot. A builder fills and links it, and the snapshot then lends it out
 * read-only. Private to the model. */
#ifndef LML_MODEL_STORE_H
#define LML_MODEL_STORE_H

#include "model/cable.h"
#include "model/pool.h"
#include "model/record_table.h"
#include "model/records.h"
#include "util/notes.h"

/* What a network has beside its switches. */
struct network_links {
    struct ints *uplinks; /* for each node; they point into uplink_memory */
    int *uplink_memory;
    struct ints by_level;
};

struct store {
    struct pool pool;
    struct notes warnings;
    struct cluster cluster;
    struct record_table tables[KIND_COUNT]; /* the cluster's stays empty */
    struct VEC_OF(struct cable) cables;
    const char
        *faults[KIND_COUNT]; /* why the first unreadable record of each kind is so; or NULL */

    /* Once it is linked: */
    struct VEC_OF(struct allocation) allocations; /* by job, then node */
    struct allocation *allocations_by_node;       /* the same by node, then job */
    struct network_links network_links, fabric_links;
    struct strtab stray_hosts; /* that switches name, and that are no nodes */
};

struct store *store_create(void);
void store_destroy(struct store *store); /* accepts NULL */

static inline int store_count(const struct store *store, enum kind kind)
{
    return store->tables[kind].n;
}

static inline struct node *store_node(const struct store *store, int index)
{
    return record_table_at(&store->tables[KIND_NODE], index);
}

static inline struct job *store_job(const struct store *store, int index)
{
    return record_table_at(&store->tables[KIND_JOB], index);
}

/* Whether a snapshot has told all that a job holds. */
static inline bool store_job_is_settled(const struct store *store, const struct job *job)
{
    if (!job->is_from_snapshot)
        return false;
    return job->state.phase == JOB_ACTIVE || !(store->cluster.gaps & GAP_INACTIVE_JOBS);
}

/* Sort the records of a kind anew, after their keys have changed. Nothing may refer to them. */
void store_rekey(struct store *store, enum kind kind);

/* Give each node its part of allocations, as they are now. */
void store_list_allocations_by_node(struct store *store);

/* A view of the switches, or of the physical ones, as far as they are linked. */
struct network store_network(const struct store *store, enum kind kind);

/* The keys of these records as a host list, in the pool; NULL if there are none. */
const char *store_list(struct store *store, enum kind kind, const struct ints *indices);

#endif
