/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/store.h"

#include <stdlib.h>

#include "model/fields.h"
#include "util/xalloc.h"

struct store *store_create(void)
{
    struct store *store = xcalloc(1, sizeof *store);

    record_init(KIND_CLUSTER, &store->cluster);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        store->tables[kind].record_size = record_types[kind].size;
    return store;
}

static void release_network(const struct record_table *switches, struct network_links *links)
{
    for (int i = 0; i < switches->n; i++) {
        struct netswitch *sw = record_table_at(switches, i);

        free(sw->hosts.v);
        free(sw->children.v);
        free(sw->parents.v);
    }
    free(links->uplinks);
    free(links->uplink_memory);
    free(links->by_level.v);
}

void store_destroy(struct store *store)
{
    if (!store)
        return;
    release_network(&store->tables[KIND_SWITCH], &store->network_links);
    release_network(&store->tables[KIND_PHYSICAL_SWITCH], &store->fabric_links);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        record_table_clear(&store->tables[kind]);
    free(store->cables.v);
    free(store->allocations.v);
    free(store->allocations_by_node);
    notes_release(&store->warnings);
    strtab_release(&store->stray_hosts);
    pool_release(&store->pool);
    free(store);
}

void store_rekey(struct store *store, enum kind kind)
{
    struct record_table old = store->tables[kind];
    struct record_table *table = &store->tables[kind];

    *table = (struct record_table){ .record_size = old.record_size };
    for (int i = 0; i < old.n; i++)
        record_table_add(table, record_table_at(&old, i));
    record_table_sort(table);
    record_table_clear(&old);
}

void store_list_allocations_by_node(struct store *store)
{
    int node_count = store_count(store, KIND_NODE);
    int *next = ints_filled(node_count, 0); /* first each node's count, then its next place */
    int taken = 0;

    if (!store->allocations_by_node)
        store->allocations_by_node =
            xcalloc((size_t)store->allocations.n, sizeof(struct allocation));
    for (int i = 0; i < store->allocations.n; i++)
        next[store->allocations.v[i].node]++;
    for (int i = 0; i < node_count; i++) {
        int count = next[i];

        store_node(store, i)->allocations =
            (struct allocations){ store->allocations_by_node + taken, count };
        next[i] = taken;
        taken += count;
    }
    for (int i = 0; i < store->allocations.n; i++) {
        int node = store->allocations.v[i].node;

        store->allocations_by_node[next[node]++] = store->allocations.v[i];
    }
    free(next);
}

struct network store_network(const struct store *store, enum kind kind)
{
    const struct network_links *links =
        kind == KIND_SWITCH ? &store->network_links : &store->fabric_links;

    return (struct network){
        .switches = { store->tables[kind].records, store->tables[kind].n },
        .uplinks = links->uplinks,
        .by_level = links->by_level,
    };
}

const char *store_list(struct store *store, enum kind kind, const struct ints *indices)
{
    const struct record_table *table = &store->tables[kind];
    struct strbuf list = { 0 };
    const char *pooled;

    if (indices->n == 1)
        return record_key(record_table_at(table, indices->v[0]));
    record_table_format_list(table, indices, &list);
    pooled = pool_text(&store->pool, list.data);
    strbuf_release(&list);
    return pooled;
}
