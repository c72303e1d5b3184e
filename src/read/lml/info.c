/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/info.h"

#include <string.h>

void info_clear(struct info *info)
{
    strbuf_truncate(&info->packed, 0);
}

void info_release(struct info *info)
{
    strbuf_release(&info->packed);
}

void info_add(struct info *info, const char *key, const char *value)
{
    strbuf_add(&info->packed, key, strlen(key) + 1);
    strbuf_add(&info->packed, value, strlen(value) + 1);
}

static const char *after(const char *text)
{
    return text + strlen(text) + 1;
}

bool info_next(const struct info *info, struct info_entry *entry)
{
    const char *start = strbuf_str(&info->packed);

    entry->key = entry->key ? after(entry->value) : start;
    if (entry->key == start + info->packed.len)
        return false;
    entry->value = after(entry->key);
    return true;
}

const char *info_get(const struct info *info, const char *key)
{
    struct info_entry entry = { 0 };

    while (info_next(info, &entry)) {
        if (strcmp(entry.key, key) == 0)
            return entry.value;
    }
    return NULL;
}
