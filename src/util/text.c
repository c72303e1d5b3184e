/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/text.h"

#include <string.h>

#include "util/xalloc.h"

enum {
    LAST_CODE_POINT = 0x10ffff,
    FIRST_SURROGATE = 0xd800,
    LAST_SURROGATE = 0xdfff
};

const char *text_after_nocase(const char *text, const char *prefix)
{
    if (!text)
        return NULL;
    for (; *prefix; text++, prefix++) {
        if (text_to_lower(*text) != text_to_lower(*prefix))
            return NULL;
    }
    return text;
}

char *text_in_lower_case(const char *text)
{
    char *copy = xstrdup(text);

    for (char *c = copy; *c; c++)
        *c = text_to_lower(*c);
    return copy;
}

bool text_line_has(const char *text, const char *part)
{
    return memmem(text, strcspn(text, "\r\n"), part, strlen(part)) != NULL;
}

const char *text_skip_blanks(const char *text)
{
    while (text_is_blank(*text))
        text++;
    return text;
}

size_t text_trimmed_len(const char *text, size_t len)
{
    while (len > 0 && text_is_blank(text[len - 1]))
        len--;
    return len;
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

bool text_in_list_nocase(const char *list, const char *word)
{
    for (; list; list = text_after(strchr(list, ','), ",")) {
        const char *end = text_after_nocase(list, word);

        if (end && (!*end || *end == ','))
            return true;
    }
    return false;
}

int64_t text_bits(const char *list, const char *const *bit_names)
{
    int64_t bits = 0;

    for (int bit = 0; bit_names[bit]; bit++) {
        if (text_in_list_nocase(list, bit_names[bit]))
            bits |= INT64_C(1) << bit;
    }
    return bits;
}

int64_t text_scan_number(const char **text)
{
    int64_t value = 0;
    int digits = 0;

    for (; text_is_digit(**text); (*text)++) {
        digits++;
        if (digits <= TEXT_MAX_DIGITS)
            value = value * 10 + (**text - '0');
    }
    if (digits == 0 || digits > TEXT_MAX_DIGITS)
        return -1;
    return value;
}

int64_t text_number(const char *text)
{
    int64_t value;

    if (!text)
        return -1;
    value = text_scan_number(&text);
    return *text ? -1 : value;
}

/* In UTF-8, every byte of a character but the first is 10xxxxxx. */
static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The length of the UTF-8 character that starts with this byte; 0 if none does. */
static int sequence_len(unsigned char first)
{
    if (first < 0x80)
        return 1;
    if (first < 0xc0)
        return 0;
    if (first < 0xe0)
        return 2;
    if (first < 0xf0)
        return 3;
    return first <= 0xf4 ? 4 : 0;
}

int text_decode(const char *text, uint32_t *code)
{
    static const uint32_t smallest_of_len[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
    unsigned char first = (unsigned char)text[0];
    int len = sequence_len(first);

    *code = first;
    if (len <= 1)
        return len;
    *code &= 0x7fU >> len; /* without the bits that give the length */
    for (int i = 1; i < len; i++) {
        if (!is_continuation(text[i]))
            return 0;
        *code = (*code << 6) | (text[i] & 0x3f);
    }
    if (*code < smallest_of_len[len] || *code > LAST_CODE_POINT)
        return 0;
    if (*code >= FIRST_SURROGATE && *code <= LAST_SURROGATE)
        return 0;
    return len;
}

size_t text_fit(const char *text, size_t room)
{
    size_t len = strnlen(text, room);

    while (len > 0 && is_continuation(text[len]))
        len--;
    return len;
}

static bool is_unsafe(uint32_t code)
{
    if (code < 0x20 || (code >= 0x7f && code <= 0x9f)) /* control characters */
        return true;
    if (code >= 0x2028 && code <= 0x202e) /* these break a line, or change its direction */
        return true;
    if (code >= 0x2066 && code <= 0x2069) /* these also change a line's direction */
        return true;
    return code == 0xfffe || code == 0xffff; /* XML forbids these */
}

void text_clean(struct strbuf *out, const char *text)
{
    size_t trimmed_len = out->len; /* without trailing blanks */

    while (*text) {
        uint32_t code;
        int len = text_decode(text, &code);

        if (text_is_blank(*text) || *text == '\r') {
            strbuf_putc(out, ' ');
        } else {
            if (len == 0 || is_unsafe(code))
                strbuf_puts(out, TEXT_REPLACEMENT);
            else
                strbuf_add(out, text, (size_t)len);
            trimmed_len = out->len;
        }
        text += len > 0 ? len : 1;
    }
    strbuf_truncate(out, trimmed_len);
}

bool text_is_plain(const char *text)
{
    const char *end = text;

    while (*end >= ' ' && *end <= '~')
        end++;
    return !*end && (end == text || end[-1] != ' ');
}

int64_t text_hundredths(const char *text)
{
    int64_t whole = text ? text_scan_number(&text) : -1;
    int64_t fraction;

    if (whole < 0 || whole > INT32_MAX)
        return -1;
    if (!*text)
        return whole * 100;
    fraction = text_number(text_after(text, "."));
    if (fraction < 0 || strlen(text) > strlen(".00"))
        return -1;
    return whole * 100 + (strlen(text) == strlen(".0") ? fraction * 10 : fraction);
}
