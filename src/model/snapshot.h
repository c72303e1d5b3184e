/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state of a cluster at one time. Every reader fills one, and every command works on one.
 *
 * Readers add records in any order. snapshot_finish() then sorts and links them; from there on
 * the snapshot is only read, and records refer to one another by index. */
#ifndef LML_MODEL_SNAPSHOT_H
#define LML_MODEL_SNAPSHOT_H

#include "model/fields.h"
#include "model/records.h"
#include "util/error.h"
#include "util/strbuf.h"
#include "util/strtab.h"
#include "util/vec.h"

struct snapshot {
    struct cluster cluster;

    /* Once finished, each is in the natural order of its keys. */
    struct VEC_OF(struct node) nodes;
    struct VEC_OF(struct job) jobs;
    struct VEC_OF(struct partition) partitions;
    struct VEC_OF(struct qos) qos;
    struct netswitches switches; /* the hierarchy, free of cycles */
    struct netswitches chips;    /* the cabling behind it, where a fabric was read */

    struct VEC_OF(struct share) shares; /* by job, then node */
    int *tenants;                       /* indices of shares, by node, then job */

    struct names warnings; /* for a command to print once all input has proved good */

    /* private to the model */
    struct strtab strings, keys[KIND_COUNT];
    struct ints places[KIND_COUNT]; /* the index of the record of each key */
    struct strbuf scratch;
    int64_t mentions;
    int repeats;
};

struct snapshot *snapshot_create(void);
void snapshot_destroy(struct snapshot *snap); /* accepts NULL */

/* Add a copy of a record that record_init() began, with its text cleaned. A repeat of an
 * earlier record is dropped, and the cluster's attributes are merged. Returns -1 and fills
 * err if the record is invalid, contradicts an earlier one, or is one too many. */
int snapshot_add(struct snapshot *snap, enum kind kind, const void *record, struct error *err);

/* Forget the switches and chips. Only before snapshot_finish(). */
void snapshot_drop_switches(struct snapshot *snap);

/* Without node records, the nodes become those that the switches and jobs name. Returns -1 and
 * fills err if there are none, or if the switches do not form a hierarchy. */
int snapshot_finish(struct snapshot *snap, struct error *err);

/* A cleaned copy of text that lives as long as the snapshot; NULL for NULL and for "". */
const char *snapshot_intern(struct snapshot *snap, const char *text);

/* The same warning twice is kept once. */
void snapshot_warn(struct snapshot *snap, const char *format, ...) PRINTF_LIKE(2, 3);

/* Warn, if there are any names: "N NOUNs WHAT: HOSTLIST", cut short if long. Sorts names. */
void snapshot_warn_names(struct snapshot *snap, struct names *names, const char *noun,
                         const char *what);

int snapshot_count(const struct snapshot *snap, enum kind kind);
const void *snapshot_record(const struct snapshot *snap, enum kind kind, int index);

/* The index of the record with this key; -1 if there is none or key is NULL. */
int snapshot_find(const struct snapshot *snap, enum kind kind, const char *key);

/* Append the keys of the records with these indices as a host list. */
void snapshot_format(const struct snapshot *snap, enum kind kind, const struct ints *indices,
                     struct strbuf *out);

/* The same, interned. */
const char *snapshot_intern_list(struct snapshot *snap, enum kind kind, const struct ints *indices);

/* The i-th share on a node. */
static inline const struct share *snapshot_tenant(const struct snapshot *snap,
                                                  const struct node *node, int i)
{
    return &snap->shares.v[snap->tenants[node->first_tenant + i]];
}

/* How long a job has run, suspensions included; NONE if that is unknown. */
int64_t snapshot_run_time_s(const struct snapshot *snap, const struct job *job);

/* For each node, whether it is in the partition. The caller frees the array. */
bool *snapshot_partition_members(const struct snapshot *snap, const char *name);

#endif
