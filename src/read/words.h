/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The KEY=VALUE words of one record that scontrol printed. */
#ifndef LML_READ_WORDS_H
#define LML_READ_WORDS_H

#include <stdint.h>

#include "util/strbuf.h"
#include "util/vec.h"

struct word {
    const char *key, *value; /* the value ends at the first blank */
    const char *start;       /* of the word in the record, for values that go on */
};

/* A zeroed one is ready, and it can be used again. */
struct words {
    struct VEC_OF(struct word) list;
    int first, end; /* the part of the list that is searched; all of it after a split */
    struct strbuf copy;
};

/* The words borrow record. */
void words_split(struct words *words, const char *record);
void words_release(struct words *words);

/* The index of the first word with this key, or -1. */
int words_find(const struct words *words, const char *key);

/* The index of the first word with any of these blank-separated keys, or words->end. */
int words_find_any(const struct words *words, const char *keys);

/* The value of key; NULL if it is missing, empty, "(null)" or "N/A". */
const char *words_text(const struct words *words, const char *key);

/* The number that the value of key starts with, or -1. */
int64_t words_number(const struct words *words, const char *key);

#endif
