/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A growing string. A zeroed one is empty. */
#ifndef LML_UTIL_STRBUF_H
#define LML_UTIL_STRBUF_H

#include <stddef.h>
#include <stdint.h>

#include "util/error.h"

struct strbuf {
    char *data; /* NULL, or len bytes and a NUL */
    size_t len, room;
};

void strbuf_release(struct strbuf *buf);

/* End the text at len. That may lie in reserved room, if the caller has filled it up to there. */
void strbuf_truncate(struct strbuf *buf, size_t len);

/* Remove the first len bytes, which it must have. */
void strbuf_drop_front(struct strbuf *buf, size_t len);

/* Make room for extra more bytes and a NUL; returns where they go. */
char *strbuf_reserve(struct strbuf *buf, size_t extra);

void strbuf_add(struct strbuf *buf, const void *bytes, size_t len);
void strbuf_puts(struct strbuf *buf, const char *text);
void strbuf_putc(struct strbuf *buf, char c);
void strbuf_number(struct strbuf *buf, uint64_t value, int width); /* padded with zeros */
void strbuf_printf(struct strbuf *buf, const char *format, ...) PRINTF_LIKE(2, 3);

/* Append separator unless buf is empty. */
void strbuf_separate(struct strbuf *buf, const char *separator);

/* The text, on loan until the next change; never NULL. */
const char *strbuf_str(const struct strbuf *buf);

/* Hand the text over to the caller, who frees it, and leave buf empty. */
char *strbuf_detach(struct strbuf *buf);

#endif
