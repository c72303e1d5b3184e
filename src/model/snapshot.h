/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state of a cluster at one time: finished, linked and read-only. A builder makes a snapshot,
 * and every command works on a snapshot. Records refer to one another by index. */
#ifndef LML_MODEL_SNAPSHOT_H
#define LML_MODEL_SNAPSHOT_H

#include <stdbool.h>

#include "model/cable.h"
#include "model/fields.h"
#include "model/records.h"
#include "util/notes.h"
#include "util/strbuf.h"
#include "util/strtab.h"
#include "util/vec.h"

struct store;

/* Each array is in the natural order of its keys. */
struct snapshot {
    struct cluster cluster;
    struct ARRAY_OF(struct node) nodes;
    struct ARRAY_OF(struct job) jobs;
    struct ARRAY_OF(struct partition) partitions;
    struct ARRAY_OF(struct qos) qos;
    struct ARRAY_OF(struct reservation) reservations;
    struct ARRAY_OF(struct license) licenses;
    struct ARRAY_OF(struct association) associations;
    struct ARRAY_OF(struct qos_limits) qos_limits;
    struct network network; /* the switches as Slurm would know them, without cycles */
    struct network fabric;  /* the physical switches, where a fabric was read */
    struct cables cables;   /* of the fabric; empty if unknown, as in format 1 */

    const struct names *stray_hosts; /* hosts that the input has on switches, but not as nodes */
    const struct notes *warnings;    /* about the input */
    unsigned withheld;               /* the kinds of private data that the audience may not see */
    struct store *store;             /* private to the model */
};

/* For the builder: take over a linked store. */
struct snapshot *snapshot_create(struct store *store);
void snapshot_destroy(struct snapshot *snap); /* accepts NULL */

/* The cluster's name, or "cluster" if that is unknown. */
const char *snapshot_title(const struct snapshot *snap);

/* Whether every file that the state has passed through could hold records of this kind, or this
 * field. If not, the kind or the field is unknown. */
bool snapshot_knows_kind(const struct snapshot *snap, enum kind kind);
bool snapshot_knows_field(const struct snapshot *snap, const struct field *field);

/* Whether the input listed the records of a kind. Only then does an empty array mean that the
 * cluster has no such records. */
bool snapshot_lists(const struct snapshot *snap, enum kind kind);

/* Whether the cluster runs this release of Slurm, such as "23.02", or a later one. An input that
 * names no release may come from any. */
bool snapshot_may_be_since(const struct snapshot *snap, const char *release);

/* The same, but false for an input that names no release. */
bool snapshot_is_since(const struct snapshot *snap, const char *release);

/* Whether the cluster is known to run select/linear, which gives out whole nodes. */
bool snapshot_has_select_linear(const struct snapshot *snap);

/* For a command that needs the records of a kind. Returns -1 and fills err if the input had an
 * unreadable record of that kind. */
int snapshot_require(const struct snapshot *snap, enum kind kind, struct error *err);

/* Whether the record with this key may be one of the unreadable records. */
bool snapshot_is_unreadable(const struct snapshot *snap, enum kind kind, const char *key);

int snapshot_count(const struct snapshot *snap, enum kind kind);
const void *snapshot_record(const struct snapshot *snap, enum kind kind, int index);

/* The index of the record with this key; -1 if there is none or key is NULL. */
int snapshot_find(const struct snapshot *snap, enum kind kind, const char *key);

/* The record itself, or NULL. */
const void *snapshot_lookup(const struct snapshot *snap, enum kind kind, const char *key);

/* Append to nodes the index of each host of a list that hostlist_count() accepts. Hosts that are no
 * nodes are added to unknown, which may be NULL. Returns whether every host was a node. */
bool snapshot_find_hosts(const struct snapshot *snap, const char *list, struct ints *nodes,
                         struct strtab *unknown);

/* Append the keys of the records with these indices as a host list. */
void snapshot_format(const struct snapshot *snap, enum kind kind, const struct ints *indices,
                     struct strbuf *out);

/* The graph that packets travel: the fabric if one was read, else the network. */
const struct network *snapshot_cabling(const struct snapshot *snap);

/* How long a job has run, without the time that it was suspended; NONE if that is unknown. */
int64_t snapshot_run_time_s(const struct snapshot *snap, const struct job *job);

/* The number of nodes for which node_has_hidden_jobs() holds. */
int snapshot_count_nodes_with_hidden_jobs(const struct snapshot *snap);

/* Replace *nodes by the partition's nodes, in rising order. */
void snapshot_partition_nodes(const struct snapshot *snap, const char *name, struct ints *nodes);

/* For each node, whether the node is in the partition. The caller frees the array. */
bool *snapshot_partition_members(const struct snapshot *snap, const char *name);

#endif
