/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table/wrap.h"

#include <stdlib.h>
#include <wchar.h>

#include "util/strbuf.h"
#include "util/text.h"

struct character {
    size_t len; /* in bytes */
    int width;
};

static struct character first_character(const char *text)
{
    mbstate_t state = { 0 };
    wchar_t wide;
    size_t len = mbrtowc(&wide, text, MB_CUR_MAX, &state);

    if (len > MB_CUR_MAX || wcwidth(wide) < 0)
        return (struct character){ .len = 1, .width = WRAP_ESCAPE_WIDTH };
    return (struct character){ .len = len, .width = wcwidth(wide) };
}

int wrap_width_of(const char *text)
{
    int width = 0;

    while (*text) {
        struct character character = first_character(text);

        width += character.width;
        text += character.len;
    }
    return width;
}

static const char *end_of_first_line(const char *text, int width)
{
    const char *last_break = NULL;
    int used = 0;

    while (*text) {
        struct character character = first_character(text);
        const char *next = text + character.len;

        used += character.width;
        if (used > width)
            return last_break ? last_break : text;
        if (*text == ',' || *next == ' ')
            last_break = next;
        text = next;
    }
    return text;
}

char *wrap_text(const char *text, int width)
{
    struct strbuf lines = { 0 };

    text = text_skip_blanks(text);
    while (*text) {
        const char *end = end_of_first_line(text, width);

        strbuf_separate(&lines, "\n");
        strbuf_add(&lines, text, (size_t)(end - text));
        text = text_skip_blanks(end);
    }
    return strbuf_detach(&lines);
}
