/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>
#include <sys/param.h>

#include "read/text/decoder.h"
#include "util/strbuf.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_DEPTH = 64,
    MAX_LOOK_AHEAD_BYTES = 64 << 20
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
    xmlDict *names; /* the parser's */
    const xmlChar **attributes;
    int attribute_count;
    struct strbuf values; /* what xml_attribute() has lent, each value with a NUL */
};

/* The lines of the input as the bytes that libxml2 asks for: valid UTF-8, from the first "<" on. */
struct feed {
    struct input *in;
    struct decoder *windows_1252; /* NULL until it is needed */
    struct strbuf lines;
    size_t sent;      /* the bytes of lines that the parser has got */
    int lines_before; /* the lines above the first "<", which the parser never sees */
    bool has_started; /* the first "<" has come */
    bool has_ended;   /* the input has no more lines */
};

struct reader {
    struct feed feed;
    xmlParserCtxt *parser;
    const struct xml_handler *handler;
    void *arg;
    struct xml_element element;
    int depth;

    bool has_stopped; /* as the handler wished */
    bool failed;      /* err is filled, and the handler is called no more */
    struct error *err;
};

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

static int append_windows_1252(struct feed *feed, char byte, struct error *err)
{
    if (!feed->windows_1252)
        feed->windows_1252 = decoder_create("WINDOWS-1252");
    if (!feed->windows_1252) {
        error_format(err, "this system cannot read Windows-1252");
        return input_fail(feed->in, err);
    }
    if (decoder_convert(feed->windows_1252, &byte, 1, &feed->lines) < 0)
        strbuf_puts(&feed->lines, TEXT_REPLACEMENT); /* five bytes are undefined */
    return 0;
}

/* Append text, taking each byte that is not UTF-8 as Windows-1252. */
static int append_as_utf8(struct feed *feed, const char *text, struct error *err)
{
    for (;;) {
        size_t len = utf8_len(text);

        strbuf_add(&feed->lines, text, len);
        if (!text[len])
            return 0;
        if (append_windows_1252(feed, text[len], err) < 0)
            return -1;
        text += len + 1;
    }
}

static int next_line(struct feed *feed, struct error *err)
{
    char *line;
    int rc = input_line(feed->in, &line, err);
    const char *text;

    if (rc <= 0) {
        feed->has_ended = true;
        return rc;
    }
    text = feed->has_started ? line : text_skip_blanks(line);
    if (!feed->has_started && *text != '<') {
        feed->lines_before++;
        return 0;
    }
    feed->has_started = true;
    if (append_as_utf8(feed, text, err) < 0)
        return -1;
    strbuf_putc(&feed->lines, '\n');
    return 0;
}

/* Append some more lines, unless the input has ended. */
static int append_lines(struct feed *feed, struct error *err)
{
    size_t len_before = feed->lines.len;

    if (feed->has_started) {
        struct input_lines lines = input_indented_lines(feed->in);

        strbuf_add(&feed->lines, lines.text, lines.len);
    }
    while (feed->lines.len == len_before && !feed->has_ended) {
        if (next_line(feed, err) < 0)
            return -1;
    }
    return 0;
}

/* Fill buffer, unless the input ends sooner. Returns the number of bytes, or -1 with err filled. */
static int feed_read(struct feed *feed, char *buffer, int size, struct error *err)
{
    size_t filled = 0;

    while (filled < (size_t)size) {
        size_t len;

        if (feed->sent == feed->lines.len) {
            strbuf_truncate(&feed->lines, 0);
            feed->sent = 0;
            if (append_lines(feed, err) < 0)
                return -1;
        }
        len = MIN(feed->lines.len - feed->sent, (size_t)size - filled);
        if (len == 0)
            break;
        memcpy(buffer + filled, feed->lines.data + feed->sent, len);
        feed->sent += len;
        filled += len;
    }
    return (int)filled;
}

/* Lend the rest of the document: the len bytes that the parser has got but not parsed, and all that
 * feed_read() has yet to give. Returns "" if the rest is too long to hold. Returns NULL and fills
 * err on failure. */
static const char *feed_look_ahead(struct feed *feed, const char *unparsed, size_t len,
                                   struct error *err)
{
    struct strbuf rest = { 0 };

    strbuf_add(&rest, unparsed, len);
    strbuf_puts(&rest, strbuf_str(&feed->lines) + feed->sent);
    strbuf_release(&feed->lines);
    feed->lines = rest;
    feed->sent = len;
    while (!feed->has_ended && feed->lines.len < MAX_LOOK_AHEAD_BYTES) {
        if (append_lines(feed, err) < 0)
            return NULL;
    }
    return feed->has_ended ? feed->lines.data : "";
}

/* --- Attributes */

static const xmlChar **attribute_at(const struct xml_element *element, int index)
{
    return element->attributes + (size_t)index * POINTERS_PER_ATTRIBUTE;
}

static struct xml_value value_of(const xmlChar **attribute)
{
    const xmlChar *start = attribute[ATTRIBUTE_VALUE];

    return (struct xml_value){ (const char *)start,
                               (size_t)(attribute[ATTRIBUTE_VALUE_END] - start) };
}

const char *xml_name(const struct xml_element *element, const char *name)
{
    const xmlChar *kept = xmlDictLookup(element->names, (const xmlChar *)name, -1);

    if (!kept)
        xcheck(NULL);
    return (const char *)kept;
}

struct xml_value xml_value(const struct xml_element *element, const char *name)
{
    for (int i = 0; i < element->attribute_count; i++) {
        const xmlChar **attribute = attribute_at(element, i);

        if ((const char *)attribute[ATTRIBUTE_NAME] == name)
            return value_of(attribute);
    }
    return (struct xml_value){ 0 };
}

/* Values that are lent must not move, so make room at once to lend each value twice. */
static void reserve_values(struct xml_element *element)
{
    size_t room = 0;

    for (int i = 0; i < element->attribute_count; i++)
        room += value_of(attribute_at(element, i)).len + 1;
    strbuf_reserve(&element->values, 2 * room);
}

const char *xml_attribute(struct xml_element *element, const char *name)
{
    struct xml_value value = xml_value(element, xml_name(element, name));
    size_t start = element->values.len;

    if (!value.bytes)
        return NULL;
    if (start == 0)
        reserve_values(element);
    strbuf_add(&element->values, value.bytes, value.len);
    strbuf_putc(&element->values, '\0');
    return element->values.data + start;
}

/* --- The parser's calls */

/* The parser asks for up to size more bytes. Returns how many bytes it gets. */
static int on_read(void *arg, char *buffer, int size)
{
    struct reader *reader = arg;
    int len = reader->failed ? 0 : feed_read(&reader->feed, buffer, size, reader->err);

    if (len >= 0)
        return len;
    reader->failed = true;
    return 0;
}

/* The line of the file that the parser has reached. */
static int line_number(const struct reader *reader)
{
    return xmlSAX2GetLineNumber(reader->parser) + reader->feed.lines_before;
}

/* Put the file and line before the text of reader->err, and read no further. */
static void fail(struct reader *reader)
{
    reader->failed = true;
    error_prepend(reader->err, "%s:%d", input_name(reader->feed.in), line_number(reader));
}

static void try_to_stop(struct reader *reader)
{
    const xmlParserInput *input = reader->parser->input;
    const char *rest = feed_look_ahead(&reader->feed, (const char *)input->cur,
                                       (size_t)(input->end - input->cur), reader->err);

    if (!rest) {
        reader->failed = true;
    } else if (reader->handler->can_stop_before(rest)) {
        reader->has_stopped = true;
        xmlStopParser(reader->parser);
    }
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
    reader->element.attributes = attributes;
    reader->element.attribute_count = count;
    strbuf_truncate(&reader->element.values, 0);
    rc = reader->handler->start(reader->arg, (const char *)name, reader->depth, &reader->element,
                                reader->err);
    reader->depth++;
    if (rc < 0)
        fail(reader);
    else if (rc == XML_MAY_STOP)
        try_to_stop(reader);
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
    return reader->feed.has_ended && line_number(reader) >= input_line_number(reader->feed.in);
}

static void on_error(void *arg, const char *format, ...)
{
    struct reader *reader = arg;
    const xmlError *error;
    const char *fault;

    (void)format;
    if (reader->failed || reader->has_stopped || !reader->parser)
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
    struct reader reader = { .feed = { .in = in }, .handler = handler, .arg = arg, .err = err };

    xmlInitParser();
    reader.parser =
        xmlCreateIOParserCtxt(&sax, &reader, on_read, NULL, &reader, XML_CHAR_ENCODING_NONE);
    xcheck(reader.parser);
    reader.element.names = reader.parser->dict;
    /* With the DTD refused, NOENT can only expand the five built-in entities. */
    xmlCtxtUseOptions(reader.parser,
                      XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    if (xmlParseDocument(reader.parser) < 0 && !reader.failed && !reader.has_stopped) {
        error_format(err, "malformed XML");
        fail(&reader);
    }
    xmlFreeParserCtxt(reader.parser);
    decoder_destroy(reader.feed.windows_1252);
    strbuf_release(&reader.feed.lines);
    strbuf_release(&reader.element.values);
    return reader.failed ? -1 : 0;
}
