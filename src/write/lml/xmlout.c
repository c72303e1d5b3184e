/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/xmlout.h"

#include <libxml/tree.h>
#include <stdlib.h>

#include "util/digits.h"
#include "util/xalloc.h"

struct xmlout *xmlout_create(FILE *stream)
{
    struct xmlout *out = xcalloc(1, sizeof *out);

    for (int c = ' '; c <= '~'; c++)
        out->is_plain[c] = !strchr("<>&\"", c);
    out->stream = stream;
    out->line_depth = INT_MAX;
    out->end = out->buffer;
    xmlout_constants(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    return out;
}

/* Whole batches pass through stdio without a copy, and fill whole pages of a file. */
void xmlout_write_batch(struct xmlout *out)
{
    const char *rest = out->buffer + XMLOUT_BATCH_BYTES;
    size_t rest_len = (size_t)(out->end - rest);

    fwrite(out->buffer, 1, XMLOUT_BATCH_BYTES, out->stream);
    out->end = mempcpy(out->buffer, rest, rest_len);
}

void xmlout_finish(struct xmlout *out)
{
    fwrite(out->buffer, 1, (size_t)(out->end - out->buffer), out->stream);
    free(out);
}

void xmlout_stop_indenting(struct xmlout *out)
{
    out->is_flat = true;
}

void xmlout_join_lines(struct xmlout *out)
{
    out->line_depth = 2;
}

/* With no document to name an encoding, libxml2 writes all that is not ASCII as references. */
static void put_escaped(struct xmlout *out, const char *utf8)
{
    xmlBuffer *escaped = xcheck(xmlBufferCreateSize(2 * strlen(utf8) + 64));

    xmlAttrSerializeTxtContent(escaped, NULL, NULL, (const xmlChar *)utf8);
    for (const xmlChar *from = xmlBufferContent(escaped); *from; from++) {
        char *at = xmlout_reserve(out);

        *at = (char)*from;
        out->end = at + 1;
    }
    xmlBufferFree(escaped);
}

void xmlout_put_text(struct xmlout *out, char *at, const char *utf8)
{
    const char *limit = out->buffer + sizeof out->buffer;

    while (at < limit && out->is_plain[(unsigned char)*utf8])
        *at++ = *utf8++;
    out->end = at;
    if (*utf8)
        put_escaped(out, utf8);
    out->end = xmlout_copy(xmlout_reserve(out), "\"");
}

void xmlout_put_number(struct xmlout *out, char *at, int64_t value)
{
    at = digits_put(at, (uint64_t)value, digits_count((uint64_t)value));
    out->end = xmlout_copy(at, "\"");
}
