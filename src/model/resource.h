/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a node has, what a job holds of it, and what a job asks for. */
#ifndef LML_MODEL_RESOURCE_H
#define LML_MODEL_RESOURCE_H

#include <stdbool.h>
#include <stdint.h>

#include "model/pool.h"

/* In place of a number that the input does not give. */
#define NONE (-1)

/* Counts stop here, far above any real one, so that their sums cannot overflow. */
#define RESOURCE_MAX_COUNT (INT64_C(1) << 44)

enum resource_kind {
    RESOURCE_CPU,
    RESOURCE_GPU,    /* MIG profiles are types of GPU */
    RESOURCE_MEMORY, /* in MiB */
    RESOURCE_GRES,   /* any other generic resource, by its name */
    RESOURCE_KIND_COUNT
};

/* For sets of kinds. */
#define KIND_BIT(kind) (1U << (kind))

struct resource {
    enum resource_kind kind;
    const char *name; /* of other GRES: "shard"; else NULL */
    const char *type; /* "a100"; NULL if it has none */
    int64_t count;
    const struct idset *ids; /* NULL if it is only counted; of shares, those of their GPUs */
};

/* A list that lives in a pool and never changes, in order of kind, name and type. NULL is the
 * empty list. Of a kind that is not listed, nothing is known. */
struct resources {
    int n;
    struct resource v[];
};

static inline int resources_length(const struct resources *list)
{
    return list ? list->n : 0;
}

#define FOR_EACH_RESOURCE(each, list)                                                              \
    for (const struct resource *each = (list) ? (list)->v : NULL;                                  \
         each && each < (list)->v + (list)->n; each++)

/* Whether a running job holds some of this kind on each of its nodes. */
static inline bool resource_is_essential(enum resource_kind kind)
{
    return kind == RESOURCE_CPU;
}

/* Whether Slurm knows this kind as a generic resource. */
static inline bool resource_is_gres(enum resource_kind kind)
{
    return kind == RESOURCE_GPU || kind == RESOURCE_GRES;
}

/* Whether it is shards or MPS: parts of a GPU. */
bool resource_is_share(const struct resource *resource);

/* "cpu", "gpu", "memory", or the name of other GRES. */
const char *resource_name(const struct resource *resource);

/* Whether it has the kind and name of pattern, and its type unless pattern has none. */
bool resource_matches(const struct resource *resource, const struct resource *pattern);

/* The pattern that matches every type of the same kind and name. */
struct resource resource_of_any_type(const struct resource *resource);

/* As many as there are ids in ranges, which this reorders. */
struct resource resource_of_ids(struct pool *pool, enum resource_kind kind,
                                struct idranges *ranges);

/* The first of a kind; NULL if it is not listed. */
static inline const struct resource *resources_find(const struct resources *list,
                                                    enum resource_kind kind)
{
    FOR_EACH_RESOURCE (resource, list) {
        if (resource->kind == kind)
            return resource;
    }
    return NULL;
}

/* The one with just the kind, name and type of like; NULL if there is none. */
const struct resource *resources_get(const struct resources *list, const struct resource *like);

/* The sum over all types of a kind; 0 if it is not listed. */
static inline int64_t resources_at_least(const struct resources *list, enum resource_kind kind)
{
    int64_t sum = 0;

    FOR_EACH_RESOURCE (resource, list) {
        if (resource->kind == kind)
            sum += resource->count;
    }
    return sum;
}

/* The same, but NONE if it is not listed. */
static inline int64_t resources_count(const struct resources *list, enum resource_kind kind)
{
    return resources_find(list, kind) ? resources_at_least(list, kind) : NONE;
}

static inline bool resources_have_gres(const struct resources *list)
{
    return resources_find(list, RESOURCE_GPU) || resources_find(list, RESOURCE_GRES);
}

/* The sum of those that match. */
int64_t resources_sum(const struct resources *list, const struct resource *pattern);

/* Whether they have the same counts of each name and type of GRES, GPUs too. */
bool resources_have_same_gres(const struct resources *a, const struct resources *b);

/* The functions below point *list to another list. One that is already longer than MAX_RESOURCES
 * grows no further, and the builder refuses it. */

/* With resource, in place of any of the same kind, name and type. */
void resources_put(struct pool *pool, const struct resources **list, struct resource resource);

/* With resource, added to any such. The sum has ids only if both parts have. */
void resources_add(struct pool *pool, const struct resources **list, struct resource resource);

/* Without the one of the same kind, name and type. */
void resources_remove(struct pool *pool, const struct resources **list,
                      const struct resource *like);

/* With the ids that text lists. Fails as idranges_parse() does. */
int resources_put_ids(struct pool *pool, const struct resources **list, enum resource_kind kind,
                      const char *text, struct error *err);

/* With just a count of this kind, or for NONE nothing of it. */
void resources_put_count(struct pool *pool, const struct resources **list, enum resource_kind kind,
                         int64_t count);

/* With each kind that other lists as other has it. */
void resources_merge(struct pool *pool, const struct resources **list,
                     const struct resources *other);

/* The same list in another pool. */
const struct resources *resources_copy(struct pool *pool, const struct resources *list);

#endif
