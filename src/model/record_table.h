/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records of one kind, in an array and by key. Private to the model. */
#ifndef LML_MODEL_RECORD_TABLE_H
#define LML_MODEL_RECORD_TABLE_H

#include <stdbool.h>
#include <stddef.h>

#include "util/strbuf.h"
#include "util/strtab.h"

/* Zero it and set record_size to start. */
struct record_table {
    size_t record_size;
    void *records;
    int n, room;
    struct strtab keys;       /* numbered in the order of adding */
    struct ints index_of_key; /* the place of each one's record */
};

/* Leaves it empty. */
void record_table_clear(struct record_table *table);

static inline void *record_table_at(const struct record_table *table, int index)
{
    return (char *)table->records + (size_t)index * table->record_size;
}

/* Append a copy of record, and return -1. If its key is taken, return by which index instead. */
int record_table_add(struct record_table *table, const void *record);

/* Into the natural order of their keys. */
void record_table_sort(struct record_table *table);

/* snapshot.h describes these three. */
int record_table_find(const struct record_table *table, const char *key);
bool record_table_find_list(const struct record_table *table, const char *list, struct ints *found,
                            struct strtab *unknown);
void record_table_format_list(const struct record_table *table, const struct ints *indices,
                              struct strbuf *out);

#endif
