/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/xmlout.h"

#include <libxml/tree.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "util/vec.h"
#include "util/xalloc.h"

struct xmlout {
    FILE *stream;
    int depth;
    bool is_flat;
    bool in_tag; /* its attributes may still come */
    size_t len;
    char buffer[65536];
};

/* Room for any tag, attribute name, number or run of constants, with its punctuation. */
enum {
    MARKUP_BYTES = 256
};

enum {
    MAX_INDENT = 16 /* LML nests no deeper */
};

static void flush(struct xmlout *out)
{
    fwrite(out->buffer, 1, out->len, out->stream);
    out->len = 0;
}

/* Where markup can go. Pass its end to advance(). */
static char *reserve(struct xmlout *out)
{
    if (out->len > sizeof out->buffer - MARKUP_BYTES)
        flush(out);
    return out->buffer + out->len;
}

static void advance(struct xmlout *out, const char *end)
{
    out->len = (size_t)(end - out->buffer);
}

/* For a few bytes this beats a call of stpcpy(). */
static char *copy(char *to, const char *markup)
{
    while (*markup)
        *to++ = *markup++;
    return to;
}

struct xmlout *xmlout_create(FILE *stream)
{
    struct xmlout *out = xcalloc(1, sizeof *out);

    out->stream = stream;
    xmlout_constants(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    return out;
}

void xmlout_finish(struct xmlout *out)
{
    flush(out);
    free(out);
}

void xmlout_stop_indenting(struct xmlout *out)
{
    out->is_flat = true;
}

void xmlout_constants(struct xmlout *out, const char *attributes)
{
    advance(out, stpcpy(reserve(out), attributes));
}

void xmlout_body(struct xmlout *out)
{
    if (out->in_tag)
        advance(out, copy(reserve(out), ">\n"));
    out->in_tag = false;
}

/* The root's children are not indented, which saves a byte on every line. */
static char *indent(struct xmlout *out)
{
    char *at = reserve(out);

    if (out->is_flat)
        return at;
    memset(at, ' ', MAX_INDENT); /* a fixed length is quicker to fill */
    return at + MAX(out->depth - 1, 0);
}

void xmlout_start(struct xmlout *out, const char *name)
{
    char *at;

    xmlout_body(out);
    at = copy(indent(out), "<");
    advance(out, copy(at, name));
    out->depth++;
    out->in_tag = true;
}

void xmlout_end(struct xmlout *out, const char *name)
{
    char *at;

    out->depth--;
    if (out->in_tag) {
        at = copy(reserve(out), "/");
    } else {
        at = copy(indent(out), "</");
        at = copy(at, name);
    }
    advance(out, copy(at, ">\n"));
    out->in_tag = false;
}

/* With no document to name an encoding, libxml2 writes all that is not ASCII as references. */
static void put_escaped(struct xmlout *out, const char *utf8)
{
    xmlBuffer *escaped = xcheck(xmlBufferCreateSize(2 * strlen(utf8) + 64));

    xmlAttrSerializeTxtContent(escaped, NULL, NULL, (const xmlChar *)utf8);
    flush(out);
    fwrite(xmlBufferContent(escaped), 1, (size_t)xmlBufferLength(escaped), out->stream);
    xmlBufferFree(escaped);
}

static char *start_attribute(struct xmlout *out, const char *attribute)
{
    char *at = copy(reserve(out), " ");

    at = copy(at, attribute);
    return copy(at, "=\"");
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '<' && c != '>' && c != '&' && c != '"';
}

void xmlout_text(struct xmlout *out, const char *attribute, const char *utf8)
{
    char *at = start_attribute(out, attribute);
    const char *limit = out->buffer + sizeof out->buffer;

    while (at < limit && is_plain(*utf8))
        *at++ = *utf8++;
    advance(out, at);
    if (*utf8)
        put_escaped(out, utf8);
    advance(out, copy(reserve(out), "\""));
}

void xmlout_number(struct xmlout *out, const char *attribute, int64_t value)
{
    char text[sizeof "9223372036854775807\""] = "";
    char *first = text + sizeof text - 1; /* it is filled from the end */

    *--first = '"';
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    advance(out, copy(start_attribute(out, attribute), first));
}
