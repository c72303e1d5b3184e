/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A binary heap: the entry at i precedes its children at 2i + 1 and 2i + 2. */
#include "util/heap.h"

static bool precedes(struct heap_entry a, struct heap_entry b)
{
    if (ORDER(a.rank, b.rank) != 0)
        return a.rank < b.rank;
    if (ORDER(a.tie, b.tie) != 0)
        return a.tie < b.tie;
    return a.item < b.item;
}

void heap_push(struct heap *heap, struct heap_entry entry)
{
    int at = heap->n;

    vec_push(heap, entry);
    while (at > 0) {
        int parent = (at - 1) / 2;

        if (!precedes(entry, heap->v[parent]))
            break;
        heap->v[at] = heap->v[parent];
        at = parent;
    }
    heap->v[at] = entry;
}

/* The child of parent that comes out first; -1 if parent has no child. */
static int first_child(const struct heap *heap, int parent)
{
    int left = 2 * parent + 1;
    int right = left + 1;

    if (left >= heap->n)
        return -1;
    if (right < heap->n && precedes(heap->v[right], heap->v[left]))
        return right;
    return left;
}

bool heap_pop(struct heap *heap, struct heap_entry *entry)
{
    struct heap_entry last;
    int at = 0;

    if (heap->n == 0)
        return false;
    *entry = heap->v[0];
    heap->n--;

    /* Move the gap at the top down to where the last entry can fill it. */
    last = heap->v[heap->n];
    for (;;) {
        int child = first_child(heap, at);

        if (child < 0 || !precedes(heap->v[child], last))
            break;
        heap->v[at] = heap->v[child];
        at = child;
    }
    heap->v[at] = last;
    return true;
}
