/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/keyvalue.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"

void keyvalues_split(struct keyvalues *words, const char *record)
{
    strbuf_truncate(&words->copy, 0);
    strbuf_puts(&words->copy, record);
    words->list.n = 0;
    for (char *at = words->copy.data; *at;) {
        char *start = at, *equals = NULL;

        for (; *at && !text_is_blank(*at); at++) {
            if (*at == '=' && !equals)
                equals = at;
        }
        if (*at)
            *at++ = '\0';
        if (equals) {
            *equals = '\0';
            vec_push(&words->list,
                     (struct keyvalue){ start, equals + 1, record + (start - words->copy.data) });
        }
    }
    words->first = 0;
    words->end = words->list.n;
}

void keyvalues_release(struct keyvalues *words)
{
    free(words->list.v);
    strbuf_release(&words->copy);
}

int keyvalues_find(const struct keyvalues *words, const char *key)
{
    for (int i = words->first; i < words->end; i++) {
        if (*words->list.v[i].key == *key && strcmp(words->list.v[i].key, key) == 0)
            return i;
    }
    return -1;
}

int keyvalues_find_any(const struct keyvalues *words, const char *keys)
{
    int i = words->first;

    while (i < words->end && !text_in_list(keys, ' ', words->list.v[i].key))
        i++;
    return i;
}

const char *keyvalues_text(const struct keyvalues *words, const char *key)
{
    int i = keyvalues_find(words, key);
    const char *value = i < 0 ? "" : words->list.v[i].value;

    return *value && strcmp(value, "(null)") != 0 && strcmp(value, "N/A") != 0 ? value : NULL;
}

int64_t keyvalues_number(const struct keyvalues *words, const char *key)
{
    const char *value = keyvalues_text(words, key);

    return value ? text_scan_number(&value) : -1;
}
