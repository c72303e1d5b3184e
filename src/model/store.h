/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The memory of a snapshot. A builder fills and links the store, and the snapshot then lends the
 * store out read-only. Private to the model. */
#ifndef LML_MODEL_STORE_H
#define LML_MODEL_STORE_H

#include <stdbool.h>
#include <stddef.h>

#include "model/cable.h"
#include "model/pool.h"
#include "model/records.h"
#include "util/notes.h"
#include "util/strbuf.h"
#include "util/strtab.h"

/* The records of one kind, in an array and by key. To start, zero the table and set record_size. */
struct record_table {
    size_t record_size;
    void *records;
    int n, room;
    struct strtab keys;       /* numbered in the order of adding */
    struct ints index_of_key; /* for each key, the index of its record */
};

/* Leaves the table empty. */
void record_table_clear(struct record_table *table);

static inline void *record_table_at(const struct record_table *table, int index)
{
    return (char *)table->records + (size_t)index * table->record_size;
}

/* Append a copy of record, and return -1. If the key is taken, append nothing, and return the index
 * of the record that has the key. */
int record_table_add(struct record_table *table, const void *record);

/* Sort the records into the natural order of their keys. */
void record_table_sort(struct record_table *table);

/* As snapshot_find(), snapshot_find_hosts() and snapshot_format(). */
int record_table_find(const struct record_table *table, const char *key);
bool record_table_find_list(const struct record_table *table, const char *list, struct ints *found,
                            struct strtab *unknown);
void record_table_format_list(const struct record_table *table, const struct ints *indices,
                              struct strbuf *out);

/* What a network has beside its switches. */
struct network_links {
    struct ints *uplinks; /* for each node; the vectors point into uplink_memory */
    int *uplink_memory;
    struct ints by_level;
};

struct store {
    struct pool pool;
    struct notes warnings;
    struct cluster cluster;
    struct record_table tables[KIND_COUNT]; /* the table of KIND_CLUSTER stays empty */
    struct VEC_OF(struct cable) cables;
    const char *faults[KIND_COUNT]; /* the error of each kind's first unreadable record; or NULL */
    bool readers_are_unknown;       /* the state came through a pipe, and lacks the config */

    /* Once the store is linked: */
    struct VEC_OF(struct allocation) allocations; /* by job, then node */
    struct allocation *allocations_by_node;       /* the same by node, then job */
    struct network_links network_links, fabric_links;
    struct strtab stray_hosts; /* hosts that switches name, and that are no nodes */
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

/* Sort the records of a kind anew, after their keys have changed. No index may refer to those
 * records. */
void store_rekey(struct store *store, enum kind kind);

/* Rebuild each node's list of allocations from store->allocations. */
void store_list_allocations_by_node(struct store *store);

/* A view of the switches, or of the physical switches, as far as they are linked. */
struct network store_network(const struct store *store, enum kind kind);

/* The keys of these records as a host list, in the pool; NULL if there are none. */
const char *store_list(struct store *store, enum kind kind, const struct ints *indices);

#endif
