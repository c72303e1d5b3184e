/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/cable.h"

#include <string.h>

#include "util/text.h"

static void append_escaped(struct strbuf *out, const char *text)
{
    for (;;) {
        size_t plain_len = strcspn(text, " %/[");

        strbuf_add(out, text, plain_len);
        text += plain_len;
        if (!*text)
            return;
        strbuf_printf(out, "%%%02X", *text);
        text++;
    }
}

static void append_end(struct strbuf *out, const struct cable_end *end, const char *name)
{
    append_escaped(out, text_or(name, ""));
    if (end->adapter) {
        strbuf_putc(out, '/');
        append_escaped(out, end->adapter);
    }
    strbuf_putc(out, '[');
    strbuf_number(out, (uint64_t)end->port, 0);
    strbuf_putc(out, ']');
}

const char *lml_format_cable(struct strbuf *out, const struct cable *cable)
{
    const struct cable_end *near = &cable->ends[0], *far = &cable->ends[1];

    strbuf_truncate(out, 0);
    append_end(out, near, cable_end_is_switch(near) ? NULL : near->name);
    strbuf_putc(out, ' ');
    link_rate_format(out, cable->rate);
    strbuf_putc(out, ' ');
    append_end(out, far, far->name);
    return out->data;
}
