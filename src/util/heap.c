/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/heap.h"

static bool precedes(struct heap_entry a, struct heap_entry b)
{
    if (ORDER(a.rank, b.rank))
        return a.rank < b.rank;
    return ORDER(a.tie, b.tie) ? a.tie < b.tie : a.item < b.item;
}

void heap_push(struct heap *heap, struct heap_entry entry)
{
    int at = heap->n;

    vec_push(heap, entry);
    for (; at > 0 && precedes(entry, heap->v[(at - 1) / 2]); at = (at - 1) / 2)
        heap->v[at] = heap->v[(at - 1) / 2];
    heap->v[at] = entry;
}

bool heap_pop(struct heap *heap, struct heap_entry *entry)
{
    struct heap_entry last;
    int at = 0;

    if (heap->n == 0)
        return false;
    *entry = heap->v[0];
    last = heap->v[--heap->n];
    for (int child; (child = 2 * at + 1) < heap->n; at = child) {
        child += child + 1 < heap->n && precedes(heap->v[child + 1], heap->v[child]);
        if (!precedes(heap->v[child], last))
            break;
        heap->v[at] = heap->v[child];
    }
    heap->v[at] = last;
    return true;
}
