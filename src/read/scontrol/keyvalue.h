/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The KEY=VALUE words of one record that scontrol printed. */
#ifndef LML_READ_SCONTROL_KEYVALUE_H
#define LML_READ_SCONTROL_KEYVALUE_H

#include <stdbool.h>
#include <stdint.h>

#include "util/strbuf.h"
#include "util/vec.h"

struct keyvalue {
    const char *key;
    const char *value; /* up to the first blank */

    /* Places in the record itself, for values that may hold blanks: */
    const char *key_start, *value_start;
};

/* Consecutive words of a record. */
struct keyvalues ARRAY_OF(struct keyvalue);

/* The memory behind them. A zeroed one is ready, and it can be used again. */
struct keyvalue_buffer {
    struct VEC_OF(struct keyvalue) words;
    struct strbuf copy;
};

void keyvalue_buffer_release(struct keyvalue_buffer *buffer);

/* The words borrow from record and from buffer. */
struct keyvalues keyvalues_split(struct keyvalue_buffer *buffer, const char *record);

/* Those from index first on; those before index end. */
struct keyvalues keyvalues_from(struct keyvalues words, int first);
struct keyvalues keyvalues_before(struct keyvalues words, int end);

/* The index of the first word with this key, or -1. */
int keyvalues_find(struct keyvalues words, const char *key);

bool keyvalues_have(struct keyvalues words, const char *key);

/* The index of the first word with any of these blank-separated keys, or words.n. */
int keyvalues_find_any(struct keyvalues words, const char *keys);

/* The value of key; NULL if it is missing, empty, "(null)" or "N/A". */
const char *keyvalues_text(struct keyvalues words, const char *key);

/* The same, or else that of the key that older releases had for it. */
const char *keyvalues_text_or(struct keyvalues words, const char *key, const char *old_key);

/* The number that the value of key starts with, or -1. */
int64_t keyvalues_number(struct keyvalues words, const char *key);

#endif
