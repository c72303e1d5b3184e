/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/json/feed.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "read/text/pasted.h"
#include "util/bounds.h"
#include "util/text.h"

#define BLANKS " \t\r\n"
#define CALLBACK_FAILED ((size_t)-1)

enum {
    LOOK_AHEAD = 64,              /* more than a character or a colour code has */
    FIRST_PIECE_BYTES = 16,       /* most keys and values are short */
    MAX_GIVEN_BYTES = INT_MAX / 2 /* jansson counts in an int */
};

/* jansson takes a value in pieces, and tells only afterwards how much of the last piece it used. */
struct feed {
    struct input *in; /* stands at the start of the last piece */
    const char *piece;
    size_t piece_len;           /* in the input */
    size_t given_before, given; /* the bytes that jansson had without that piece, and with it */
    bool is_in_string, is_escaped;
    struct record_size *size;

    bool failed; /* err is filled */
    struct error *err;
};

/* Like input_peek(), but the end of the input is a failure. */
static const char *peek(struct input *in, size_t *len, struct error *err)
{
    const char *text = input_peek(in, LOOK_AHEAD, len, err);

    if (!text || *len > 0)
        return text;
    error_format(err, "the JSON is truncated");
    return NULL;
}

/* Whether the byte is ASCII, and starts no colour code. */
static bool is_plain(char byte)
{
    return (unsigned char)byte < 0x80 && byte != '\033';
}

int json_feed_peek(struct input *in, struct error *err)
{
    for (;;) {
        size_t len;
        const char *text = peek(in, &len, err);
        const char *after;

        if (!text)
            return -1;
        after = is_plain(*text) ? text + strspn(text, BLANKS) : text_or(pasted_skip(text), text);
        if (after == text)
            return (unsigned char)*text;
        input_skip(in, (size_t)(after - text));
    }
}

/* Measure the first len bytes of the last piece, which jansson has used, and step over them. */
static void use_piece(struct feed *feed, size_t len)
{
    struct record_size *size = feed->size;

    for (size_t i = 0; i < len; i++) {
        char byte = feed->piece[i];

        if (byte == '"' && !feed->is_escaped)
            feed->is_in_string = !feed->is_in_string;
        feed->is_escaped = byte == '\\' && !feed->is_escaped;
        if (feed->is_in_string || (unsigned char)byte > ' ')
            size->bytes++;
        if (!feed->is_in_string && (byte == ',' || byte == '[' || byte == '{'))
            size->values++;
    }
    input_skip(feed->in, len);
}

static int check_size(const struct feed *feed)
{
    const struct record_size *size = feed->size;

    if (size->bytes > MAX_JSON_BYTES || size->values > MAX_JSON_VALUES ||
        feed->given > MAX_GIVEN_BYTES)
        return error_set(feed->err, "a JSON record is over the limit of %d MiB or %d values",
                         MAX_JSON_BYTES >> 20, MAX_JSON_VALUES);
    return 0;
}

/* The piece is plain text of at most room bytes, or else one character or colour code. Copy it, or
 * what stands for it, to buffer. Returns the length of the copy. */
static size_t copy_piece(struct feed *feed, char *buffer, size_t room)
{
    const char *piece = feed->piece;
    size_t len = 0;
    uint32_t code;

    while (len < room && is_plain(piece[len]))
        len++;
    if (len == 0 && !feed->is_in_string && pasted_skip(piece)) {
        feed->piece_len = (size_t)(pasted_skip(piece) - piece);
        *buffer = ' ';
        return 1;
    }
    if (len == 0)
        len = (size_t)text_decode(piece, &code);
    if (len == 0) {
        feed->piece_len = 1;
        return (size_t)(stpcpy(buffer, TEXT_REPLACEMENT) - buffer);
    }
    feed->piece_len = len;
    memcpy(buffer, piece, len);
    return len;
}

/* jansson has used all that it got, and asks for up to room more bytes. */
static size_t on_read(void *buffer, size_t room, void *arg)
{
    struct feed *feed = arg;
    size_t buffered, len;

    use_piece(feed, feed->piece_len);
    feed->piece = check_size(feed) < 0 ? NULL : peek(feed->in, &buffered, feed->err);
    if (!feed->piece) {
        feed->piece_len = 0;
        feed->failed = true;
        return CALLBACK_FAILED;
    }
    room = MIN(room, FIRST_PIECE_BYTES + feed->given);
    len = copy_piece(feed, buffer, MIN(room, buffered));
    feed->given_before = feed->given;
    feed->given += len;
    return len;
}

json_t *json_feed_parse(struct input *in, struct record_size *size, struct error *err)
{
    struct feed feed = { .in = in, .size = size, .err = err };
    json_error_t end;
    json_t *value =
        json_load_callback(on_read, &feed, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end);

    if (feed.failed) {
        json_decref(value);
        return NULL;
    }
    if ((size_t)end.position > feed.given_before)
        use_piece(&feed, MIN((size_t)end.position - feed.given_before, feed.piece_len));
    if (!value)
        error_format(err, "not valid JSON: %s", end.text);
    return value;
}
