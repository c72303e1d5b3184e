/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A hashed set of strings, numbered from 0 as they are added. A zeroed table is empty. With an
 * array indexed by those numbers, the table is a map. Its copies of the strings never move. */
#ifndef LML_UTIL_STRTAB_H
#define LML_UTIL_STRTAB_H

#include <stddef.h>

#include "util/error.h"
#include "util/vec.h"

struct strtab {
    struct names strings; /* by number */

    /* private */
    struct strtab_slot *slots;
    size_t slot_count;
    struct strtab_block *block;
};

void strtab_release(struct strtab *tab);

/* The number of text, which is added if it is new. */
int strtab_add(struct strtab *tab, const char *text);

/* The number of text, or -1. */
int strtab_find(const struct strtab *tab, const char *text);

/* As strtab_find(), but quick if text has the expected number, which may be one past the last. */
int strtab_find_near(const struct strtab *tab, const char *text, int expected);

/* The table's copy of text, which is added if it is new. */
const char *strtab_intern(struct strtab *tab, const char *text);
const char *strtab_printf(struct strtab *tab, const char *format, ...) PRINTF_LIKE(2, 3);

/* Add each non-empty item of a list. list may be NULL. strtab_add_items() splits at commas. A
 * separator within brackets does not split, so "n[1,3],m2" has two items. */
void strtab_add_items(struct strtab *tab, const char *list);
void strtab_add_split(struct strtab *tab, const char *list, char separator);

/* A table can hold values other than text, if it holds no text beside them. */

/* As strtab_add(), for a value whose padding is zeroed, and for a sequence of numbers. */
int strtab_add_bytes(struct strtab *tab, const void *bytes, size_t size);
int strtab_add_ints(struct strtab *tab, const struct ints *ints);

/* As strtab_intern(), for such a value. */
const void *strtab_intern_bytes(struct strtab *tab, const void *bytes, size_t size);

#endif
