/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/spare.h"

#include <stdlib.h>

#include "util/xalloc.h"

static bool may_have_some(const struct amounts *amounts)
{
    return amounts->used + amounts->unavailable < amounts->total;
}

static struct spare spare_of(const struct amounts *amounts, int node)
{
    static const enum amount_part parts[] = { PART_FREE, PART_STRANDED, PART_UNKNOWN,
                                              PART_UNAVAILABLE };
    const struct amounts *cpus = &amounts[RESOURCE_CPU], *gpus = &amounts[RESOURCE_GPU];
    int64_t cells = cpus->total - cpus->used + gpus->total - gpus->used;
    struct spare spare = { .part = PART_USED, .first = node, .next = NONE };

    for (int i = 0; i < ARRAY_LEN(parts) && cells > 0 && spare.cpus + spare.gpus == 0; i++) {
        spare.part = parts[i];
        spare.cpus = amounts_part(cpus, spare.part);
        spare.gpus = amounts_part(gpus, spare.part);
        spare.memory_mib = amounts_part(&amounts[RESOURCE_MEMORY], spare.part);
    }
    spare.has_other_parts = spare.cpus + spare.gpus < cells;
    spare.may_have_cpus = may_have_some(cpus);
    spare.may_have_memory = may_have_some(&amounts[RESOURCE_MEMORY]);
    return spare;
}

struct spares spares_find(const struct snapshot *snap)
{
    struct spares spares = { .of_node = xcalloc((size_t)snap->nodes.n, sizeof *spares.of_node) };

    for (int i = 0; i < snap->nodes.n; i++) {
        struct amounts amounts[RESOURCE_KIND_COUNT];

        usage_amounts_of_node(snap, &snap->nodes.v[i], amounts);
        spares.of_node[i] = spare_of(amounts, i);
        amounts_add(&spares.cpus, &amounts[RESOURCE_CPU]);
        amounts_add(&spares.gpus, &amounts[RESOURCE_GPU]);
    }
    return spares;
}

void spares_release(struct spares *spares)
{
    free(spares->of_node);
}

void spares_join(struct spares *spares, const struct snapshot *snap, const struct scheme_item *box)
{
    struct spare *last_of_part[AMOUNT_PART_COUNT] = { 0 };

    for (int i = 0; i < box->children.n; i++) {
        const struct scheme_item *child = &box->children.v[i];

        if (!child->node) {
            spares_join(spares, snap, child);
        } else if (child->node->condition == NODE_UP) {
            int node = (int)(child->node - snap->nodes.v);
            struct spare *spare = &spares->of_node[node];
            struct spare *last = last_of_part[spare->part];

            if (last) {
                last->next = node;
                spare->first = last->first;
            }
            last_of_part[spare->part] = spare;
        }
    }
}

const char *spare_cause(const struct spare *spare, const struct node *node)
{
    if (node->condition != NODE_UP)
        return NULL;
    switch (spare->part) {
    case PART_STRANDED:
        if (!spare->may_have_cpus)
            return "no CPU is left";
        return spare->may_have_memory ? "less memory is left than DefMemPerCPU"
                                      : "no memory is left";
    case PART_UNKNOWN:
        return "the state does not say whether a job could get them";
    case PART_UNAVAILABLE:
        return node_takes_jobs(node) ? "set aside for the system"
                                     : "the node is completing or blocked";
    default:
        return NULL;
    }
}
