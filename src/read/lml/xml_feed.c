/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/xml_feed.h"

#include <string.h>
#include <sys/param.h>

#include "util/text.h"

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

static int append_windows_1252(struct xml_feed *feed, char byte, struct error *err)
{
    if (!feed->windows_1252)
        feed->windows_1252 = decoder_create("WINDOWS-1252");
    if (!feed->windows_1252) {
        error_format(err, "this system cannot read Windows-1252");
        return input_fail(feed->in, err);
    }
    if (decoder_convert(feed->windows_1252, &byte, 1, &feed->lines) < 0)
        strbuf_puts(&feed->lines, TEXT_REPLACEMENT); /* five bytes are undefined in it */
    return 0;
}

/* Append text, taking each byte that is not UTF-8 as Windows-1252. */
static int append_as_utf8(struct xml_feed *feed, const char *text, struct error *err)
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

/* Begin to pass over an element that is not read, if the line is just its start tag. */
static void note_unread(struct xml_feed *feed, const char *line)
{
    const char *close = *line == '<' ? strchr(line, '>') : NULL;

    if (!close || close[1] || close[-1] == '/')
        return;
    for (const char *const *name = feed->unread; name && *name; name++) {
        if (text_after(text_after(line + 1, *name), " "))
            strbuf_printf(&feed->awaited, "</%s", *name);
    }
}

/* As where a document was appended to one that was cut short. */
static bool starts_document(const char *line)
{
    return text_after(line, "<?xml") || (*line == '<' && strstr(line, " xmlns"));
}

static int append_line(struct xml_feed *feed, const char *line, struct error *err)
{
    if (feed->awaited.len > 0 && !starts_document(line))
        line = strstr(line, feed->awaited.data);
    if (!line)
        return 0;
    strbuf_truncate(&feed->awaited, 0);
    note_unread(feed, line);
    return append_as_utf8(feed, line, err);
}

/* A line that is not read still gets its end, so that the parser counts lines as the file does. */
static int next_line(struct xml_feed *feed, struct error *err)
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
    if (append_line(feed, text, err) < 0)
        return -1;
    strbuf_putc(&feed->lines, '\n');
    return 0;
}

/* Take from lines all that comes before the awaited end tag, and append just its line ends. */
static void pass_over(struct xml_feed *feed, struct input_lines *lines)
{
    const char *end = lines->text + lines->len;
    const char *tag = memmem(lines->text, lines->len, feed->awaited.data, feed->awaited.len);
    size_t count = (size_t)lines->count;

    lines->text = tag ? tag : end;
    lines->len = (size_t)(end - lines->text);
    for (size_t i = 0; i < lines->len; i++)
        count -= lines->text[i] == '\n';
    memset(strbuf_reserve(&feed->lines, count), '\n', count);
    strbuf_truncate(&feed->lines, feed->lines.len + count);
    if (tag)
        strbuf_truncate(&feed->awaited, 0);
}

static void append_indented_lines(struct xml_feed *feed)
{
    struct input_lines lines = input_indented_lines(feed->in);

    if (feed->awaited.len > 0)
        pass_over(feed, &lines);
    strbuf_add(&feed->lines, lines.text, lines.len);
}

/* Replace the lines by some more. They are left empty only at the end. */
static int next_lines(struct xml_feed *feed, struct error *err)
{
    strbuf_truncate(&feed->lines, 0);
    feed->sent = 0;
    if (feed->has_started)
        append_indented_lines(feed);
    while (feed->lines.len == 0 && !feed->has_ended) {
        if (next_line(feed, err) < 0)
            return -1;
    }
    return 0;
}

int xml_feed_read(struct xml_feed *feed, char *buffer, int size, struct error *err)
{
    size_t filled = 0;

    while (filled < (size_t)size) {
        size_t len;

        if (feed->sent == feed->lines.len && next_lines(feed, err) < 0)
            return -1;
        len = MIN(feed->lines.len - feed->sent, (size_t)size - filled);
        if (len == 0)
            break;
        memcpy(buffer + filled, feed->lines.data + feed->sent, len);
        feed->sent += len;
        filled += len;
    }
    return (int)filled;
}

void xml_feed_release(struct xml_feed *feed)
{
    decoder_destroy(feed->windows_1252);
    strbuf_release(&feed->lines);
    strbuf_release(&feed->awaited);
}
