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

struct keyvalues keyvalues_split(struct keyvalue_buffer *buffer, const char *record)
{
    char *copy;

    strbuf_truncate(&buffer->copy, 0);
    strbuf_puts(&buffer->copy, record);
    copy = buffer->copy.data;
    buffer->words.n = 0;
    for (char *at = copy; *at;) {
        char *key = at;
        char *equals = NULL;

        for (; *at && !text_is_blank(*at); at++) {
            if (*at == '=' && !equals)
                equals = at;
        }
        if (*at)
            *at++ = '\0';
        if (!equals)
            continue;
        *equals = '\0';
        vec_push(&buffer->words, (struct keyvalue){ .key = key,
                                                    .value = equals + 1,
                                                    .key_start = record + (key - copy),
                                                    .value_start = record + (equals + 1 - copy) });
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

int keyvalues_find(struct keyvalues words, const char *key)
{
    for (int i = 0; i < words.n; i++) {
        if (words.v[i].key[0] == key[0] && strcmp(words.v[i].key, key) == 0)
            return i;
    }
    return -1;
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

int64_t keyvalues_number(struct keyvalues words, const char *key)
{
    const char *value = keyvalues_text(words, key);

    return value ? text_scan_number(&value) : -1;
}
