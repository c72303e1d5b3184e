/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/vec.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "util/xalloc.h"

void *vec_grow(void *elements, int *room, size_t size)
{
    if (*room > INT_MAX / 2)
        xcheck(NULL);
    *room += *room / 2 + 4;
    return xreallocarray(elements, (size_t)*room, size);
}

/* Most input arrives in order, and one pass shows that. */
void vec_qsort(void *elements, int count, size_t size, int (*compare)(const void *, const void *))
{
    const char *at = elements;

    for (int i = 1; i < count; i++, at += size) {
        if (compare(at, at + size) > 0) {
            qsort(elements, (size_t)count, size, compare);
            return;
        }
    }
}

static int compare_ints(const void *a, const void *b)
{
    return ORDER(*(const int *)a, *(const int *)b);
}

void ints_sort(struct ints *ints)
{
    vec_sort(ints, compare_ints);
}

void ints_sort_unique(struct ints *ints)
{
    int kept = 0;

    ints_sort(ints);
    for (int i = 0; i < ints->n; i++) {
        if (kept == 0 || ints->v[i] != ints->v[kept - 1])
            ints->v[kept++] = ints->v[i];
    }
    ints->n = kept;
}

bool ints_contain(const struct ints *ints, int value)
{
    for (int i = 0; i < ints->n; i++) {
        if (ints->v[i] == value)
            return true;
    }
    return false;
}

bool ints_sorted_contain(const struct ints *ints, int value)
{
    return ints->n > 0 && bsearch(&value, ints->v, (size_t)ints->n, sizeof value, compare_ints);
}

bool ints_any_marked(const struct ints *indices, const bool *marks)
{
    for (int i = 0; i < indices->n; i++) {
        if (marks[indices->v[i]])
            return true;
    }
    return false;
}

bool ints_equal(const struct ints *a, const struct ints *b)
{
    return a->n == b->n && (a->n == 0 || memcmp(a->v, b->v, (size_t)a->n * sizeof *a->v) == 0);
}

void ints_append(struct ints *into, const struct ints *from)
{
    for (int i = 0; i < from->n; i++)
        vec_push(into, from->v[i]);
}

void ints_copy(struct ints *into, const struct ints *from)
{
    into->n = 0;
    ints_append(into, from);
}

int *ints_reset(struct ints *ints, int count, int value)
{
    while (!ints->v || ints->room < count)
        ints->v = vec_grow(ints->v, &ints->room, sizeof *ints->v);
    for (int i = 0; i < count; i++)
        ints->v[i] = value;
    ints->n = count;
    return ints->v;
}

void ints_free_each(struct ints *array, int count)
{
    for (int i = 0; i < count; i++)
        free(array[i].v);
    free(array);
}

int *ints_filled(int count, int value)
{
    int *array = xcalloc((size_t)count, sizeof *array);

    for (int i = 0; i < count; i++)
        array[i] = value;
    return array;
}
