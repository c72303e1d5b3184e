/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Growing arrays. A zeroed vector is empty; free(vec.v) releases it. */
#ifndef LML_UTIL_VEC_H
#define LML_UTIL_VEC_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/param.h> /* MIN() and MAX() */

#define VEC_OF(type)                                                                               \
    {                                                                                              \
        type *v;                                                                                   \
        int n, room;                                                                               \
    }

/* A loan of an array. */
#define ARRAY_OF(type)                                                                             \
    {                                                                                              \
        const type *v;                                                                             \
        int n;                                                                                     \
    }

/* Append a value, which must not itself read the vector: the elements may move. */
#define vec_push(vec, ...)                                                                         \
    do {                                                                                           \
        if ((vec)->n >= (vec)->room)                                                               \
            (vec)->v = vec_grow((vec)->v, &(vec)->room, sizeof *(vec)->v);                         \
        (vec)->v[(vec)->n++] = (__VA_ARGS__);                                                      \
    } while (0)

#define vec_sort(vec, compare) vec_qsort((vec)->v, (vec)->n, sizeof *(vec)->v, compare)

/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

struct ints VEC_OF(int);
struct names VEC_OF(const char *);

void *vec_grow(void *elements, int *room, size_t size) __attribute__((returns_nonnull));
void vec_qsort(void *elements, int count, size_t size, int (*compare)(const void *, const void *));

/* Sort ascending. ints_sort_unique() also drops repeats. */
void ints_sort(struct ints *ints);
void ints_sort_unique(struct ints *ints);

bool ints_contain(const struct ints *ints, int value);

/* As ints_contain(), by bisection, for values in rising order. */
bool ints_sorted_contain(const struct ints *ints, int value);

/* Whether marks is true at any of the indices. */
bool ints_any_marked(const struct ints *indices, const bool *marks);

bool ints_equal(const struct ints *a, const struct ints *b);

void ints_append(struct ints *into, const struct ints *from);

/* Replace the values of "into" by those of "from". */
void ints_copy(struct ints *into, const struct ints *from);

/* Replace the values by count copies of value, and return the elements. */
int *ints_reset(struct ints *ints, int count, int value);

/* Free an array of count vectors, and the elements of each vector. */
void ints_free_each(struct ints *array, int count);

/* A new array of count copies of value. */
int *ints_filled(int count, int value) __attribute__((returns_nonnull));

#endif
