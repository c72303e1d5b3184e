/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/resource.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    KNOWN_STEPS = 251 /* a prime, over which addresses spread evenly */
};

bool resource_is_share(const struct resource *resource)
{
    if (resource->kind != RESOURCE_GRES)
        return false;
    return text_equal(resource->name, "shard") || text_equal(resource->name, "mps");
}

const char *resource_name(const struct resource *resource)
{
    static const char *const names[RESOURCE_KIND_COUNT] = {
        [RESOURCE_CPU] = "cpu",
        [RESOURCE_GPU] = "gpu",
        [RESOURCE_MEMORY] = "memory",
        [RESOURCE_GRES] = "gres",
    };

    return text_or(resource->name, names[resource->kind]);
}

bool resource_matches(const struct resource *resource, const struct resource *pattern)
{
    if (resource->kind != pattern->kind)
        return false;
    if (pattern->name && !text_equal(resource->name, pattern->name))
        return false;
    return !pattern->type || text_equal(resource->type, pattern->type);
}

struct resource resource_of_any_type(const struct resource *resource)
{
    return (struct resource){ .kind = resource->kind, .name = resource->name };
}

struct resource resource_of_ids(struct pool *pool, enum resource_kind kind, struct idranges *ranges)
{
    const struct idset *ids = pool_idset(pool, ranges);

    return (struct resource){ .kind = kind, .count = ids->count, .ids = ids };
}

static int compare_names(const char *a, const char *b)
{
    return a == b ? 0 : natsort_compare(text_or(a, ""), text_or(b, ""));
}

static int compare(const struct resource *a, const struct resource *b)
{
    int order = ORDER(a->kind, b->kind);

    if (order == 0)
        order = compare_names(a->name, b->name);
    if (order == 0)
        order = compare_names(a->type, b->type);
    return order;
}

const struct resource *resources_get(const struct resources *list, const struct resource *like)
{
    FOR_EACH_RESOURCE (resource, list) {
        if (resource_matches(resource, like) && text_equal(resource->type, like->type))
            return resource;
    }
    return NULL;
}

int64_t resources_sum(const struct resources *list, const struct resource *pattern)
{
    int64_t sum = 0;

    FOR_EACH_RESOURCE (resource, list) {
        if (resource_matches(resource, pattern))
            sum += resource->count;
    }
    return sum;
}

static bool has_gres_of(const struct resources *list, const struct resources *other)
{
    FOR_EACH_RESOURCE (resource, other) {
        const struct resource *own = resources_get(list, resource);

        if (resource_is_gres(resource->kind) && resource->count != (own ? own->count : 0))
            return false;
    }
    return true;
}

bool resources_have_same_gres(const struct resources *a, const struct resources *b)
{
    return a == b || (has_gres_of(a, b) && has_gres_of(b, a));
}

/* Copies member by member, since the pool compares the padding of structs too. */
static void append(struct resources *list, const struct resource *resource)
{
    struct resource *last = &list->v[list->n++];

    last->kind = resource->kind;
    last->name = resource->name;
    last->type = resource->type;
    last->count = MIN(resource->count, RESOURCE_MAX_COUNT);
    last->ids = resource->ids;
}

/* Entries of a list, from first up to end. */
struct span {
    int first, end;
};

/* The list that results when a span of list is replaced by the count entries of others. */
static const struct resources *splice(struct pool *pool, const struct resources *list,
                                      struct span span, const struct resource *others, int count)
{
    int before = resources_length(list);
    int after = before - (span.end - span.first) + count;
    struct resources *result;

    if (after == 0)
        return NULL;
    if (after > before && before > MAX_RESOURCES)
        return list;
    result = pool_begin_struct(pool, sizeof *result + (size_t)after * sizeof *result->v);
    for (int i = 0; i < span.first; i++)
        append(result, &list->v[i]);
    for (int i = 0; i < count; i++)
        append(result, &others[i]);
    for (int i = span.end; i < before; i++)
        append(result, &list->v[i]);
    return pool_end_struct(pool);
}

/* One remembered result of splice_one(). Records are much alike, so their lists grow by the same
 * few steps over and over. */
struct resources_step {
    const struct resources *before, *after;
    struct span replaced;
    struct resource by;
};

static bool is_same_step(const struct resources_step *a, const struct resources_step *b)
{
    if (a->before != b->before || a->by.count != b->by.count || a->by.kind != b->by.kind)
        return false;
    if (a->replaced.first != b->replaced.first || a->replaced.end != b->replaced.end)
        return false;
    return a->by.ids == b->by.ids && a->by.type == b->by.type && a->by.name == b->by.name;
}

/* splice() with one resource, all of whose parts are in the pool. */
static const struct resources *splice_one(struct pool *pool, const struct resources *list,
                                          struct span span, const struct resource *resource)
{
    struct resources_step step = { .before = list, .replaced = span, .by = *resource };
    uint64_t sum = (uintptr_t)list + (uintptr_t)resource->ids + (uint64_t)resource->count;
    struct resources_step *known;

    if (!pool->steps)
        pool->steps = xcalloc(KNOWN_STEPS, sizeof *pool->steps);
    known = &pool->steps[(sum * RESOURCE_KIND_COUNT + resource->kind) % KNOWN_STEPS];
    if (!known->after || !is_same_step(known, &step)) {
        step.after = splice(pool, list, span, resource, 1);
        *known = step;
    }
    return known->after;
}

/* The entry with the kind, name and type of like, or the empty span where that entry belongs. */
static struct span span_of_like(const struct resources *list, const struct resource *like)
{
    struct span span = { 0 };

    while (span.first < resources_length(list) && compare(&list->v[span.first], like) < 0)
        span.first++;
    span.end = span.first;
    if (span.end < resources_length(list) && compare(&list->v[span.end], like) == 0)
        span.end++;
    return span;
}

static struct span span_of_kind(const struct resources *list, enum resource_kind kind)
{
    struct span span = { 0 };

    while (span.first < resources_length(list) && list->v[span.first].kind < kind)
        span.first++;
    span.end = span.first;
    while (span.end < resources_length(list) && list->v[span.end].kind == kind)
        span.end++;
    return span;
}

void resources_put(struct pool *pool, const struct resources **list, struct resource resource)
{
    resource.name = pool_text(pool, resource.name);
    resource.type = pool_text(pool, resource.type);
    *list = splice_one(pool, *list, span_of_like(*list, &resource), &resource);
}

static const struct idset *join_ids(struct pool *pool, const struct idset *a, const struct idset *b)
{
    struct idranges ranges = { 0 };
    const struct idset *both;

    idranges_add_set(&ranges, a);
    if (b)
        idranges_add_set(&ranges, b);
    both = pool_idset(pool, &ranges);
    free(ranges.v);
    return both;
}

void resources_add(struct pool *pool, const struct resources **list, struct resource resource)
{
    const struct resource *before = resources_get(*list, &resource);

    if (before && resource.count == 0)
        return;
    if (before && before->count > 0) {
        resource.count += before->count;
        if (resource.ids)
            resource.ids = before->ids ? join_ids(pool, before->ids, resource.ids) : NULL;
    }
    resources_put(pool, list, resource);
}

void resources_remove(struct pool *pool, const struct resources **list, const struct resource *like)
{
    *list = splice(pool, *list, span_of_like(*list, like), NULL, 0);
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
    struct span span = span_of_kind(*list, kind);

    if (count >= 0)
        *list = splice_one(pool, *list, span, &resource);
    else if (span.end > span.first)
        *list = splice(pool, *list, span, NULL, 0);
}

void resources_merge(struct pool *pool, const struct resources **list,
                     const struct resources *other)
{
    if (!*list || *list == other) {
        *list = other;
        return;
    }
    for (int next = 0; next < resources_length(other);) {
        enum resource_kind kind = other->v[next].kind;
        int end = span_of_kind(other, kind).end;

        *list = splice(pool, *list, span_of_kind(*list, kind), &other->v[next], end - next);
        next = end;
    }
}

const struct resources *resources_copy(struct pool *pool, const struct resources *list)
{
    const struct resources *copy = NULL;

    FOR_EACH_RESOURCE (original, list) {
        struct resource resource = *original;

        if (resource.ids)
            resource.ids = join_ids(pool, resource.ids, NULL);
        resources_put(pool, &copy, resource);
    }
    return copy;
}

void gres_format(struct strbuf *out, const struct resources *list)
{
    size_t start = out->len;

    FOR_EACH_RESOURCE (resource, list) {
        if (!resource_is_gres(resource->kind) || resource->count == 0)
            continue;
        if (out->len > start)
            strbuf_putc(out, ',');
        strbuf_puts(out, resource_name(resource));
        if (resource->type) {
            strbuf_putc(out, ':');
            strbuf_puts(out, resource->type);
        }
        strbuf_putc(out, ':');
        strbuf_number(out, (uint64_t)resource->count, 0);
        if (resource->ids) {
            strbuf_puts(out, "(IDX:");
            idset_format(out, resource->ids);
            strbuf_putc(out, ')');
        }
    }
}
