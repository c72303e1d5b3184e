/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/document.h"

#include "util/text.h"

static bool is_safe_in_id(char c)
{
    return text_is_alnum(c) || c == '-' || c == '.';
}

/* Ids must be XML names. "_" starts an escape, so different keys keep different ids. */
const char *document_oid(struct document *doc, const char *prefix, const char *key)
{
    strbuf_truncate(&doc->oid, 0);
    strbuf_puts(&doc->oid, prefix);
    for (;;) {
        const char *end = key;

        while (is_safe_in_id(*end))
            end++;
        strbuf_add(&doc->oid, key, (size_t)(end - key));
        if (!*end)
            return doc->oid.data;
        strbuf_printf(&doc->oid, "_%02X", (unsigned char)*end);
        key = end + 1;
    }
}

const char *document_record_oid(struct document *doc, enum kind kind, const void *record)
{
    return document_oid(doc, record_types[kind].oid_prefix, record_key(record));
}

const char *document_level(int level)
{
    static const char *const names[LML_LEVELS + 1] = { "el0", "el1", "el2", "el3", "el4", "el5",
                                                       "el6", "el7", "el8", "el9", "el10" };

    return names[level];
}

const struct node *document_node_at(const struct document *doc, int display_index)
{
    return &doc->snap->nodes.v[doc->display->order[display_index]];
}
