/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#include "read/text/decoder.h"
#include "util/strbuf.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_DEPTH = 64
};

/* libxml2 gives the attributes of an element as one array, with these pointers for each. */
enum {
    ATTRIBUTE_NAME,
    ATTRIBUTE_PREFIX,
    ATTRIBUTE_URI,
    ATTRIBUTE_VALUE, /* not followed by a NUL */
    ATTRIBUTE_VALUE_END,
    POINTERS_PER_ATTRIBUTE
};

struct xml_element {
    const xmlChar **attributes;
    int attribute_count;
    struct strbuf values; /* those that xml_attribute() has lent, each with a NUL */
};

struct reader {
    struct input *in;
    struct decoder *windows_1252; /* NULL until it is needed */
    struct strbuf line;           /* the current one, as valid UTF-8 */
    size_t sent;                  /* the bytes of it that the parser has got */
    int skipped_lines;            /* before the document, which the parser never sees */
    bool started;                 /* the document's first line has been read */
    bool ended;                   /* the input has no more lines */

    xmlParserCtxt *parser;
    const struct xml_handler *handler;
    void *arg;
    struct xml_element element;
    int depth;

    bool failed; /* err is filled, and the handler is called no more */
    struct error *err;
};

/* --- Attributes */

static const xmlChar **attribute_at(const struct xml_element *element, int index)
{
    return element->attributes + (size_t)index * POINTERS_PER_ATTRIBUTE;
}

static size_t value_len(const xmlChar **attribute)
{
    return (size_t)(attribute[ATTRIBUTE_VALUE_END] - attribute[ATTRIBUTE_VALUE]);
}

static void set_attributes(struct xml_element *element, const xmlChar **attributes, int count)
{
    size_t room = 0;

    element->attributes = attributes;
    element->attribute_count = count;
    for (int i = 0; i < count; i++)
        room += value_len(attribute_at(element, i)) + 1;
    /* Values that are lent must not move, so make room now to lend each of them twice. */
    strbuf_truncate(&element->values, 0);
    strbuf_reserve(&element->values, 2 * room);
}

const char *xml_attribute(struct xml_element *element, const char *name)
{
    for (int i = 0; i < element->attribute_count; i++) {
        const xmlChar **attribute = attribute_at(element, i);

        if (strcmp((const char *)attribute[ATTRIBUTE_NAME], name) == 0) {
            size_t start = element->values.len;

            strbuf_add(&element->values, attribute[ATTRIBUTE_VALUE], value_len(attribute));
            strbuf_putc(&element->values, '\0');
            return element->values.data + start;
        }
    }
    return NULL;
}

/* --- Feeding the parser */

/* The length of the valid UTF-8 that text starts with. */
static size_t utf8_len(const char *text)
{
    const char *end = text;

    for (;;) {
        uint32_t code;
        int len;

        while (*end && (unsigned char)*end < 0x80) /* ASCII, as nearly all of it is */
            end++;
        len = *end ? text_decode(end, &code) : 0;
        if (len == 0)
            return (size_t)(end - text);
        end += len;
    }
}

static int append_windows_1252(struct reader *reader, char byte)
{
    if (!reader->windows_1252)
        reader->windows_1252 = decoder_create("WINDOWS-1252");
    if (!reader->windows_1252) {
        error_format(reader->err, "this system cannot read Windows-1252");
        return input_fail(reader->in, reader->err);
    }
    if (decoder_convert(reader->windows_1252, &byte, 1, &reader->line) < 0)
        strbuf_puts(&reader->line, TEXT_REPLACEMENT); /* five bytes are undefined in it */
    return 0;
}

/* Append text to the current line, taking each byte that is not UTF-8 as Windows-1252. */
static int append_as_utf8(struct reader *reader, const char *text)
{
    for (;;) {
        size_t len = utf8_len(text);

        strbuf_add(&reader->line, text, len);
        if (!text[len])
            return 0;
        if (append_windows_1252(reader, text[len]) < 0)
            return -1;
        text += len + 1;
    }
}

/* Replace the current line by the next. It is left empty before and after the document. */
static int next_line(struct reader *reader)
{
    char *line;
    int rc = input_line(reader->in, &line, reader->err);
    const char *text;

    strbuf_truncate(&reader->line, 0);
    reader->sent = 0;
    if (rc <= 0) {
        reader->ended = true;
        return rc;
    }
    text = reader->started ? line : text_skip_blanks(line);
    if (!reader->started && *text != '<') {
        reader->skipped_lines++;
        return 0;
    }
    reader->started = true;
    if (append_as_utf8(reader, text) < 0)
        return -1;
    strbuf_putc(&reader->line, '\n');
    return 0;
}

/* The parser asks for up to size more bytes. Returns how many it gets. */
static int on_read(void *arg, char *buffer, int size)
{
    struct reader *reader = arg;
    int filled = 0;

    while (filled < size && !reader->ended && !reader->failed) {
        size_t unsent = reader->line.len - reader->sent;
        size_t room = (size_t)(size - filled);
        size_t len = unsent < room ? unsent : room;

        memcpy(buffer + filled, strbuf_str(&reader->line) + reader->sent, len);
        filled += (int)len;
        reader->sent += len;
        if (reader->sent == reader->line.len && next_line(reader) < 0)
            reader->failed = true;
    }
    return filled;
}

/* --- What the parser finds */

/* The line of the file that the parser has reached. */
static int line_number(const struct reader *reader)
{
    return xmlSAX2GetLineNumber(reader->parser) + reader->skipped_lines;
}

/* Give reader->err its place, and read no further. */
static void fail(struct reader *reader)
{
    reader->failed = true;
    error_prepend(reader->err, "%s:%d", input_name(reader->in), line_number(reader));
}

static void on_start(void *arg, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                     const xmlChar **attributes)
{
    struct reader *reader = arg;
    int rc;

    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    if (reader->failed)
        return;
    if (reader->depth == MAX_DEPTH) {
        error_format(reader->err, "elements nest deeper than LML's ever do");
        fail(reader);
        return;
    }
    set_attributes(&reader->element, attributes, count);
    rc = reader->handler->start(reader->arg, (const char *)name, reader->depth, &reader->element,
                                reader->err);
    reader->depth++;
    if (rc < 0)
        fail(reader);
}

static void on_end(void *arg, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    struct reader *reader = arg;

    (void)prefix, (void)uri;
    if (reader->failed)
        return;
    reader->depth--;
    if (reader->handler->end(reader->arg, (const char *)name, reader->depth, reader->err) < 0)
        fail(reader);
}

static void on_doctype(void *arg, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id)
{
    struct reader *reader = arg;

    (void)name, (void)public_id, (void)system_id;
    if (!reader->failed) {
        error_format(reader->err, "LML has no DTD and no entities; <!DOCTYPE> is refused");
        fail(reader);
    }
    xmlStopParser(reader->parser);
}

static bool parser_is_at_last_line(const struct reader *reader)
{
    return reader->ended && line_number(reader) >= input_line_number(reader->in);
}

static void on_error(void *arg, const char *format, ...)
{
    struct reader *reader = arg;
    const xmlError *error;
    const char *fault;

    (void)format;
    if (reader->failed || !reader->parser)
        return;
    error = xmlCtxtGetLastError(reader->parser);
    if (!error || error->level != XML_ERR_FATAL)
        return;
    fault = parser_is_at_last_line(reader) ? "truncated or malformed" : "malformed";
    error_format(reader->err, "%s XML: %s", fault, text_or(error->message, "?"));
    fail(reader);
}

int xml_read(struct input *in, const struct xml_handler *handler, void *arg, struct error *err)
{
    xmlSAXHandler sax = { .initialized = XML_SAX2_MAGIC,
                          .startElementNs = on_start,
                          .endElementNs = on_end,
                          .internalSubset = on_doctype,
                          .error = on_error,
                          .warning = on_error };
    struct reader reader = { .in = in, .handler = handler, .arg = arg, .err = err };

    xmlInitParser();
    reader.parser =
        xmlCreateIOParserCtxt(&sax, &reader, on_read, NULL, &reader, XML_CHAR_ENCODING_NONE);
    xcheck(reader.parser);
    /* With the DTD refused, NOENT can only expand the five built-in entities. */
    xmlCtxtUseOptions(reader.parser,
                      XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    if (xmlParseDocument(reader.parser) < 0 && !reader.failed) {
        error_format(err, "malformed XML");
        fail(&reader);
    }
    xmlFreeParserCtxt(reader.parser);
    decoder_destroy(reader.windows_1252);
    strbuf_release(&reader.element.values);
    strbuf_release(&reader.line);
    return reader.failed ? -1 : 0;
}
