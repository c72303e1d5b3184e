/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/pasted.h"

#include <string.h>

#include "util/text.h"

#define ESCAPE "\033"
#define NO_BREAK_SPACE "\xc2\xa0"
#define PUNCTUATION "\xe2\x80" /* how U+2000 to U+203F start in UTF-8 */
#define FENCE "```"

/* What follows the colour code at text, or grep's "erase to the end"; NULL if there is none. */
static const char *after_colour(const char *text)
{
    text = text_after(text, ESCAPE "[");
    if (!text)
        return NULL;
    text += strspn(text, "0123456789;:");
    if (*text != 'm' && *text != 'K')
        return NULL;
    return text + 1;
}

void pasted_restore(char *text)
{
    char *to = strpbrk(text, ESCAPE "\xc2"); /* the first byte of what may have to change */
    const char *from = to;

    if (!to)
        return;
    while (*from) {
        const char *after_code = after_colour(from);
        const char *after_space = text_after(from, NO_BREAK_SPACE);

        if (after_code) {
            from = after_code;
        } else if (after_space) {
            *to = ' ';
            to++;
            from = after_space;
        } else {
            *to = *from;
            to++;
            from++;
        }
    }
    *to = '\0';
}

const char *pasted_skip(const char *text)
{
    if (text_after(text, TEXT_BYTE_ORDER_MARK))
        return text + strlen(TEXT_BYTE_ORDER_MARK);
    return text_or(after_colour(text), text_after(text, NO_BREAK_SPACE));
}

const char *pasted_skip_blanks(const char *text, const char *blanks)
{
    for (text += strspn(text, blanks); pasted_skip(text); text += strspn(text, blanks))
        text = pasted_skip(text);
    return text;
}

char pasted_straight_quote(const char *text)
{
    uint32_t code = 0;

    text_decode(text, &code);
    if (code >= 0x2018 && code <= 0x201b)
        return '\'';
    if (code >= 0x201c && code <= 0x201f)
        return '"';
    return 0;
}

void pasted_straighten_quotes(char *text)
{
    char *to = strstr(text, PUNCTUATION);
    const char *from = to;

    if (!to)
        return;
    for (; *from; to++) {
        char quote = pasted_straight_quote(from);

        if (quote) {
            *to = quote;
            from += strlen(PUNCTUATION) + 1;
        } else {
            *to = *from;
            from++;
        }
    }
    *to = '\0';
}

bool pasted_is_fence(const char *line)
{
    const char *rest = text_after(line, FENCE);

    if (!rest)
        return false;
    while (text_is_alpha(*rest)) /* the name of a language */
        rest++;
    return !*text_skip_blanks(rest);
}
