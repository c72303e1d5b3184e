/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The KEY=VALUE words of one record that scontrol printed. */
#ifndef LML_READ_SCONTROL_KEYVALUE_H
#define LML_READ_SCONTROL_KEYVALUE_H

#include <stdint.h>

#include "util/strbuf.h"
#include "util/vec.h"

struct keyvalue {
    const char *key, *value; /* the value ends at the first blank */
    const char *start;       /* of the word in the record, for values that go on */
};

/* A zeroed one is ready, and it can be used again. */
struct keyvalues {
    struct VEC_OF(struct keyvalue) list;
    int first, end; /* the part of the list that is searched; all of it after a split */
    struct strbuf copy;
};

/* The words borrow record. */
void keyvalues_split(struct keyvalues *words, const char *record);
void keyvalues_release(struct keyvalues *words);

/* The index of the first word with this key, or -1. */
int keyvalues_find(const struct keyvalues *words, const char *key);

/* The index of the first word with any of these blank-separated keys, or words->end. */
int keyvalues_find_any(const struct keyvalues *words, const char *keys);

/* The value of key; NULL if it is missing, empty, "(null)" or "N/A". */
const char *keyvalues_text(const struct keyvalues *words, const char *key);

/* The number that the value of key starts with, or -1. */
int64_t keyvalues_number(const struct keyvalues *words, const char *key);

#endif
