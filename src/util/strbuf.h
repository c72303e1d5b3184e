/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A growing string. A zeroed buffer is empty. */
#ifndef LML_UTIL_STRBUF_H
#define LML_UTIL_STRBUF_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "util/error.h"

struct strbuf {
    char *data; /* NULL, or len bytes and a NUL */
    size_t len, room;
};

void strbuf_release(struct strbuf *buf);

/* End the text at len. len may lie in reserved room, if the caller has filled the room that far. */
static inline void strbuf_truncate(struct strbuf *buf, size_t len)
{
    buf->len = len;
    if (buf->data)
        buf->data[len] = '\0';
}

/* Remove the first len bytes. The text must have that many. */
void strbuf_drop_front(struct strbuf *buf, size_t len);

void strbuf_grow(struct strbuf *buf, size_t extra); /* for strbuf_reserve() */

/* Make room for extra more bytes and a NUL; returns where they go. */
static inline char *strbuf_reserve(struct strbuf *buf, size_t extra)
{
    if (!buf->data || extra >= buf->room - buf->len)
        strbuf_grow(buf, extra);
    return buf->data + buf->len;
}

static inline void strbuf_add(struct strbuf *buf, const void *bytes, size_t len)
{
    char *at = strbuf_reserve(buf, len);

    buf->len += len;
    memcpy(at, bytes, len);
    at[len] = '\0';
}

static inline void strbuf_puts(struct strbuf *buf, const char *text)
{
    strbuf_add(buf, text, strlen(text));
}

static inline void strbuf_putc(struct strbuf *buf, char c)
{
    strbuf_add(buf, &c, 1);
}

void strbuf_number(struct strbuf *buf, uint64_t value, int width); /* padded with zeros */
void strbuf_printf(struct strbuf *buf, const char *format, ...) PRINTF_LIKE(2, 3);

/* Append separator unless buf is empty. */
void strbuf_separate(struct strbuf *buf, const char *separator);

/* The text, on loan until the next change; never NULL. */
static inline const char *strbuf_str(const struct strbuf *buf)
{
    return buf->data ? buf->data : "";
}

/* Hand the text over to the caller, who frees it, and leave buf empty. */
char *strbuf_detach(struct strbuf *buf);

#endif
