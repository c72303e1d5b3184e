/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/pasted.h"

#include <string.h>

#include "util/text.h"

/* What follows the colour code at text, or grep's "erase to the end"; NULL if there is none. */
static const char *after_colour(const char *text)
{
    text = text_after(text, "\033[");
    if (!text)
        return NULL;
    text += strspn(text, "0123456789;:");
    return *text == 'm' || *text == 'K' ? text + 1 : NULL;
}

void pasted_restore(char *text)
{
    char *to = strpbrk(text, "\033\xc2");

    if (!to)
        return;
    for (const char *from = to, *next; *from; from = next) {
        if ((next = text_after(from, "\xc2\xa0"))) {
            *to++ = ' ';
        } else if (!(next = after_colour(from))) {
            *to++ = *from;
            next = from + 1;
        }
    }
    *to = '\0';
}

bool pasted_is_fence(const char *line)
{
    if (*line != '`' || !(line = text_after(line, "```")))
        return false;
    while (text_is_alpha(*line))
        line++;
    return !*text_skip_blanks(line);
}
