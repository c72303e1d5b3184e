/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/pairs.h"

#include <string.h>

void pairs_add(struct strbuf *pairs, const char *key, const char *value)
{
    strbuf_add(pairs, key, strlen(key) + 1);
    strbuf_add(pairs, value, strlen(value) + 1);
}

bool pairs_next(const struct strbuf *pairs, const char **key, const char **value)
{
    *key = *key ? strchr(*value, '\0') + 1 : strbuf_str(pairs);
    if (*key == strbuf_str(pairs) + pairs->len)
        return false;
    *value = strchr(*key, '\0') + 1;
    return true;
}

const char *pairs_get(const struct strbuf *pairs, const char *key)
{
    const char *own = NULL, *value;

    while (pairs_next(pairs, &own, &value)) {
        if (strcmp(own, key) == 0)
            return value;
    }
    return NULL;
}
