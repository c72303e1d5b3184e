/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The KEY=VALUE words of one record that scontrol printed. */
#ifndef LML_READ_SCONTROL_KEYVALUE_H
#define LML_READ_SCONTROL_KEYVALUE_H

#include <stdbool.h>
#include <stdint.h>

#include "model/pool.h"
#include "util/strbuf.h"
#include "util/vec.h"

struct keyvalue {
    const char *key;
    const char *value; /* up to the first blank */

    /* Where the word is in the record's own text, for values that may hold blanks: */
    const char *key_start, *value_start;

    int line;   /* of the record, from 0 */
    int indent; /* the blanks before the word, if it starts a line; otherwise -1 */
};

struct keyvalue_list VEC_OF(struct keyvalue);

/* Consecutive words of a record. */
struct keyvalues ARRAY_OF(struct keyvalue);

/* The memory behind such words. A zeroed buffer is ready, and a buffer can be used again. */
struct keyvalue_buffer {
    struct keyvalue_list words;
    struct strbuf copy;
};

void keyvalue_buffer_release(struct keyvalue_buffer *buffer);

/* The words borrow from record and from buffer. */
struct keyvalues keyvalues_split(struct keyvalue_buffer *buffer, const char *record);

/* The words from index first on; the words before index end; the words from first up to end. */
struct keyvalues keyvalues_from(struct keyvalues words, int first);
struct keyvalues keyvalues_before(struct keyvalues words, int end);
struct keyvalues keyvalues_between(struct keyvalues words, int first, int end);

/* The index of the first word with this key, or of the last such word; -1 if there is none. */
int keyvalues_find(struct keyvalues words, const char *key);
int keyvalues_find_last(struct keyvalues words, const char *key);

bool keyvalues_have(struct keyvalues words, const char *key);

/* The index of the first word with any of these blank-separated keys, or words.n. */
int keyvalues_find_any(struct keyvalues words, const char *keys);

/* The value of key; NULL if it is missing, empty, "(null)" or "N/A". */
const char *keyvalues_text(struct keyvalues words, const char *key);

/* The value of key, or else of old_key, which older releases print in its place. */
const char *keyvalues_text_or(struct keyvalues words, const char *key, const char *old_key);

/* All of Slurm's keys start with a capital. Any other word is part of a name with blanks. */
bool keyvalue_may_be_key(const char *word);

/* The same as keyvalues_text() for a name that may hold blanks, as in "PartitionName=long runs".
 * next_keys has, with blanks, each key that scontrol may print right behind the name. */
const char *keyvalues_name(struct keyvalues words, const char *key, const char *next_keys,
                           struct pool *pool);

/* The name in "alice(1000)", or in "domain users(513)"; NULL as for keyvalues_text(). */
const char *keyvalues_person(struct keyvalues words, const char *key, struct pool *pool);

/* The number that the value of key starts with, or -1. */
int64_t keyvalues_number(struct keyvalues words, const char *key);

#endif
