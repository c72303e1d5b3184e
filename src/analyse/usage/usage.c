/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/usage/usage.h"

#include <stdlib.h>
#include <string.h>

#include "model/held.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

#define NO_TYPE_NAME "untyped"

static const enum resource_kind counted_kinds[] = { RESOURCE_CPU, RESOURCE_GPU, RESOURCE_MEMORY };

const char *amount_part_name(enum amount_part part)
{
    static const char *const names[] = { "used", "free", "stranded", "unavailable", "unknown" };

    return names[part];
}

int64_t amounts_part(const struct amounts *amounts, enum amount_part part)
{
    const int64_t parts[] = { amounts->used, amounts->free, amounts->stranded, amounts->unavailable,
                              amounts->unknown };

    return parts[part];
}

const char *gpu_usage_type_name(const struct gpu_usage *gpus)
{
    return text_or(gpus->type, NO_TYPE_NAME);
}

static int64_t count_used(const struct node *node, const struct resource *pattern)
{
    struct held_counter counter = { 0 };
    int64_t total = resources_sum(node->configured, pattern);
    int64_t used;

    if (total == 0) /* as for the GPUs of most nodes */
        return 0;
    used = held_on_node(&counter, node, pattern) + resources_sum(node->hidden, pattern);
    held_release(&counter);
    return MIN(used, total);
}

static bool use_is_unknown(const struct node *node, enum resource_kind kind)
{
    return node->state.base == NODE_BASE_UNKNOWN || (node->unknown_use & KIND_BIT(kind));
}

/* Divide a total into all parts except stranded, which depends on the other kinds of resource. */
static struct amounts divide(const struct node *node, enum resource_kind kind, int64_t total,
                             int64_t used)
{
    struct amounts amounts = { .total = total, .used = used };
    int64_t left = total - used;

    amounts.unavailable =
        node_takes_jobs(node) ? MIN(resources_at_least(node->system, kind), left) : left;
    left -= amounts.unavailable;
    if (use_is_unknown(node, kind))
        amounts.unknown = left;
    else
        amounts.free = left;
    return amounts;
}

/* Whether a node has too little memory left for a job. */
enum shortage {
    NOT_SHORT,
    MAYBE_SHORT,
    SHORT
};

/* Compare the memory that is left with DefMemPerCPU. The node is short only if the memory is too
 * little for each of the node's partitions. */
static enum shortage shortage_by_defaults(const struct snapshot *snap, const struct node *node,
                                          int64_t left_mib)
{
    enum shortage shortage = SHORT;
    char *names = xstrdup(text_or(node->partitions, ""));
    char *rest = names;

    while (rest && shortage != NOT_SHORT) {
        const char *name = strsep(&rest, ",");
        const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, name);

        if (snapshot_is_unreadable(snap, KIND_PARTITION, name))
            shortage = MAYBE_SHORT;
        else if (left_mib >= job_terms_in(partition, &snap->cluster.terms).default_mib_per_cpu)
            shortage = NOT_SHORT;
    }
    free(names);
    return shortage;
}

static bool partitions_are_withheld(const struct snapshot *snap)
{
    return (snap->cluster.private_data & PRIVATE_PARTITIONS) && snap->partitions.n == 0;
}

/* Memory shows as used only where Slurm allocates memory. So used memory is evidence enough if
 * SelectTypeParameters is unknown. */
static enum shortage memory_shortage(const struct snapshot *snap, const struct node *node,
                                     const struct amounts *memory)
{
    int64_t parameters = snap->cluster.terms.select_parameters;
    int64_t left = memory->free + memory->unknown;

    if (memory->total == 0 && node->allocations.n > 0) /* the input lacks RealMemory */
        return parameters & SELECT_WITH_MEMORY ? MAYBE_SHORT : NOT_SHORT;
    if (memory->used == 0 || (parameters && !(parameters & SELECT_WITH_MEMORY)))
        return NOT_SHORT;
    if (left == 0)
        return SHORT;
    if (partitions_are_withheld(snap)) /* each partition may have its own DefMemPerCPU */
        return MAYBE_SHORT;
    return shortage_by_defaults(snap, node, left);
}

static void make_free_unknown(struct amounts *amounts)
{
    amounts->unknown += amounts->free;
    amounts->free = 0;
}

static void make_free_stranded(struct amounts *amounts)
{
    amounts->stranded = amounts->free;
    amounts->free = 0;
}

static struct amounts divide_kind(const struct node *node, enum resource_kind kind)
{
    struct resource pattern = { .kind = kind };

    return divide(node, kind, node_total(node, kind), count_used(node, &pattern));
}

static bool is_any_left(const struct amounts *amounts)
{
    return amounts->free + amounts->unknown > 0;
}

unsigned usage_exhausted_kinds(const struct snapshot *snap, const struct node *node)
{
    struct amounts cpus = divide_kind(node, RESOURCE_CPU);
    struct amounts memory = divide_kind(node, RESOURCE_MEMORY);
    unsigned kinds = is_any_left(&cpus) ? 0 : KIND_BIT(RESOURCE_CPU);

    if (memory_shortage(snap, node, &memory) == SHORT)
        kinds |= KIND_BIT(RESOURCE_MEMORY);
    return kinds;
}

void usage_amounts_of_node(const struct snapshot *snap, const struct node *node,
                           struct amounts amounts[RESOURCE_KIND_COUNT])
{
    enum shortage shortage;
    bool has_cpus_left;

    memset(amounts, 0, RESOURCE_KIND_COUNT * sizeof *amounts);
    for (int i = 0; i < ARRAY_LEN(counted_kinds); i++)
        amounts[counted_kinds[i]] = divide_kind(node, counted_kinds[i]);
    has_cpus_left = is_any_left(&amounts[RESOURCE_CPU]);
    shortage = memory_shortage(snap, node, &amounts[RESOURCE_MEMORY]);
    for (int i = 0; i < ARRAY_LEN(counted_kinds); i++) {
        if (!has_cpus_left || shortage == SHORT)
            make_free_stranded(&amounts[counted_kinds[i]]);
        else if (shortage == MAYBE_SHORT)
            make_free_unknown(&amounts[counted_kinds[i]]);
    }
}

/* How many GPUs are known to be in use with this type; 0 for the GPUs without a type. */
static int64_t count_used_of_type(const struct node *node, const struct resource *gpus)
{
    return gpus->type ? count_used(node, gpus) : 0;
}

void amounts_add(struct amounts *sum, const struct amounts *part)
{
    sum->total += part->total;
    sum->used += part->used;
    sum->unavailable += part->unavailable;
    sum->unknown += part->unknown;
    sum->stranded += part->stranded;
    sum->free += part->free;
    sum->of_job += part->of_job;
}

static int compare_types(const void *a, const void *b)
{
    const struct gpu_usage *x = a, *y = b;

    return natsort_compare(text_or(x->type, ""), text_or(y->type, ""));
}

static void add_gpu_type(struct usage *sum, const struct gpu_usage *part)
{
    for (int i = 0; i < sum->gpu_types.n; i++) {
        struct gpu_usage *same = &sum->gpu_types.v[i];

        if (same->type == part->type) { /* equal names have the same address */
            amounts_add(&same->amounts, &part->amounts);
            same->most_free = MAX(same->most_free, part->most_free);
            return;
        }
    }
    vec_push(&sum->gpu_types, *part);
    vec_sort(&sum->gpu_types, compare_types);
}

/* A site may name a GPU type "untyped", which is also what reports call GPUs without a type. The
 * two are therefore counted together, in the first element of gpu_types. */
static void add_type_of_node(struct usage *usage, struct gpu_usage type)
{
    if (!text_equal(type.type, NO_TYPE_NAME)) {
        vec_push(&usage->gpu_types, type);
        return;
    }
    type.type = NULL;
    add_gpu_type(usage, &type);
    usage->gpu_types.v[0].most_free = usage->gpu_types.v[0].amounts.free;
}

/* The input may not give the type of some GPUs in use. Take a node with 2 a100 and 2 v100, of which
 * 3 are in use: of each type at least 1 GPU is used, since the other type has only 2, and the
 * second GPU is unknown. */
static void add_gpu_types(struct usage *usage, const struct node *node)
{
    const struct amounts *all = &usage->amounts[RESOURCE_GPU];
    int64_t untyped = all->used;

    FOR_EACH_RESOURCE (gpus, node->configured) {
        if (gpus->kind == RESOURCE_GPU)
            untyped = MAX(untyped - count_used_of_type(node, gpus), 0);
    }
    FOR_EACH_RESOURCE (gpus, node->configured) {
        struct gpu_usage type = { .type = gpus->type };
        int64_t used, at_least, maybe_used;

        if (gpus->kind != RESOURCE_GPU)
            continue;
        used = count_used_of_type(node, gpus);
        at_least = MAX(used, gpus->count - (all->total - all->used));
        type.amounts = divide(node, RESOURCE_GPU, gpus->count, at_least);
        maybe_used = MIN(MAX(used + untyped - at_least, 0), type.amounts.free);
        type.amounts.unknown += maybe_used;
        type.amounts.free -= maybe_used;
        if (all->stranded > 0)
            make_free_stranded(&type.amounts);
        else if (all->free == 0)
            make_free_unknown(&type.amounts);
        type.most_free = type.amounts.free;
        add_type_of_node(usage, type);
    }
}

struct usage usage_of_node(const struct snapshot *snap, const struct node *node)
{
    struct usage usage = { .nodes = 1 };
    const struct amounts *cpus = &usage.amounts[RESOURCE_CPU];

    usage_amounts_of_node(snap, node, usage.amounts);
    add_gpu_types(&usage, node);
    if (node_takes_jobs(node) && cpus->used == 0 && cpus->unknown == 0)
        usage.idle = 1;
    if (node->condition == NODE_DOWN)
        usage.down = 1;
    if (node->condition == NODE_DRAINED || node->condition == NODE_DRAINING)
        usage.drained = 1;
    return usage;
}

void usage_add_allocation(struct usage *usage, const struct allocation *allocation)
{
    for (int i = 0; i < ARRAY_LEN(counted_kinds); i++)
        usage->amounts[counted_kinds[i]].of_job +=
            resources_at_least(allocation->resources, counted_kinds[i]);
}

void usage_add(struct usage *sum, const struct usage *part)
{
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++)
        amounts_add(&sum->amounts[kind], &part->amounts[kind]);
    for (int i = 0; i < part->gpu_types.n; i++)
        add_gpu_type(sum, &part->gpu_types.v[i]);
    sum->nodes += part->nodes;
    sum->idle += part->idle;
    sum->down += part->down;
    sum->drained += part->drained;
}

void usage_release(struct usage *usage)
{
    free(usage->gpu_types.v);
}
