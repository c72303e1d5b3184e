/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/record_table.h"

#include <stdlib.h>
#include <string.h>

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
