/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "util/xalloc.h"

void link_problems_release(struct link_problems *problems)
{
    free(problems->list.v);
    strtab_release(&problems->texts);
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
        cable_text_ends(&text, snap, &problem.ends[0], &problem.ends[1]);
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
