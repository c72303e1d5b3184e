/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/info.h"

#include <stdlib.h>

#include "util/text.h"

void info_clear(struct info *info)
{
    strbuf_truncate(&info->packed, 0);
    info->starts.n = 0;
}

void info_release(struct info *info)
{
    strbuf_release(&info->packed);
    free(info->starts.v);
}

static void add_text(struct info *info, struct xml_value text)
{
    vec_push(&info->starts, info->packed.len);
    strbuf_add(&info->packed, text_or(text.bytes, ""), text.len);
    strbuf_putc(&info->packed, '\0');
}

void info_add(struct info *info, struct xml_value key, struct xml_value value)
{
    add_text(info, key);
    add_text(info, value);
}

bool info_next(const struct info *info, struct info_entry *entry)
{
    if (entry->next == info->starts.n)
        return false;
    entry->key = info->packed.data + info->starts.v[entry->next];
    entry->value = info->packed.data + info->starts.v[entry->next + 1];
    entry->next += 2;
    return true;
}

const char *info_get(const struct info *info, const char *key)
{
    struct info_entry entry = { 0 };

    while (info_next(info, &entry)) {
        if (text_equal(entry.key, key))
            return entry.value;
    }
    return NULL;
}
