/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Clusters for tests: a list of records that can be changed or shuffled, and then built. */
#ifndef LML_TESTS_UNIT_DRAFT_H
#define LML_TESTS_UNIT_DRAFT_H

#include "model/build/builder.h"

struct draft_record {
    enum kind kind;
    union record as;
    /* Of a job: the values of alloc, alloc_memory and alloc_gres, by the kinds of those fields. */
    const char *alloc[RESOURCE_KIND_COUNT];
};

/* A zeroed one is empty. */
struct draft {
    struct VEC_OF(struct draft_record) records;
    struct strtab strings;
    struct pool pool;
    struct aliases *aliases; /* for an anonymous snapshot */
};

/* Add records from lines such as "node n[1-4] cpus=8; job 7 state=RUNNING nodelist=n1".
 * The keys are those of model/field_tables.c, and a | in a value is a blank. Returns the last
 * record, which the next addition may move. */
union record *draft_add(struct draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text that lives as long as the draft. */
const char *draft_text(struct draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);

/* Add up to 12 switches over the draft's nodes: leaves, spines with several parents or with
 * nodes of their own, hosts on two leaves or on none, and separate fabrics. */
void draft_add_random_switches(struct draft *draft);

/* Add a cluster of up to 24 nodes with all that is awkward in it. */
void draft_add_random_cluster(struct draft *draft);

void draft_shuffle(struct draft *draft);

/* The finished snapshot. With a NULL err, a refusal fails the test; otherwise it gives NULL. */
struct snapshot *draft_build(const struct draft *draft, struct error *err);

void draft_release(struct draft *draft);

/* Add, build and release in one step. */
struct snapshot *draft_snapshot(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
