/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/usage/stranded.h"

static void add_holder(struct stranded_node *stranded, const struct job *job,
                       const struct resources *held)
{
    bool lacks_cpus = stranded->exhausted & KIND_BIT(RESOURCE_CPU);
    bool lacks_memory = stranded->exhausted & KIND_BIT(RESOURCE_MEMORY);
    int64_t cpus = lacks_cpus ? resources_at_least(held, RESOURCE_CPU) : 0;
    int64_t mib = lacks_memory ? resources_at_least(held, RESOURCE_MEMORY) : 0;

    if (cpus > 0 || mib > 0)
        vec_push(&stranded->holders, (struct holder){ job, held, lacks_cpus ? cpus : mib });
}

/* Among equals, the jobs keep their order, and the hidden jobs come last. */
static int compare_holders(const void *a, const void *b)
{
    const struct holder *x = a, *y = b;

    if (x->taken != y->taken)
        return ORDER(y->taken, x->taken);
    return x->job && y->job ? ORDER(x->job, y->job) : ORDER(!x->job, !y->job);
}

struct stranded_node stranded_node_explain(const struct snapshot *snap, const struct node *node)
{
    struct stranded_node stranded = { node, .exhausted = usage_exhausted_kinds(snap, node) };

    for (int i = 0; i < node->allocations.n; i++) {
        const struct allocation *allocation = &node->allocations.v[i];

        add_holder(&stranded, &snap->jobs.v[allocation->job], allocation->resources);
    }
    add_holder(&stranded, NULL, node->hidden);
    vec_sort(&stranded.holders, compare_holders);
    return stranded;
}
