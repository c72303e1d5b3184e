/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/keyvalue.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"

void keyvalue_buffer_release(struct keyvalue_buffer *buffer)
{
    free(buffer->words.v);
    strbuf_release(&buffer->copy);
}

/* Step over blanks, which end the word before them, and note the next word's line and indent. */
static char *skip_blanks(char *at, struct keyvalue *next)
{
    for (; text_is_blank(*at); at++) {
        if (*at == '\n') {
            next->line++;
            next->indent = 0;
        } else if (next->indent >= 0) {
            next->indent++;
        }
        *at = '\0';
    }
    return at;
}

struct keyvalues keyvalues_split(struct keyvalue_buffer *buffer, const char *record)
{
    struct keyvalue word = { 0 };
    char *copy;

    strbuf_truncate(&buffer->copy, 0);
    strbuf_puts(&buffer->copy, record);
    copy = buffer->copy.data;
    buffer->words.n = 0;
    for (char *at = copy; *at; word.indent = -1) {
        char *equals = NULL;

        at = skip_blanks(at, &word);
        word.key = at;
        for (; *at && !text_is_blank(*at); at++) {
            if (*at == '=' && !equals)
                equals = at;
        }
        if (!equals)
            continue;
        *equals = '\0';
        word.value = equals + 1;
        word.key_start = record + (word.key - copy);
        word.value_start = record + (word.value - copy);
        vec_push(&buffer->words, word);
    }
    return (struct keyvalues){ buffer->words.v, buffer->words.n };
}

struct keyvalues keyvalues_from(struct keyvalues words, int first)
{
    if (first >= words.n)
        return (struct keyvalues){ 0 };
    return (struct keyvalues){ words.v + first, words.n - first };
}

struct keyvalues keyvalues_before(struct keyvalues words, int end)
{
    return (struct keyvalues){ words.v, MIN(end, words.n) };
}

struct keyvalues keyvalues_between(struct keyvalues words, int first, int end)
{
    return keyvalues_from(keyvalues_before(words, end), first);
}

int keyvalues_find(struct keyvalues words, const char *key)
{
    for (int i = 0; i < words.n; i++) {
        if (words.v[i].key[0] == key[0] && strcmp(words.v[i].key, key) == 0)
            return i;
    }
    return -1;
}

int keyvalues_find_last(struct keyvalues words, const char *key)
{
    int i = words.n - 1;

    while (i >= 0 && !text_equal(words.v[i].key, key))
        i--;
    return i;
}

bool keyvalues_have(struct keyvalues words, const char *key)
{
    return keyvalues_find(words, key) >= 0;
}

int keyvalues_find_any(struct keyvalues words, const char *keys)
{
    int i = 0;

    while (i < words.n && !text_in_list(keys, ' ', words.v[i].key))
        i++;
    return i;
}

const char *keyvalues_text(struct keyvalues words, const char *key)
{
    int i = keyvalues_find(words, key);
    const char *value = i < 0 ? "" : words.v[i].value;

    if (!*value || strcmp(value, "(null)") == 0 || strcmp(value, "N/A") == 0)
        return NULL;
    return value;
}

const char *keyvalues_text_or(struct keyvalues words, const char *key, const char *old_key)
{
    const char *value = keyvalues_text(words, key);

    return value ? value : keyvalues_text(words, old_key);
}

bool keyvalue_may_be_key(const char *word)
{
    return *word != text_to_lower(*word);
}

const char *keyvalues_name(struct keyvalues words, const char *key, const char *next_keys,
                           struct pool *pool)
{
    const char *first_word = keyvalues_text(words, key);
    int index = keyvalues_find(words, key);
    int next = index + 1;
    const char *start, *end;

    if (!first_word)
        return NULL;
    while (next < words.n && !keyvalue_may_be_key(words.v[next].key))
        next++;
    if (next == words.n || !text_in_list(next_keys, ' ', words.v[next].key))
        return first_word;
    start = words.v[index].value_start;
    end = words.v[next].key_start;
    if (text_skip_blanks(start + strlen(first_word)) == end)
        return first_word;
    return pool_text_n(pool, start, (size_t)(end - start));
}

const char *keyvalues_person(struct keyvalues words, const char *key, struct pool *pool)
{
    const char *start;
    size_t len;

    if (!keyvalues_text(words, key))
        return NULL;
    start = words.v[keyvalues_find(words, key)].value_start;
    len = strcspn(start, "(=\n");
    if (start[len] != '(')
        len = strcspn(start, TEXT_BLANKS);
    return pool_text_n(pool, start, len);
}

int64_t keyvalues_number(struct keyvalues words, const char *key)
{
    const char *value = keyvalues_text(words, key);

    return value ? text_scan_number(&value) : -1;
}
