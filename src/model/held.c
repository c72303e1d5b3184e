/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/held.h"

#include <stdlib.h>

#include "util/text.h"

void held_begin(struct held_counter *counter, const struct node *node,
                const struct resource *pattern)
{
    counter->node = node;
    counter->pattern = *pattern;
    counter->counted = 0;
    counter->units.n = 0;
}

/* Ids beyond the node's CPUs or GPUs count for nothing. */
static void add_units(struct held_counter *counter, const struct idset *ids)
{
    enum resource_kind kind = counter->pattern.kind;
    int ids_per_unit = node_ids_per_unit(counter->node, kind);
    int64_t last_unit = node_total(counter->node, kind) - 1;

    for (int i = 0; i < ids->range_count; i++) {
        struct idrange range = {
            .first = ids->ranges[i].first / ids_per_unit,
            .last = (int)MIN(ids->ranges[i].last / ids_per_unit, last_unit),
        };

        if (range.first <= range.last)
            vec_push(&counter->units, range);
    }
}

static bool is_share_of(const struct resource *resource, const struct resource *pattern)
{
    if (pattern->kind != RESOURCE_GPU || !resource_is_share(resource))
        return false;
    return !pattern->type || text_equal(pattern->type, resource->type);
}

void held_add(struct held_counter *counter, const struct resources *held)
{
    FOR_EACH_RESOURCE (resource, held) {
        if (resource->ids && is_share_of(resource, &counter->pattern))
            add_units(counter, resource->ids);
        if (!resource_matches(resource, &counter->pattern))
            continue;
        if (resource->ids && resource->kind != RESOURCE_GRES)
            add_units(counter, resource->ids);
        else
            counter->counted = MIN(counter->counted + resource->count, RESOURCE_MAX_COUNT);
    }
}

int64_t held_total(struct held_counter *counter)
{
    return counter->counted + idranges_normalize(&counter->units);
}

int64_t held_on_node(struct held_counter *counter, const struct node *node,
                     const struct resource *pattern)
{
    held_begin(counter, node, pattern);
    for (int i = 0; i < node->allocations.n; i++)
        held_add(counter, node->allocations.v[i].resources);
    return held_total(counter);
}

void held_add_by_type(struct pool *pool, const struct resources **list, const struct node *node,
                      held_count_fn *count, void *arg)
{
    const struct resources *held = NULL;

    FOR_EACH_RESOURCE (configured, node->configured) {
        struct resource typed = resource_of_any_type(configured);

        if (!configured->type)
            continue;
        typed.type = configured->type;
        typed.count = count(node, configured, arg);
        if (typed.count > 0)
            resources_add(pool, &held, typed);
    }
    FOR_EACH_RESOURCE (configured, node->configured) {
        struct resource untyped = resource_of_any_type(configured);

        untyped.count = count(node, &untyped, arg) - resources_sum(held, &untyped);
        if (untyped.count > 0)
            resources_add(pool, &held, untyped);
    }
    FOR_EACH_RESOURCE (resource, held)
        resources_add(pool, list, *resource);
}

void held_release(struct held_counter *counter)
{
    free(counter->units.v);
}
