/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#include "util/strbuf.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_DEPTH = 64
};

struct xml_element {
    const xmlChar **attributes; /* five pointers for each, as libxml2 has them */
    int count;
    struct strbuf values;
};

struct reader {
    struct input *in;
    const struct xml_handler *handler;
    void *arg;
    xmlParserCtxt *parser;
    struct xml_element element;
    struct strbuf line;
    size_t sent; /* of line */
    int depth, skipped_lines;
    bool started, ended, failed;
    struct error *err;
};

const char *xml_attribute(struct xml_element *element, const char *name)
{
    for (const xmlChar **a = element->attributes;
         a && a < element->attributes + 5 * (size_t)element->count; a += 5) {
        if (strcmp((const char *)a[0], name) == 0) {
            size_t start = element->values.len;

            strbuf_add(&element->values, a[3], (size_t)(a[4] - a[3]));
            strbuf_putc(&element->values, '\0');
            return element->values.data + start;
        }
    }
    return NULL;
}

static void append_windows_1252(struct strbuf *out, unsigned char byte)
{
    static const uint16_t from_80[] = { 0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020,
                                        0x2021, 0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd,
                                        0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d,
                                        0x2022, 0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a,
                                        0x0153, 0xfffd, 0x017e, 0x0178 };
    unsigned code = byte < 0xa0 ? from_80[byte - 0x80] : byte;

    if (code >= 0x800)
        strbuf_putc(out, (char)(0xe0 | code >> 12));
    strbuf_putc(out, (char)((code >= 0x800 ? 0x80 : 0xc0) | (code >> 6 & 0x3f)));
    strbuf_putc(out, (char)(0x80 | (code & 0x3f)));
}

static void append_repaired(struct strbuf *out, const char *line)
{
    const char *good = line;

    while (*line) {
        uint32_t code;
        int len = (unsigned char)*line < 0x80 ? 1 : text_decode(line, &code);

        if (len == 0) {
            strbuf_add(out, good, (size_t)(line - good));
            append_windows_1252(out, (unsigned char)*line);
            good = line + 1;
        }
        line += len ? len : 1;
    }
    strbuf_add(out, good, (size_t)(line - good));
}

static int next_line(struct reader *reader)
{
    char *line;
    int rc = input_line(reader->in, &line, reader->err);

    strbuf_truncate(&reader->line, 0);
    reader->sent = 0;
    reader->ended = rc <= 0;
    if (rc <= 0)
        return rc;
    if (!reader->started && *text_skip_blanks(line) != '<') {
        reader->skipped_lines++;
        return 0;
    }
    append_repaired(&reader->line, reader->started ? line : text_skip_blanks(line));
    strbuf_putc(&reader->line, '\n');
    reader->started = true;
    return 0;
}

static int supply(void *arg, char *buffer, int room)
{
    struct reader *reader = arg;
    size_t filled = 0;

    while (filled < (size_t)room && !reader->ended && !reader->failed) {
        size_t len = reader->line.len - reader->sent;

        if (len > (size_t)room - filled)
            len = (size_t)room - filled;
        memcpy(buffer + filled, strbuf_str(&reader->line) + reader->sent, len);
        filled += len;
        reader->sent += len;
        if (reader->sent == reader->line.len && next_line(reader) < 0)
            reader->failed = true;
    }
    return (int)filled;
}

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
    struct xml_element *element = &reader->element;
    size_t room = 0;
    int rc;

    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    if (reader->failed)
        return;
    element->attributes = attributes;
    element->count = count;
    for (size_t i = 0; i < (size_t)count; i++)
        room += (size_t)(attributes[5 * i + 4] - attributes[5 * i + 3]) + 1;
    strbuf_truncate(&element->values, 0);
    strbuf_reserve(&element->values, 2 * room); /* so that lent values never move */
    if (reader->depth == MAX_DEPTH)
        rc = error_set(reader->err, "elements nest deeper than LML's ever do");
    else
        rc = reader->handler->start(reader->arg, (const char *)name, reader->depth++, element,
                                    reader->err);
    if (rc < 0)
        fail(reader);
}

static void on_end(void *arg, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    struct reader *reader = arg;

    (void)prefix, (void)uri;
    if (!reader->failed &&
        reader->handler->end(reader->arg, (const char *)name, --reader->depth, reader->err) < 0)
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

static bool at_end(const struct reader *reader)
{
    return reader->ended && line_number(reader) >= input_line_number(reader->in);
}

static void on_error(void *arg, const char *format, ...)
{
    struct reader *reader = arg;
    const xmlError *error = reader->parser ? xmlCtxtGetLastError(reader->parser) : NULL;

    (void)format;
    if (reader->failed || !error || error->level != XML_ERR_FATAL)
        return;
    error_format(reader->err, "%s XML: %s", at_end(reader) ? "truncated or malformed" : "malformed",
                 text_or(error->message, "?"));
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
        xcheck(xmlCreateIOParserCtxt(&sax, &reader, supply, NULL, &reader, XML_CHAR_ENCODING_NONE));
    /* With the DTD refused, NOENT can only expand the five built-in entities. */
    xmlCtxtUseOptions(reader.parser,
                      XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    if (xmlParseDocument(reader.parser) < 0 && !reader.failed) {
        error_format(err, "malformed XML");
        fail(&reader);
    }
    xmlFreeParserCtxt(reader.parser);
    strbuf_release(&reader.element.values);
    strbuf_release(&reader.line);
    return reader.failed ? -1 : 0;
}
