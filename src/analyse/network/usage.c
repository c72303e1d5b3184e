/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/usage.h"

#include <stdlib.h>

#include "util/idset.h"

/* Append the node's CPUs or GPUs that these ids stand for. Ids beyond them count for nothing. */
static void add_units(struct idranges *units, const struct node *node, enum resource_kind kind,
                      const struct idset *ids)
{
    int ids_per_unit = node_ids_per_unit(node, kind);
    int last_unit = (int)node_total(node, kind) - 1;

    for (int i = 0; i < ids->range_count; i++) {
        struct idrange range = {
            .first = ids->ranges[i].first / ids_per_unit,
            .last = MIN(ids->ranges[i].last / ids_per_unit, last_unit),
        };

        if (range.first <= range.last)
            vec_push(units, range);
    }
}

/* What is held without known ids is taken to overlap with nothing, so this may exceed the total. */
static int64_t count_held(const struct node *node, enum resource_kind kind)
{
    int64_t count = resources_at_least(node->hidden, kind);
    struct idranges units = { 0 };

    for (int i = 0; i < node->allocations.n; i++) {
        const struct resource *held = resources_find(node->allocations.v[i].resources, kind);

        if (held->ids)
            add_units(&units, node, kind, held->ids);
        else
            count += held->count;
    }
    count += idranges_normalize(&units);
    free(units.v);
    return count;
}

static struct amounts amounts_of(const struct node *node, enum resource_kind kind)
{
    struct amounts amounts = { .total = node_total(node, kind) };
    int64_t held = count_held(node, kind);

    amounts.used = MIN(held, amounts.total);
    if (node->condition == NODE_UP)
        amounts.free = amounts.total - amounts.used;
    return amounts;
}

struct usage usage_of_node(const struct node *node)
{
    struct usage usage = { .nodes = 1 };

    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++)
        usage.amounts[kind] = amounts_of(node, kind);
    if (node->condition == NODE_UP && usage.amounts[RESOURCE_CPU].used == 0)
        usage.idle = 1;
    if (node->condition == NODE_DOWN)
        usage.down = 1;
    if (node->condition == NODE_DRAINED || node->condition == NODE_DRAINING)
        usage.drained = 1;
    return usage;
}

void usage_add_allocation(struct usage *usage, const struct allocation *allocation)
{
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++)
        usage->amounts[kind].of_job += resources_at_least(allocation->resources, kind);
}

static void add_amounts(struct amounts *sum, const struct amounts *part)
{
    sum->total += part->total;
    sum->used += part->used;
    sum->free += part->free;
    sum->of_job += part->of_job;
}

void usage_add(struct usage *sum, const struct usage *part)
{
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++)
        add_amounts(&sum->amounts[kind], &part->amounts[kind]);
    sum->nodes += part->nodes;
    sum->idle += part->idle;
    sum->down += part->down;
    sum->drained += part->drained;
}
