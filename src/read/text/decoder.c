/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "util/xalloc.h"

enum {
    MAX_GROWTH = 3 /* one byte of Windows-1252 can become three of UTF-8 */
};

struct decoder {
    iconv_t iconv;
};

/* Text that we read starts with a byte-order mark, or with ASCII, where UTF-16 has a NUL in every
 * other byte. Without a mark, iconv cannot tell the order of the bytes, and libxml2 can for XML
 * only. */
const char *decoder_wide_encoding(const char *start, size_t len)
{
    if (len < 4)
        return NULL;
    if (memcmp(start, "\xff\xfe\0\0", 4) == 0)
        return "UTF-32LE";
    if (memcmp(start, "\0\0\xfe\xff", 4) == 0)
        return "UTF-32BE";
    if (memcmp(start, "\xff\xfe", 2) == 0)
        return "UTF-16LE";
    if (memcmp(start, "\xfe\xff", 2) == 0)
        return "UTF-16BE";
    if (start[0] && !start[1] && start[2] && !start[3])
        return "UTF-16LE";
    if (!start[0] && start[1] && !start[2] && start[3])
        return "UTF-16BE";
    return NULL;
}

struct decoder *decoder_create(const char *encoding)
{
    iconv_t to_utf8 = iconv_open("UTF-8", encoding);
    struct decoder *decoder;

    if ((intptr_t)to_utf8 == -1)
        return NULL;
    decoder = xcalloc(1, sizeof *decoder);
    decoder->iconv = to_utf8;
    return decoder;
}

void decoder_destroy(struct decoder *decoder)
{
    if (!decoder)
        return;
    iconv_close(decoder->iconv);
    free(decoder);
}

ssize_t decoder_convert(struct decoder *decoder, char *bytes, size_t len, struct strbuf *text)
{
    size_t left = len;
    size_t room = len * MAX_GROWTH;
    char *end = strbuf_reserve(text, room);
    bool stopped = iconv(decoder->iconv, &bytes, &left, &end, &room) == (size_t)-1;

    if (stopped && errno != EINVAL) /* EINVAL is a last character that is not complete */
        return -1;
    strbuf_truncate(text, (size_t)(end - text->data));
    return (ssize_t)(len - left);
}
