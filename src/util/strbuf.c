/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/strbuf.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "util/digits.h"
#include "util/xalloc.h"

enum {
    SPARE_BYTES = 64 /* so that short strings grow in few steps */
};

void strbuf_release(struct strbuf *buf)
{
    free(buf->data);
    *buf = (struct strbuf){ 0 };
}

void strbuf_drop_front(struct strbuf *buf, size_t len)
{
    if (len == 0)
        return;
    memmove(buf->data, buf->data + len, buf->len - len);
    strbuf_truncate(buf, buf->len - len);
}

void strbuf_grow(struct strbuf *buf, size_t extra)
{
    buf->room = buf->len + buf->len / 2 + extra + SPARE_BYTES;
    buf->data = xreallocarray(buf->data, buf->room, 1);
    buf->data[buf->len] = '\0';
}

void strbuf_number(struct strbuf *buf, uint64_t value, int width)
{
    int len = MAX(digits_count(value), width);

    digits_put(strbuf_reserve(buf, (size_t)len), value, len);
    strbuf_truncate(buf, buf->len + (size_t)len);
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

char *strbuf_detach(struct strbuf *buf)
{
    char *text = buf->data ? buf->data : xstrdup("");

    *buf = (struct strbuf){ 0 };
    return text;
}
