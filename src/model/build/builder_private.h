/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the files of the builder share. Everybody else uses builder.h.
 *
 * A function that takes err returns -1 and fills err for input that is invalid or over a limit. */
#ifndef LML_MODEL_BUILD_BUILDER_PRIVATE_H
#define LML_MODEL_BUILD_BUILDER_PRIVATE_H

#include "model/build/builder.h"
#include "model/store.h"

/* Some consecutive allocation groups of a builder. */
struct slice {
    int first, count;
};

/* The names in the lists of all switches so far, and their length when written out. */
struct switch_totals {
    int64_t names, bytes;
};

/* What all jobs so far hold. Ranges let a few bytes name many CPUs on many nodes, and each of those
 * CPUs is counted and drawn. */
struct job_totals {
    int64_t further_nodes;  /* beyond the first node of each job */
    int64_t ids;            /* of CPUs and GPUs, on every node */
    int64_t further_ranges; /* of such ids, beyond the first range of each set */
};

struct builder {
    struct store *store;
    struct allocation_groups groups;        /* of all jobs */
    struct VEC_OF(struct slice) job_groups; /* for each job, in the order of adding */
    int repeats;
    int current_jobs; /* the first so many jobs are newer than the rest of the input */
    const char *current_owner;
    struct audience audience;
    bool wants_limits;
    unsigned unneeded; /* KIND_BIT() of the kinds of builder_do_without() */
    unsigned given_up; /* the unneeded kinds of which a record was unreadable */

    /* Counted towards the limits: */
    struct strtab gpu_types;
    int64_t mentions; /* see builder_mentions() */
    struct switch_totals switch_totals;
    struct job_totals job_totals;
};

static inline bool builder_limits_totals(const struct builder *builder)
{
    return !builder->store->cluster.may_exceed_totals;
}

/* Adding a record */

/* Copy the record, with its text in the pool. */
int builder_copy_record(struct builder *builder, enum kind kind, const void *record,
                        union record *copy, struct error *err);

int builder_add_mentions(struct builder *builder, int count, struct error *err);

/* Put a copy from builder_copy_record(), whose host lists are valid, into its table. If the copy
 * repeats an earlier record, *repeated is that record's index, else -1. */
int builder_insert(struct builder *builder, enum kind kind, const union record *record,
                   int *repeated, struct error *err);

/* Keep a record of which only the key is known, in place of any earlier record with that key. */
int builder_put_blank(struct builder *builder, enum kind kind, const char *key, struct error *err);

int normalize_check_limits(const struct resources *on_one_node, struct error *err);
int normalize_check_length(const struct resources *list, struct error *err);

/* Bring a record into one form, so that equal states are equal whatever their source. */
int normalize_node(struct node *node, struct pool *pool, struct error *err);
void normalize_job(struct job *job, struct pool *pool);
void normalize_partition(struct partition *partition);

/* A reservation whose source gives no state gets the state that follows from its times. */
void normalize_reservation(struct reservation *reservation, struct moment now, struct pool *pool);

/* Give each GRES of *list that has no type the node's type, where the node has only one type of
 * that GRES. */
void gres_types_name_plain(struct pool *pool, const struct resources **list,
                           const struct node *node);

/* The steps of builder_finish(). grow_nodes says that the input has no node records, so that the
 * nodes must grow to hold their jobs. */

/* Before the records are sorted: decide for each current job whether the older state counts the job
 * among the hidden use of its nodes. */
void builder_date_current_jobs(struct builder *builder);

/* Link the sorted switches, physical ones too, to one another and to the nodes, and give their
 * lists one spelling. Fails for an undefined child, a cycle, or too many levels. */
int link_network(struct store *store, struct error *err);

/* Link the cables to the sorted switches and nodes, sort the cables, and merge repeats. Fails for a
 * cable to an undefined switch. */
int link_cables(struct store *store, struct error *err);

/* Turn the host lists of the sorted jobs into an allocation for each job and node. groups has an
 * entry for each job. */
void link_allocations(struct store *store, const struct allocation_groups *groups, bool grow_nodes);

/* A step of link_allocations(): estimate the counts that allocations lack, record as hidden the use
 * that no job explains, and find the resources whose use stays unknown. */
void reconcile(struct store *store, bool grow_nodes);

/* The steps of reconcile() */

/* Give a count of CPUs, GPUs or memory to each allocation that lacks that count. */
void estimate_allocations(struct store *store, enum resource_kind kind, bool grow_nodes);

/* For nodes that have grown to hold their jobs' GPUs: give each node the types of GPU and the other
 * GRES that its jobs hold. */
void gres_types_infer_nodes(struct store *store);

/* gres_types_name_plain() for all allocations. On a node with several types of GPU, a job's GPUs
 * get a type of which the node reports enough in use, if there is such a type. */
void gres_types_name_allocations(struct store *store);

#endif
