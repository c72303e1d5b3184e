/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/shell.h"

#include <string.h>

#include "util/text.h"

static bool is_plain(const char *text)
{
    for (const char *at = text; *at; at++) {
        if (!text_is_alnum(*at) && !strchr("+,-./:=@_", *at))
            return false;
    }
    return *text != '\0';
}

void shell_quote(struct strbuf *out, const char *text)
{
    if (is_plain(text)) {
        strbuf_puts(out, text);
        return;
    }
    strbuf_putc(out, '\'');
    for (; *text; text++) {
        if (*text == '\'')
            strbuf_puts(out, "'\\''");
        else
            strbuf_putc(out, *text);
    }
    strbuf_putc(out, '\'');
}
