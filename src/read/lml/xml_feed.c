/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/xml_feed.h"

#include <string.h>
#include <sys/param.h>

#include "util/text.h"

enum {
    MAX_LOOK_AHEAD_BYTES = 64 << 20
};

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
    if (append_as_utf8(feed, text, err) < 0)
        return -1;
    strbuf_putc(&feed->lines, '\n');
    return 0;
}

/* Append some more lines, unless the input has ended. */
static int append_lines(struct xml_feed *feed, struct error *err)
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

int xml_feed_read(struct xml_feed *feed, char *buffer, int size, struct error *err)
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

const char *xml_feed_look_ahead(struct xml_feed *feed, const char *unparsed, size_t len,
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

void xml_feed_release(struct xml_feed *feed)
{
    decoder_destroy(feed->windows_1252);
    strbuf_release(&feed->lines);
}
