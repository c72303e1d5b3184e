/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cables and their problems in words, for someone who has to find a cable in a rack. */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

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

static void append_both_ends(struct strbuf *out, const struct snapshot *snap,
                             const struct cable_end *from, const struct cable_end *to)
{
    cable_text_end(out, snap, from);
    strbuf_puts(out, " to ");
    cable_text_end(out, snap, to);
}

void cable_text(struct strbuf *out, const struct snapshot *snap, const struct cable *cable)
{
    if (cable_serves_adapter(cable))
        append_both_ends(out, snap, &cable->ends[1], &cable->ends[0]);
    else
        append_both_ends(out, snap, &cable->ends[0], &cable->ends[1]);
}

void link_problems_add(struct link_problems *problems, const struct snapshot *snap,
                       struct link_problem problem, const char *format, ...)
{
    struct strbuf text = { 0 };
    char *explanation;
    va_list args;

    va_start(args, format);
    explanation = xvasprintf(format, args);
    va_end(args);
    if (problem.end_count == 2)
        append_both_ends(&text, snap, &problem.ends[0], &problem.ends[1]);
    else
        cable_text_end(&text, snap, &problem.ends[0]);
    strbuf_printf(&text, ": %s", explanation);
    problem.text = strtab_intern(&problems->texts, text.data);
    vec_push(&problems->list, problem);
    strbuf_release(&text);
    free(explanation);
}

const char *link_problem_kind_name(enum link_problem_kind kind)
{
    return kind == LINK_SLOW ? "slow" : "missing";
}
