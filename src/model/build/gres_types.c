/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Giving types to the GPUs and other GRES that a source lists without a type. */
#include "model/build/builder_private.h"

#include <stdlib.h>

#include "model/held.h"
#include "util/bounds.h"
#include "util/xalloc.h"

static bool lacks_type(const struct resource *resource)
{
    return resource_is_gres(resource->kind) && !resource->type && resource->count > 0;
}

static void give_type(struct pool *pool, const struct resources **list,
                      const struct resource *untyped, const char *type)
{
    struct resource typed = *untyped;

    typed.type = type;
    resources_remove(pool, list, untyped);
    resources_add(pool, list, typed);
}

/* The type of the one entry that matches pattern; NULL if there are several, or none. */
static const char *only_type(const struct resources *list, const struct resource *pattern)
{
    const char *type = NULL;
    int matches = 0;

    FOR_EACH_RESOURCE (resource, list) {
        if (resource_matches(resource, pattern)) {
            type = resource->type;
            matches++;
        }
    }
    return matches == 1 ? type : NULL;
}

void gres_types_name_plain(struct pool *pool, const struct resources **list,
                           const struct node *node)
{
    const struct resources *before = *list;

    FOR_EACH_RESOURCE (resource, before) {
        const char *type = lacks_type(resource) ? only_type(node->configured, resource) : NULL;

        if (type)
            give_type(pool, list, resource, type);
    }
}

static const struct resource *untyped_gpus(const struct allocation *allocation)
{
    const struct resource *gpus = resources_find(allocation->resources, RESOURCE_GPU);

    return gpus && lacks_type(gpus) ? gpus : NULL;
}

static void take_away(struct pool *pool, const struct resources **left, const struct resource *held)
{
    const struct resource *before = resources_get(*left, held);
    struct resource after;

    if (!before)
        return;
    after = *before;
    after.count = MAX(after.count - held->count, 0);
    resources_put(pool, left, after);
}

/* For each node, the use that the node reports, less the GPUs of known type that jobs hold. The
 * caller frees the array. */
static const struct resources **find_unexplained(struct store *store)
{
    int node_count = store_count(store, KIND_NODE);
    const struct resources **left = xcalloc((size_t)node_count, sizeof(const struct resources *));

    for (int i = 0; i < node_count; i++)
        left[i] = store_node(store, i)->in_use;
    for (int i = 0; i < store->allocations.n; i++) {
        const struct allocation *allocation = &store->allocations.v[i];

        FOR_EACH_RESOURCE (held, allocation->resources) {
            if (held->kind == RESOURCE_GPU && held->type)
                take_away(&store->pool, &left[allocation->node], held);
        }
    }
    return left;
}

static void guess_type(struct store *store, struct allocation *allocation,
                       const struct resources **left)
{
    struct resource gpus = *untyped_gpus(allocation);
    struct resource wanted = { .kind = RESOURCE_GPU };

    wanted.type = only_type(store_job(store, allocation->job)->total, &wanted);
    FOR_EACH_RESOURCE (unexplained, *left) {
        if (!unexplained->type || !resource_matches(unexplained, &wanted) ||
            unexplained->count < gpus.count)
            continue;
        give_type(&store->pool, &allocation->resources, &gpus, unexplained->type);
        gpus.type = unexplained->type;
        take_away(&store->pool, left, &gpus);
        return;
    }
}

static bool has_typed_gpus(const struct node *node)
{
    const struct resource *gpus = resources_find(node->configured, RESOURCE_GPU);

    return gpus && gpus->type; /* GPUs without a type come first */
}

void gres_types_name_allocations(struct store *store)
{
    const struct resources **left = NULL;

    for (int i = 0; i < store->allocations.n; i++) {
        struct allocation *allocation = &store->allocations.v[i];

        gres_types_name_plain(&store->pool, &allocation->resources,
                              store_node(store, allocation->node));
    }
    for (int i = 0; i < store->allocations.n; i++) {
        struct allocation *allocation = &store->allocations.v[i];

        if (!untyped_gpus(allocation) || !has_typed_gpus(store_node(store, allocation->node)))
            continue;
        if (!left)
            left = find_unexplained(store);
        guess_type(store, allocation, &left[allocation->node]);
    }
    free(left);
}

/* A job whose GPUs are all of one type holds that type on each of its nodes. */
static void take_type_of_job(struct store *store, struct allocation *allocation)
{
    const struct resource any_gpu = { .kind = RESOURCE_GPU };
    const char *type = only_type(store_job(store, allocation->job)->total, &any_gpu);

    if (type && untyped_gpus(allocation))
        give_type(&store->pool, &allocation->resources, untyped_gpus(allocation), type);
}

/* Turn up to count of the node's GPUs without a type into GPUs of this type. */
static void retype_gpus(struct pool *pool, struct node *node, const char *type, int64_t count)
{
    const struct resource no_type = { .kind = RESOURCE_GPU };
    const struct resource *untyped = resources_get(node->configured, &no_type);
    struct resource typed = { .kind = RESOURCE_GPU, .type = type }, rest = no_type;

    if (!untyped || count == 0)
        return;
    typed.count = MIN(count, untyped->count);
    rest.count = untyped->count - typed.count;
    resources_remove(pool, &node->configured, &no_type);
    resources_put(pool, &node->configured, typed);
    if (rest.count > 0)
        resources_put(pool, &node->configured, rest);
}

/* For a GRES that one job holds: give the node as much as all the node's jobs hold together, unless
 * the node already has that GRES. */
static void add_held(struct pool *pool, struct node *node, const struct resource *held,
                     struct held_counter *counter)
{
    struct resource gres = { .kind = held->kind, .name = held->name, .type = held->type };
    struct resource gpus = { .kind = RESOURCE_GPU, .type = held->type };
    bool is_on_gpus = held->kind == RESOURCE_GPU || resource_is_share(held);

    if (resources_length(node->configured) + 2 > MAX_RESOURCES)
        return;
    if (is_on_gpus && gpus.type && !resources_get(node->configured, &gpus))
        retype_gpus(pool, node, gpus.type, held_on_node(counter, node, &gpus));
    if (held->kind != RESOURCE_GRES || resources_get(node->configured, &gres))
        return;
    gres.count = held_on_node(counter, node, &gres);
    resources_put(pool, &node->configured, gres);
}

void gres_types_infer_nodes(struct store *store)
{
    struct held_counter counter = { 0 };

    for (int i = 0; i < store->allocations.n; i++)
        take_type_of_job(store, &store->allocations.v[i]);
    store_list_allocations_by_node(store);
    for (int i = 0; i < store->allocations.n; i++) {
        const struct allocation *allocation = &store->allocations.v[i];

        FOR_EACH_RESOURCE (held, allocation->resources) {
            if (resource_is_gres(held->kind) && held->count > 0)
                add_held(&store->pool, store_node(store, allocation->node), held, &counter);
        }
    }
    held_release(&counter);
}
