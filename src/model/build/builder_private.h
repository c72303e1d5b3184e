/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the files of the builder share. Everybody else uses builder.h. */
#ifndef LML_MODEL_BUILD_BUILDER_PRIVATE_H
#define LML_MODEL_BUILD_BUILDER_PRIVATE_H

#include "model/build/builder.h"
#include "model/build/job_limits.h"
#include "model/build/switch_limits.h"
#include "model/store.h"

/* Some consecutive allocation groups. */
struct slice {
    int first, count;
};

struct builder {
    struct store *store;
    struct allocation_groups groups;        /* of all jobs */
    struct VEC_OF(struct slice) job_groups; /* for each job, in the order of adding */
    int repeats;
    int current_jobs; /* so many jobs, the first ones, are newer than the rest of the input */
    const char *current_owner;
    struct audience audience;

    /* Towards the limits: */
    struct strtab gpu_types;
    int64_t mentions;
    struct switch_totals switch_totals;
    struct job_totals job_totals;
    const char *counted_list; /* the last host list that was checked */
    int counted_hosts;        /* in that */
};

static inline bool builder_limits_totals(const struct builder *builder)
{
    return !builder->store->cluster.may_exceed_totals;
}

/* A loan, until the next job is added. */
static inline struct allocation_groups builder_groups(const struct builder *builder,
                                                      struct slice slice)
{
    return (struct allocation_groups){ .v = slice.count ? builder->groups.v + slice.first : NULL,
                                       .n = slice.count };
}

/* Once all records are added, and before they are sorted: decide for each current job whether the
 * older state counts it among the hidden use of its nodes. */
void builder_date_current_jobs(struct builder *builder);

/* The rest return -1 and fill err for what is invalid or over a limit. */

/* Copy the record, with its text in the pool. */
int builder_copy_record(struct builder *builder, enum kind kind, const void *record,
                        union record *copy, struct error *err);

/* As hostlist_count(), for a list in the pool. */
int builder_count_hosts(struct builder *builder, const char *list, struct error *err);

int builder_add_mentions(struct builder *builder, int count, struct error *err);

/* Put such a copy into its table, unless it repeats one. *repeated is then its index, else -1. */
int builder_insert(struct builder *builder, enum kind kind, const union record *record,
                   int *repeated, struct error *err);

#endif
