/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/resource.h"

#include <stdlib.h>

#include "util/natsort.h"
#include "util/text.h"

static int length(const struct resources *list)
{
    return list ? list->n : 0;
}

bool resource_is_essential(enum resource_kind kind)
{
    return kind == RESOURCE_CPU;
}

struct resource resource_of_ids(struct pool *pool, enum resource_kind kind, struct idranges *ranges)
{
    const struct idset *ids = pool_idset(pool, ranges);

    return (struct resource){ .kind = kind, .count = ids->count, .ids = ids };
}

const struct resource *resources_find(const struct resources *list, enum resource_kind kind)
{
    for (int i = 0; i < length(list); i++) {
        if (list->v[i].kind == kind)
            return &list->v[i];
    }
    return NULL;
}

int64_t resources_at_least(const struct resources *list, enum resource_kind kind)
{
    int64_t sum = 0;

    for (int i = 0; i < length(list); i++) {
        if (list->v[i].kind == kind)
            sum += list->v[i].count;
    }
    return sum;
}

int64_t resources_count(const struct resources *list, enum resource_kind kind)
{
    return resources_find(list, kind) ? resources_at_least(list, kind) : NONE;
}

/* Member by member, since the pool compares padding too. */
static void append(struct resources *list, const struct resource *resource)
{
    struct resource *last = &list->v[list->n++];

    last->kind = resource->kind;
    last->type = resource->type;
    last->count = resource->count;
    last->ids = resource->ids;
}

/* list with its entries from first up to end replaced by one, or by none if that is NULL. */
static const struct resources *splice(struct pool *pool, const struct resources *list, int first,
                                      int end, const struct resource *replacement)
{
    int count = length(list) - (end - first) + (replacement ? 1 : 0);
    struct resources *result;

    if (count == 0)
        return NULL;
    result = pool_begin_struct(pool, sizeof *result + (size_t)count * sizeof *result->v);
    for (int i = 0; i < first; i++)
        append(result, &list->v[i]);
    if (replacement)
        append(result, replacement);
    for (int i = end; i < length(list); i++)
        append(result, &list->v[i]);
    return pool_end_struct(pool);
}

static int compare(const struct resource *a, const struct resource *b)
{
    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    return natsort_compare(text_or(a->type, ""), text_or(b->type, ""));
}

void resources_put(struct pool *pool, const struct resources **list, struct resource resource)
{
    int first = 0;
    int end;

    resource.type = pool_text(pool, resource.type);
    while (first < length(*list) && compare(&(*list)->v[first], &resource) < 0)
        first++;
    end = first;
    if (end < length(*list) && compare(&(*list)->v[end], &resource) == 0)
        end++;
    *list = splice(pool, *list, first, end, &resource);
}

int resources_put_ids(struct pool *pool, const struct resources **list, enum resource_kind kind,
                      const char *text, struct error *err)
{
    struct idranges ranges = { 0 };
    int rc = idranges_parse(&ranges, text, err);

    if (rc == 0)
        resources_put(pool, list, resource_of_ids(pool, kind, &ranges));
    free(ranges.v);
    return rc;
}

void resources_put_count(struct pool *pool, const struct resources **list, enum resource_kind kind,
                         int64_t count)
{
    struct resource resource = { .kind = kind, .count = count };
    int first = 0;
    int end;

    while (first < length(*list) && (*list)->v[first].kind < kind)
        first++;
    end = first;
    while (end < length(*list) && (*list)->v[end].kind == kind)
        end++;
    if (count >= 0)
        *list = splice(pool, *list, first, end, &resource);
    else if (end > first)
        *list = splice(pool, *list, first, end, NULL);
}

static const struct idset *copy_ids(struct pool *pool, const struct idset *ids)
{
    struct idranges ranges = { 0 };
    const struct idset *copy;

    for (int i = 0; i < ids->range_count; i++)
        vec_push(&ranges, ids->ranges[i]);
    copy = pool_idset(pool, &ranges);
    free(ranges.v);
    return copy;
}

const struct resources *resources_copy(struct pool *pool, const struct resources *list)
{
    const struct resources *copy = NULL;

    for (int i = 0; i < length(list); i++) {
        struct resource resource = list->v[i];

        if (resource.ids)
            resource.ids = copy_ids(pool, resource.ids);
        resources_put(pool, &copy, resource);
    }
    return copy;
}
