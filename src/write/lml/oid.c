/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/oid.h"

#include "util/text.h"

static bool is_safe_in_id(char c)
{
    return text_is_alnum(c) || c == '-' || c == '.';
}

/* Ids must be XML names. "_" starts an escape, so different keys keep different ids. */
void oid_format(struct strbuf *out, const char *prefix, const char *key)
{
    strbuf_puts(out, prefix);
    for (;;) {
        const char *end = key;

        while (is_safe_in_id(*end))
            end++;
        strbuf_add(out, key, (size_t)(end - key));
        if (!*end)
            return;
        strbuf_printf(out, "_%02X", (unsigned char)*end);
        key = end + 1;
    }
}
