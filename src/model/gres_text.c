/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/gres_text.h"

void gres_format_name(struct strbuf *out, const struct resource *resource)
{
    strbuf_puts(out, resource_name(resource));
    if (resource->type) {
        strbuf_putc(out, ':');
        strbuf_puts(out, resource->type);
    }
}

void gres_format(struct strbuf *out, const struct resources *list)
{
    size_t start = out->len;

    FOR_EACH_RESOURCE (resource, list) {
        if (!resource_is_gres(resource->kind) || resource->count == 0)
            continue;
        if (out->len > start)
            strbuf_putc(out, ',');
        gres_format_name(out, resource);
        strbuf_putc(out, ':');
        strbuf_number(out, (uint64_t)resource->count, 0);
        if (resource->ids) {
            strbuf_puts(out, "(IDX:");
            idset_format(out, resource->ids);
            strbuf_putc(out, ')');
        }
    }
}
