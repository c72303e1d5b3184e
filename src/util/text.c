/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/text.h"

#include <string.h>

bool text_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

const char *text_after(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        if (*text != *prefix)
            return NULL;
    }
    return text;
}

const char *text_after_nocase(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        if (*text != *prefix && !(text_is_alpha(*text) && (*text ^ 0x20) == *prefix))
            return NULL;
    }
    return text;
}

const char *text_skip_blanks(const char *text)
{
    while (text_is_blank(*text))
        text++;
    return text;
}

bool text_in_list(const char *list, char separator, const char *word)
{
    while (list) {
        const char *end = text_after(list, word);

        if (end && (!*end || *end == separator))
            return true;
        list = strchr(list, separator);
        if (list)
            list++;
    }
    return false;
}

int64_t text_scan_number(const char **text)
{
    int64_t value = 0;
    int digits = 0;

    for (; text_is_digit(**text); (*text)++) {
        if (++digits <= 18)
            value = value * 10 + (**text - '0');
    }
    return digits >= 1 && digits <= 18 ? value : -1;
}

int64_t text_number(const char *text)
{
    int64_t value = text ? text_scan_number(&text) : -1;

    return value >= 0 && !*text ? value : -1;
}

int text_decode(const char *text, uint32_t *code)
{
    static const uint32_t smallest[] = { 0, 0, 0x80, 0x800, 0x10000 };
    const unsigned char *bytes = (const unsigned char *)text;
    int len = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;

    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code > 0xf4)
        return 0;
    *code &= 0x7fU >> len;
    for (int i = 1; i < len; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    if (*code < smallest[len] || *code > 0x10ffff || (*code >= 0xd800 && *code <= 0xdfff))
        return 0;
    return len;
}

size_t text_fit(const char *text, size_t room)
{
    size_t len = strnlen(text, room);

    while (len > 0 && ((unsigned char)text[len] & 0xc0) == 0x80)
        len--;
    return len;
}

/* Controls, what reorders or breaks a line in a terminal, and what XML forbids. */
static bool is_unsafe(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

void text_clean(struct strbuf *out, const char *text)
{
    size_t keep = out->len;

    while (*text) {
        uint32_t code;
        int len = text_decode(text, &code);

        if (text_is_blank(*text) || *text == '\r') {
            strbuf_putc(out, ' ');
        } else {
            if (len && !is_unsafe(code))
                strbuf_add(out, text, (size_t)len);
            else
                strbuf_puts(out, "\xef\xbf\xbd");
            keep = out->len;
        }
        text += len ? len : 1;
    }
    strbuf_truncate(out, keep);
}

bool text_is_plain(const char *text)
{
    const char *end = text;

    while (*end >= ' ' && *end <= '~')
        end++;
    return !*end && (end == text || end[-1] != ' ');
}
