/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/store.h"

#include <stdlib.h>
#include <string.h>

#include "model/fields.h"
#include "model/records.h"
#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

void record_table_clear(struct record_table *table)
{
    free(table->records);
    free(table->index_of_key.v);
    strtab_release(&table->keys);
    *table = (struct record_table){ .record_size = table->record_size };
}

int record_table_add(struct record_table *table, const void *record)
{
    int number = strtab_add(&table->keys, record_key(record));

    if (number < table->n)
        return table->index_of_key.v[number];
    if (table->n == table->room)
        table->records = vec_grow(table->records, &table->room, table->record_size);
    memcpy(record_table_at(table, table->n), record, table->record_size);
    vec_push(&table->index_of_key, table->n);
    table->n++;
    return -1;
}

void record_table_sort(struct record_table *table)
{
    vec_qsort(table->records, table->n, table->record_size, natsort_compare_first);
    for (int i = 0; i < table->n; i++) {
        const char *key = record_key(record_table_at(table, i));
        bool has_moved = strcmp(table->keys.strings.v[i], key) != 0;

        if (has_moved)
            table->index_of_key.v[strtab_find(&table->keys, key)] = i;
    }
}

int record_table_find(const struct record_table *table, const char *key)
{
    int number = key ? strtab_find(&table->keys, key) : -1;

    return number < 0 ? -1 : table->index_of_key.v[number];
}

/* Lists tend to be in the order of the table, so the record after the last is tried first. */
static int find_after(const struct record_table *table, int last, const char *key)
{
    int next = last + 1;

    if (last >= 0 && next < table->n && text_equal(record_key(record_table_at(table, next)), key))
        return next;
    return record_table_find(table, key);
}

bool record_table_find_list(const struct record_table *table, const char *list, struct ints *found,
                            struct strtab *unknown)
{
    struct hostlist_walk walk;
    bool all_known = true;
    int index = -1;

    hostlist_begin(&walk, list);
    for (const char *key = hostlist_next(&walk); key; key = hostlist_next(&walk)) {
        index = find_after(table, index, key);
        if (index >= 0) {
            vec_push(found, index);
            continue;
        }
        all_known = false;
        if (unknown && unknown->strings.n < MAX_NODES)
            strtab_add(unknown, key);
    }
    return all_known;
}

void record_table_format_list(const struct record_table *table, const struct ints *indices,
                              struct strbuf *out)
{
    struct names names = { .n = indices->n };

    if (indices->n == 1) { /* the commonest list by far */
        strbuf_puts(out, record_key(record_table_at(table, indices->v[0])));
        return;
    }
    names.v = xcalloc((size_t)indices->n, sizeof *names.v);
    for (int i = 0; i < indices->n; i++)
        names.v[i] = record_key(record_table_at(table, indices->v[i]));
    hostlist_format(out, &names);
    free(names.v);
}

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
    int *next = ints_filled(node_count, 0); /* first each node's count, then its next index */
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

    if (indices->n == 1)
        return record_key(record_table_at(table, indices->v[0]));
    record_table_format_list(table, indices, &list);
    return pool_take_text(&store->pool, &list);
}
