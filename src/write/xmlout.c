/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/xmlout.h"

#include <libxml/tree.h>
#include <stdlib.h>

#include "util/xalloc.h"

static void flush(struct xmlout *out)
{
    fwrite(out->buffer, 1, out->len, out->stream);
    out->len = 0;
}

static inline void put(struct xmlout *out, const char *bytes, size_t len)
{
    if (len > sizeof out->buffer - out->len)
        flush(out);
    if (len > sizeof out->buffer) {
        fwrite(bytes, 1, len, out->stream);
        return;
    }
    memcpy(out->buffer + out->len, bytes, len);
    out->len += len;
}

static inline void put_text(struct xmlout *out, const char *text)
{
    put(out, text, strlen(text));
}

struct xmlout *xmlout_create(FILE *stream)
{
    struct xmlout *out = xcalloc(1, sizeof *out);

    out->stream = stream;
    put_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    return out;
}

void xmlout_finish(struct xmlout *out)
{
    flush(out);
    free(out);
}

void xmlout_body(struct xmlout *out)
{
    if (out->in_tag)
        put_text(out, ">\n");
    out->in_tag = false;
}

/* The root's children are not indented, which saves a byte on every line. */
static void indent(struct xmlout *out)
{
    static const char blanks[] = "                ";

    put(out, blanks, (size_t)(out->depth > 1 ? out->depth - 1 : 0) % sizeof blanks);
}

void xmlout_start(struct xmlout *out, const char *name)
{
    xmlout_body(out);
    indent(out);
    put_text(out, "<");
    put_text(out, name);
    out->depth++;
    out->in_tag = true;
}

void xmlout_end(struct xmlout *out, const char *name)
{
    out->depth--;
    if (out->in_tag) {
        put_text(out, "/>\n");
    } else {
        indent(out);
        put_text(out, "</");
        put_text(out, name);
        put_text(out, ">\n");
    }
    out->in_tag = false;
}

/* With no document to name an encoding, libxml2 writes all that is not ASCII as references. */
static void put_escaped(struct xmlout *out, const char *utf8)
{
    xmlBuffer *escaped = xcheck(xmlBufferCreate());

    xmlBufferSetAllocationScheme(escaped, XML_BUFFER_ALLOC_DOUBLEIT);
    xmlAttrSerializeTxtContent(escaped, NULL, NULL, (const xmlChar *)utf8);
    put(out, (const char *)xmlBufferContent(escaped), (size_t)xmlBufferLength(escaped));
    xmlBufferFree(escaped);
}

static inline void start_attribute(struct xmlout *out, const char *attribute)
{
    put_text(out, " ");
    put_text(out, attribute);
    put_text(out, "=\"");
}

void xmlout_text(struct xmlout *out, const char *attribute, const char *utf8)
{
    const char *end = utf8;

    while (*end >= ' ' && *end <= '~' && *end != '<' && *end != '>' && *end != '&' && *end != '"')
        end++;
    start_attribute(out, attribute);
    if (*end)
        put_escaped(out, utf8);
    else
        put(out, utf8, (size_t)(end - utf8));
    put_text(out, "\"");
}

void xmlout_number(struct xmlout *out, const char *attribute, int64_t value)
{
    char digits[20], *first = digits + sizeof digits;

    do
        *--first = (char)('0' + value % 10);
    while ((value /= 10) > 0);
    start_attribute(out, attribute);
    put(out, first, (size_t)(digits + sizeof digits - first));
    put_text(out, "\"");
}

void xmlout_constants(struct xmlout *out, const char *attributes)
{
    put_text(out, attributes);
}
