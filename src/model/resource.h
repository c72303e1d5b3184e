/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a node has, what a job holds of it, and what a job asks for. */
#ifndef LML_MODEL_RESOURCE_H
#define LML_MODEL_RESOURCE_H

#include <stdbool.h>
#include <stdint.h>

#include "model/pool.h"
#include "util/strbuf.h"
#include "util/vec.h"

/* In place of a number that the input does not give. */
#define NONE (-1)

/* Counts stop here, far above any real count, so that their sums cannot overflow. */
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
    const char *type; /* "a100"; NULL if the resource has no type */
    int64_t count;
    const struct idset *ids; /* NULL if only the count is known; for shares, the GPUs' ids */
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

/* Whether the resource is shards or MPS: parts of a GPU. */
bool resource_is_share(const struct resource *resource);

/* "cpu", "gpu", "memory", or the name of other GRES. */
const char *resource_name(const struct resource *resource);

/* Whether resource has the kind of pattern, and the name and the type that pattern has, if any. */
bool resource_matches(const struct resource *resource, const struct resource *pattern);

/* The pattern that matches every type of the same kind and name. */
struct resource resource_of_any_type(const struct resource *resource);

/* A resource with the ids in ranges, and their count. Reorders ranges. */
struct resource resource_of_ids(struct pool *pool, enum resource_kind kind,
                                struct idranges *ranges);

/* The first resource of a kind; NULL if the kind is not listed. */
static inline const struct resource *resources_find(const struct resources *list,
                                                    enum resource_kind kind)
{
    FOR_EACH_RESOURCE (resource, list) {
        if (resource->kind == kind)
            return resource;
    }
    return NULL;
}

/* The resource with exactly the kind, name and type of like; NULL if there is none. */
const struct resource *resources_get(const struct resources *list, const struct resource *like);

/* The sum over all types of a kind; 0 if the kind is not listed. */
static inline int64_t resources_at_least(const struct resources *list, enum resource_kind kind)
{
    int64_t sum = 0;

    FOR_EACH_RESOURCE (resource, list) {
        if (resource->kind == kind)
            sum += resource->count;
    }
    return sum;
}

/* The same, but NONE if the kind is not listed. */
static inline int64_t resources_count(const struct resources *list, enum resource_kind kind)
{
    return resources_find(list, kind) ? resources_at_least(list, kind) : NONE;
}

static inline bool resources_have_gres(const struct resources *list)
{
    return resources_find(list, RESOURCE_GPU) || resources_find(list, RESOURCE_GRES);
}

/* The sum of the counts of the resources that match pattern. */
int64_t resources_sum(const struct resources *list, const struct resource *pattern);

/* Whether both lists have the same count of each name and type of GRES, GPUs too. */
bool resources_have_same_gres(const struct resources *a, const struct resources *b);

/* The functions below change a list by pointing *list to another list. A list that is already
 * longer than MAX_RESOURCES grows no further, and the builder refuses such a list. */

/* Put resource in place of any entry of the same kind, name and type. */
void resources_put(struct pool *pool, const struct resources **list, struct resource resource);

/* Add resource to the entry of the same kind, name and type, or as a new entry. The sum has ids
 * only if both parts have ids. */
void resources_add(struct pool *pool, const struct resources **list, struct resource resource);

/* Remove the entry with the kind, name and type of like. */
void resources_remove(struct pool *pool, const struct resources **list,
                      const struct resource *like);

/* Put in the ids that text lists. Fails as idranges_parse() does. */
int resources_put_ids(struct pool *pool, const struct resources **list, enum resource_kind kind,
                      const char *text, struct error *err);

/* Replace all entries of this kind by a bare count, or for NONE remove them. */
void resources_put_count(struct pool *pool, const struct resources **list, enum resource_kind kind,
                         int64_t count);

/* For each kind that other lists, replace the entries of that kind by other's entries. */
void resources_merge(struct pool *pool, const struct resources **list,
                     const struct resources *other);

/* The same list in another pool. */
const struct resources *resources_copy(struct pool *pool, const struct resources *list);

/* Append the GPUs and other GRES of list as Slurm spells them: "gpu:a100:2(IDX:0-1),nic:1". An
 * entry with a count of 0 is left out. */
void gres_format(struct strbuf *out, const struct resources *list);

/* What one job holds on one node. CPUs and GPUs are always listed, if only with a count of 0. The
 * ids of CPUs are Slurm's, so there may be more ids than CPUs: see node_ids_per_unit(). */
struct allocation {
    int job, node; /* indices in the snapshot */
    const struct resources *resources;
};

struct allocations ARRAY_OF(struct allocation);

/* An allocation as a reader finds it: the same resources on each host of a list. A later group adds
 * its kinds of resource to those of an earlier group. If no group lists a kind, the builder
 * estimates that kind's count. */
struct allocation_group {
    const char *hosts; /* NULL for all of the job's hosts */
    const struct resources *resources;
    const struct idset *cores; /* for one host, in place of CPU ids: see cores_id(); or NULL */
};

struct allocation_groups VEC_OF(struct allocation_group);

#endif
