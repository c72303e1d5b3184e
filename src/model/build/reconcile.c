/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Squaring what jobs hold with what nodes say is in use. */
#include "model/build/builder_private.h"

#include <stdlib.h>
#include <string.h>

#include "model/held.h"
#include "util/xalloc.h"

#define ALL_KINDS (KIND_BIT(RESOURCE_KIND_COUNT) - 1)

struct reconciler {
    struct store *store;
    struct held_counter counter;
    unsigned *guessed; /* for each node, the result of guessed_kinds() */
};

static const struct job *job_of(const struct store *store, const struct allocation *allocation)
{
    return store_job(store, allocation->job);
}

/* Whether the node and all its jobs are as one snapshot left them. */
static bool is_settled(const struct store *store, const struct node *node)
{
    if (!node->is_from_snapshot)
        return false;
    for (int i = 0; i < node->allocations.n; i++) {
        if (!store_job_is_settled(store, job_of(store, &node->allocations.v[i])))
            return false;
    }
    return true;
}

static int64_t held_by_snapshot_jobs(const struct node *node, const struct resource *pattern,
                                     void *arg)
{
    struct reconciler *reconciler = arg;

    held_begin(&reconciler->counter, node, pattern);
    for (int i = 0; i < node->allocations.n; i++) {
        if (job_of(reconciler->store, &node->allocations.v[i])->is_from_snapshot)
            held_add(&reconciler->counter, node->allocations.v[i].resources);
    }
    return held_total(&reconciler->counter);
}

/* A snapshot stores only the hidden use, which the snapshot's own jobs do not explain. A job from
 * another source may explain that use, so work out again what the node had reported. */
static void restore_in_use(struct reconciler *reconciler, struct node *node)
{
    struct pool *pool = &reconciler->store->pool;

    node->in_use = node->hidden;
    FOR_EACH_RESOURCE (configured, node->configured) {
        struct resource none = *configured; /* a kind that is not listed would be unknown */

        none.count = 0;
        resources_add(pool, &node->in_use, none);
    }
    held_add_by_type(pool, &node->in_use, node, held_by_snapshot_jobs, reconciler);
}

/* The kinds of resource of which a job on the node holds an uncertain count. Call this before the
 * estimates fill in those counts. */
static unsigned guessed_kinds(const struct store *store, const struct node *node)
{
    unsigned kinds = 0;

    for (int i = 0; i < node->allocations.n; i++) {
        const struct resources *stated = node->allocations.v[i].resources;
        const struct job *job = job_of(store, &node->allocations.v[i]);
        unsigned unstated = 0;

        if (job->state.is_completing)
            continue;
        if (!resources_find(stated, RESOURCE_GPU))
            unstated |= KIND_BIT(RESOURCE_GPU) | KIND_BIT(RESOURCE_GRES);
        if (!resources_find(stated, RESOURCE_MEMORY))
            unstated |= KIND_BIT(RESOURCE_MEMORY);
        kinds |= job->is_from_snapshot ? ALL_KINDS : unstated & ~(unsigned)job->even_kinds;
        FOR_EACH_RESOURCE (resource, stated) {
            if (resource_is_share(resource) && !resource->ids)
                kinds |= KIND_BIT(RESOURCE_GPU);
        }
    }
    return kinds;
}

/* How much of one entry of the node's in_use no job explains. */
static int64_t unexplained(struct reconciler *reconciler, const struct node *node,
                           const struct resource *used)
{
    struct resource any_type = resource_of_any_type(used);
    int64_t of_all_types =
        MIN(resources_sum(node->in_use, &any_type), resources_sum(node->configured, &any_type));
    int64_t of_own_type = MIN(used->count, resources_sum(node->configured, used));

    of_all_types -= held_on_node(&reconciler->counter, node, &any_type);
    of_all_types -= resources_sum(node->hidden, &any_type); /* the hidden use found so far */
    if (used->type && of_all_types > 0)
        of_own_type -= held_on_node(&reconciler->counter, node, used);
    return MIN(of_all_types, of_own_type);
}

/* Where every job is shown, use that no job explains is from a job that started between the query
 * for jobs and the query for nodes. That use is left out, and the snapshot is of the moment at
 * which the jobs were listed. */
static bool may_be_hidden(const struct reconciler *reconciler, int node, enum resource_kind kind)
{
    return reconciler->store->cluster.all_jobs_are_shown != 1 ||
           (reconciler->guessed[node] & KIND_BIT(kind));
}

static void find_hidden(struct reconciler *reconciler, int index)
{
    struct node *node = store_node(reconciler->store, index);

    node->hidden = NULL;
    FOR_EACH_RESOURCE (used, node->in_use) {
        struct resource hidden = { .kind = used->kind, .name = used->name, .type = used->type };

        if (used->count == 0 || !may_be_hidden(reconciler, index, used->kind))
            continue;
        hidden.count = unexplained(reconciler, node, used);
        if (hidden.count > 0)
            resources_put(&reconciler->store->pool, &node->hidden, hidden);
    }
}

/* Take the node's state back to the moment at which the jobs were listed. */
static void rewind_state(struct reconciler *reconciler, struct node *node)
{
    int64_t held =
        held_on_node(&reconciler->counter, node, &(struct resource){ .kind = RESOURCE_CPU });
    int64_t usable =
        node_total(node, RESOURCE_CPU) - resources_at_least(node->system, RESOURCE_CPU);
    const char *base = "MIXED";
    char *text;

    if (held == resources_count(node->in_use, RESOURCE_CPU))
        return;
    if (!node_state_is_busy(&node->state) && node->state.base != NODE_BASE_IDLE)
        return;
    if (held == 0)
        base = "IDLE";
    else if (held >= usable)
        base = "ALLOCATED";
    text = xasprintf("%s%s", base, strchrnul(node->state.text, '+'));
    node->state = node_state_parse(pool_text(&reconciler->store->pool, text));
    free(text);
}

/* Use that a node does not report is known all the same, if all of the node's jobs are known and
 * state what they hold. */
static void narrow_unknown_use(struct reconciler *reconciler, int index)
{
    struct node *node = store_node(reconciler->store, index);
    bool has_unseen_jobs = node_has_hidden_jobs(node);
    unsigned known = 0;

    if ((node->unknown_use & KIND_BIT(RESOURCE_CPU)) && node_state_is_busy(&node->state) &&
        node->allocations.n == 0)
        has_unseen_jobs = true;
    else
        known |= KIND_BIT(RESOURCE_CPU);
    if (!has_unseen_jobs)
        known |= ~reconciler->guessed[index];
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++) {
        if (node_total(node, kind) == 0)
            known |= KIND_BIT(kind);
    }
    node->unknown_use &= ALL_KINDS & ~known;
}

void reconcile(struct store *store, bool grow_nodes)
{
    int node_count = store_count(store, KIND_NODE);
    struct reconciler reconciler = { .store = store,
                                     .guessed = xcalloc((size_t)node_count, sizeof(unsigned)) };

    store_list_allocations_by_node(store);
    for (int i = 0; i < node_count; i++) {
        struct node *node = store_node(store, i);

        if (node->is_from_snapshot && !is_settled(store, node))
            restore_in_use(&reconciler, node);
        reconciler.guessed[i] = guessed_kinds(store, node);
    }
    estimate_allocations(store, RESOURCE_CPU, grow_nodes);
    estimate_allocations(store, RESOURCE_GPU, grow_nodes);
    estimate_allocations(store, RESOURCE_MEMORY, grow_nodes);
    if (grow_nodes)
        gres_types_infer_nodes(store);
    gres_types_name_allocations(store);
    store_list_allocations_by_node(store);
    for (int i = 0; i < node_count; i++) {
        struct node *node = store_node(store, i);

        if (node->in_use)
            find_hidden(&reconciler, i);
        if (store->cluster.all_jobs_are_shown == 1)
            rewind_state(&reconciler, node);
        narrow_unknown_use(&reconciler, i);
    }
    held_release(&reconciler.counter);
    free(reconciler.guessed);
}
