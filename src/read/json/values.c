/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/json/values.h"

#include <string.h>
#include <strings.h>

#include "model/resource.h"
#include "util/text.h"

/* Where a field is a bare number, Slurm's own marks for "unset" and "infinite" show through. */
#define NO_VAL32 INT64_C(0xfffffffe)
#define INFINITE32 INT64_C(0xffffffff)

enum {
    KEY_ROOM = 64 /* the paths are our own, and have no longer key */
};

/* The path ends at a "|", or with the text. */
static json_t *follow(json_t *value, const char *path)
{
    while (value) {
        char key[KEY_ROOM];
        size_t len = strcspn(path, "/|");

        memcpy(key, path, len);
        key[len] = '\0';
        value = json_object_get(value, key);
        if (path[len] != '/')
            break;
        path += len + 1;
    }
    return value;
}

/* NULL behind the last path. */
static const char *next_path(const char *path)
{
    return text_after(strchr(path, '|'), "|");
}

json_t *values_find(json_t *object, const char *paths)
{
    for (const char *path = paths; path; path = next_path(path)) {
        json_t *found = follow(object, path);

        if (found)
            return found;
    }
    return NULL;
}

const char *values_text(json_t *value)
{
    return json_string_length(value) > 0 ? json_string_value(value) : NULL;
}

int64_t values_number(json_t *value)
{
    int64_t number;

    if (json_is_object(value)) {
        if (json_is_true(json_object_get(value, "infinite")))
            return NONE;
        if (json_is_false(json_object_get(value, "set")))
            return NONE;
        value = json_object_get(value, "number");
    }
    if (json_is_boolean(value))
        return json_is_true(value);
    if (!json_is_integer(value))
        return NONE;
    number = json_integer_value(value);
    if (number == NO_VAL32 || number == INFINITE32)
        return NONE;
    return number < 0 || number > RESOURCE_MAX_COUNT ? NONE : number;
}

static bool is_word(json_t *value, const char *word)
{
    return json_is_string(value) && strcasecmp(json_string_value(value), word) == 0;
}

bool values_have(json_t *words, const char *word)
{
    for (size_t i = 0; i < json_array_size(words); i++) {
        if (is_word(json_array_get(words, i), word))
            return true;
    }
    return is_word(words, word);
}

int64_t values_bits(json_t *words, const struct word_bit *known, int count)
{
    int64_t bits = 0;

    for (int i = 0; i < count; i++) {
        if (values_have(words, known[i].word))
            bits |= known[i].bit;
    }
    return bits;
}

const char *values_joined(json_t *value, struct pool *pool)
{
    struct strbuf list = { 0 };

    if (!json_is_array(value))
        return values_text(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *item = values_text(json_array_get(value, i));

        if (item) {
            strbuf_separate(&list, ",");
            strbuf_puts(&list, item);
        }
    }
    return pool_take_text(pool, &list);
}

void values_append_known(struct strbuf *out, json_t *words, const char *const *known,
                         const char *separator)
{
    for (; *known; known++) {
        if (values_have(words, *known)) {
            strbuf_separate(out, separator);
            strbuf_puts(out, *known);
        }
    }
}
