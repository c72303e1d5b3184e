/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Values in Slurm's JSON, whichever way its version writes them. Any json_t may be NULL. */
#ifndef LML_READ_JSON_VALUES_H
#define LML_READ_JSON_VALUES_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "model/pool.h"

/* The member at the first path that the object has; else NULL. "defaults/time|default_time_limit"
 * gives two paths. */
json_t *values_find(json_t *object, const char *paths);

/* A loan of a string; NULL if the value is empty, or is no string. */
const char *values_text(json_t *value);

/* A number, bare or in {"set":, "infinite":, "number":}. NONE if it is unset or infinite. */
int64_t values_number(json_t *value);

/* Whether a list of words has word, or the value itself is that word. Case does not count. */
bool values_have(json_t *words, const char *word);

/* A word in a list of Slurm's, and our bit for it. */
struct word_bit {
    const char *word;
    int64_t bit;
};

/* The bits of the known words that the list has. */
int64_t values_bits(json_t *words, const struct word_bit *known, int count);

/* A string as it is, or a list of strings joined with commas. */
const char *values_joined(json_t *value, struct pool *pool);

/* Append each word of known that the list has, in the order of known, which ends with NULL. */
void values_append_known(struct strbuf *out, json_t *words, const char *const *known,
                         const char *separator);

#endif
