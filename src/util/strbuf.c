/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/strbuf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/xalloc.h"

enum {
    SPARE_BYTES = 64, /* so that short strings grow in few steps */
    UINT64_DIGITS = 20
};

void strbuf_release(struct strbuf *buf)
{
    free(buf->data);
    *buf = (struct strbuf){ 0 };
}

void strbuf_truncate(struct strbuf *buf, size_t len)
{
    buf->len = len;
    if (buf->data)
        buf->data[len] = '\0';
}

void strbuf_drop_front(struct strbuf *buf, size_t len)
{
    if (len == 0)
        return;
    memmove(buf->data, buf->data + len, buf->len - len);
    strbuf_truncate(buf, buf->len - len);
}

char *strbuf_reserve(struct strbuf *buf, size_t extra)
{
    if (!buf->data || extra >= buf->room - buf->len) {
        buf->room = buf->len + buf->len / 2 + extra + SPARE_BYTES;
        buf->data = xreallocarray(buf->data, buf->room, 1);
        buf->data[buf->len] = '\0';
    }
    return buf->data + buf->len;
}

void strbuf_add(struct strbuf *buf, const void *bytes, size_t len)
{
    char *end = mempcpy(strbuf_reserve(buf, len), bytes, len);

    *end = '\0';
    buf->len += len;
}

void strbuf_puts(struct strbuf *buf, const char *text)
{
    strbuf_add(buf, text, strlen(text));
}

void strbuf_putc(struct strbuf *buf, char c)
{
    strbuf_add(buf, &c, 1);
}

void strbuf_number(struct strbuf *buf, uint64_t value, int width)
{
    char digits[UINT64_DIGITS];
    char *first = digits + sizeof digits;
    int len = 0;

    do {
        first--;
        *first = (char)('0' + value % 10);
        value /= 10;
        len++;
    } while (value > 0);
    for (int padded = len; padded < width; padded++)
        strbuf_putc(buf, '0');
    strbuf_add(buf, first, (size_t)len);
}

void strbuf_printf(struct strbuf *buf, const char *format, ...)
{
    va_list args;
    size_t len;

    va_start(args, format);
    len = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    va_start(args, format);
    vsnprintf(strbuf_reserve(buf, len), len + 1, format, args);
    va_end(args);
    buf->len += len;
}

void strbuf_separate(struct strbuf *buf, const char *separator)
{
    if (buf->len)
        strbuf_puts(buf, separator);
}

const char *strbuf_str(const struct strbuf *buf)
{
    return buf->data ? buf->data : "";
}

char *strbuf_detach(struct strbuf *buf)
{
    char *text = buf->data ? buf->data : xstrdup("");

    *buf = (struct strbuf){ 0 };
    return text;
}
