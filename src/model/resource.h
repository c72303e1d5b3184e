/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a node has, and what a job holds of it. */
#ifndef LML_MODEL_RESOURCE_H
#define LML_MODEL_RESOURCE_H

#include <stdbool.h>
#include <stdint.h>

#include "model/pool.h"

/* In place of a number that the input does not give. */
#define NONE (-1)

enum resource_kind {
    RESOURCE_CPU,
    RESOURCE_GPU,
    RESOURCE_KIND_COUNT
};

struct resource {
    enum resource_kind kind;
    const char *type; /* "a100"; NULL if it has none */
    int64_t count;
    const struct idset *ids; /* NULL if it is only counted */
};

/* A list that lives in a pool and never changes, in order of kind and then of type. NULL is the
 * empty list. Of a kind that is not listed, nothing is known. */
struct resources {
    int n;
    struct resource v[];
};

/* Whether a running job holds some of this kind on each of its nodes. */
bool resource_is_essential(enum resource_kind kind);

/* As many as there are ids in ranges, which this reorders. */
struct resource resource_of_ids(struct pool *pool, enum resource_kind kind,
                                struct idranges *ranges);

/* The first of a kind; NULL if it is not listed. */
const struct resource *resources_find(const struct resources *list, enum resource_kind kind);

/* The sum over all types of a kind; NONE if it is not listed. */
int64_t resources_count(const struct resources *list, enum resource_kind kind);

/* The same, but 0 if it is not listed. */
int64_t resources_at_least(const struct resources *list, enum resource_kind kind);

/* Point *list to one that has resource, in place of any of the same kind and type. */
void resources_put(struct pool *pool, const struct resources **list, struct resource resource);

/* The same for the ids that text lists. Fails as idranges_parse() does. */
int resources_put_ids(struct pool *pool, const struct resources **list, enum resource_kind kind,
                      const char *text, struct error *err);

/* Point *list to one that has of this kind just a count, or for NONE nothing. */
void resources_put_count(struct pool *pool, const struct resources **list, enum resource_kind kind,
                         int64_t count);

/* The same list in another pool. */
const struct resources *resources_copy(struct pool *pool, const struct resources *list);

#endif
