/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A priority queue of numbers. A zeroed heap is empty; free(heap.v) releases it. */
#ifndef LML_UTIL_HEAP_H
#define LML_UTIL_HEAP_H

#include <stdbool.h>

#include "util/vec.h"

/* The lowest rank comes out first, then the lowest tie, then the lowest item. */
struct heap_entry {
    double rank, tie;
    int item;
};

struct heap VEC_OF(struct heap_entry);

void heap_push(struct heap *heap, struct heap_entry entry);

/* Returns false if the heap is empty. */
bool heap_pop(struct heap *heap, struct heap_entry *entry);

#endif
