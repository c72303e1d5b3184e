/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/oid.h"

#include "analyse/layout/core_map.h"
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

void oid_format_job(struct strbuf *out, const struct job *job)
{
    oid_format(out, record_types[KIND_JOB].oid_prefix, job->id);
}

const char *oid_of_unshown_holder(int holder)
{
    switch (holder) {
    case CELL_UNAVAILABLE:
        return OID_UNAVAILABLE;
    case CELL_UNKNOWN:
        return OID_UNKNOWN;
    case CELL_STRANDED:
        return OID_STRANDED;
    default:
        return OID_HIDDEN;
    }
}
