/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/links/links.h"

#include "util/text.h"

void cable_text_device(struct strbuf *out, const struct snapshot *snap, const struct cable_end *end)
{
    if (cable_end_is_switch(end)) {
        const char *description = snap->fabric.switches.v[end->index].description;

        strbuf_puts(out, end->name);
        if (description && !text_after(end->name, description))
            strbuf_printf(out, " (%s)", description);
    } else if (!end->name) {
        strbuf_printf(out, "\"%s\"", end->adapter);
    } else {
        strbuf_printf(out, "%s%s%s", end->name, *end->adapter ? " " : "", end->adapter);
    }
}

void cable_text_end(struct strbuf *out, const struct snapshot *snap, const struct cable_end *end)
{
    cable_text_device(out, snap, end);
    if (end->port > 0)
        strbuf_printf(out, " port %d", end->port);
}

void cable_text_ends(struct strbuf *out, const struct snapshot *snap, const struct cable_end *from,
                     const struct cable_end *to)
{
    cable_text_end(out, snap, from);
    strbuf_puts(out, " to ");
    cable_text_end(out, snap, to);
}

void cable_text(struct strbuf *out, const struct snapshot *snap, const struct cable *cable)
{
    if (cable_serves_adapter(cable))
        cable_text_ends(out, snap, &cable->ends[1], &cable->ends[0]);
    else
        cable_text_ends(out, snap, &cable->ends[0], &cable->ends[1]);
}
