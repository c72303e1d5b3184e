/* SPDX-License-Identifier: GPL-2.0-or-later */
/* This file reads the brackets, commas and colons on the way to a streamed array. jansson parses
 * every key and every other value. */
#include "read/json/stream.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "read/text/pasted.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define BLANKS " \t\r\n"
#define CALLBACK_FAILED ((size_t)-1)

enum {
    LOOK_AHEAD = 64,              /* more than a character or a colour code has */
    FIRST_CHUNK_BYTES = 16,       /* most keys and values are short */
    MAX_GIVEN_BYTES = INT_MAX / 2 /* jansson counts in an int */
};

/* How much of one record has been parsed, towards the limits. */
struct record_size {
    int64_t bytes; /* without the blanks between tokens */
    int64_t values;
};

/* --- Feeding jansson
 *
 * The text that jansson gets differs from the file in two ways only: a byte that is not UTF-8
 * becomes U+FFFD, and a colour code, no-break space or byte-order mark outside a string becomes a
 * blank. Failures here fill err without file and line. */

/* jansson takes a value in chunks, and tells only afterwards how much of the last chunk it used. */
struct feed {
    struct input *in; /* stands at the start of the last chunk */
    const char *chunk;
    size_t chunk_len;           /* in the input */
    size_t given_before, given; /* the bytes given to jansson before and with that chunk */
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

/* Step over blanks, and return the character behind them; -1 on failure. */
static int next_char(struct input *in, struct error *err)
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

/* Measure the first len bytes of the last chunk, which jansson has used, and step over them. */
static void use_chunk(struct feed *feed, size_t len)
{
    struct record_size *size = feed->size;

    for (size_t i = 0; i < len; i++) {
        char byte = feed->chunk[i];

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

/* A chunk is plain text of at most room bytes, or else one character or colour code. Copy the
 * chunk, or what stands for it, to buffer. Returns the length of the copy. */
static size_t copy_chunk(struct feed *feed, char *buffer, size_t room)
{
    const char *chunk = feed->chunk;
    size_t len = 0;
    uint32_t code;

    while (len < room && is_plain(chunk[len]))
        len++;
    if (len == 0 && !feed->is_in_string && pasted_skip(chunk)) {
        feed->chunk_len = (size_t)(pasted_skip(chunk) - chunk);
        *buffer = ' ';
        return 1;
    }
    if (len == 0)
        len = (size_t)text_decode(chunk, &code);
    if (len == 0) {
        feed->chunk_len = 1;
        return (size_t)(stpcpy(buffer, TEXT_REPLACEMENT) - buffer);
    }
    feed->chunk_len = len;
    memcpy(buffer, chunk, len);
    return len;
}

/* jansson has used all that it got, and asks for up to room more bytes. */
static size_t on_read(void *buffer, size_t room, void *arg)
{
    struct feed *feed = arg;
    size_t buffered, len;

    use_chunk(feed, feed->chunk_len);
    feed->chunk = check_size(feed) < 0 ? NULL : peek(feed->in, &buffered, feed->err);
    if (!feed->chunk) {
        feed->chunk_len = 0;
        feed->failed = true;
        return CALLBACK_FAILED;
    }
    room = MIN(room, FIRST_CHUNK_BYTES + feed->given);
    len = copy_chunk(feed, buffer, MIN(room, buffered));
    feed->given_before = feed->given;
    feed->given += len;
    return len;
}

/* Have jansson parse the next value, for the caller to json_decref(), and add the value's size to
 * size. Returns NULL on failure. */
static json_t *parse_value(struct input *in, struct record_size *size, struct error *err)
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
        use_chunk(&feed, MIN((size_t)end.position - feed.given_before, feed.chunk_len));
    if (!value)
        error_format(err, "not valid JSON: %s", end.text);
    return value;
}

/* --- The way to a streamed array */

struct stream {
    struct input *in;
    void *context;
    struct record_size *size; /* of the innermost element, or else of the document */
    int failed_line;          /* of the element that take() refused; else 0 */
    struct error *err;
};

static json_t *read_object(struct stream *stream, const struct streamed_member *members);

static int current_line(const struct stream *stream)
{
    return input_line_number(stream->in) + 1;
}

/* Step over the next character if it is mark. Returns 1 if so, 0 if not, or -1. */
static int skip_mark(struct stream *stream, char mark)
{
    int next = next_char(stream->in, stream->err);

    if (next != mark)
        return next < 0 ? -1 : 0;
    input_skip(stream->in, 1);
    return 1;
}

/* Call this behind an opening bracket or an item. Returns 1 if an item follows, 0 after stepping
 * over the closing bracket, or -1. */
static int next_item(struct stream *stream, char closing, bool is_first)
{
    int rc = skip_mark(stream, closing);

    if (rc != 0)
        return rc < 0 ? -1 : 0;
    if (is_first || skip_mark(stream, ',') > 0)
        return 1;
    return error_set(stream->err, "not valid JSON: ',' or '%c' expected", closing);
}

static int take_element(struct stream *stream, const struct streamed_member *array)
{
    struct record_size *outer_size = stream->size;
    struct record_size size = { 0 };
    int mark = next_char(stream->in, stream->err);
    int line = current_line(stream);
    json_t *element;
    int rc;

    if (mark < 0)
        return -1;
    if (mark != '{')
        return error_set(stream->err, "\"%s\" in the JSON is not a list of records", array->key);
    stream->size = &size;
    element = read_object(stream, array->inner);
    stream->size = outer_size;
    if (!element)
        return -1;
    rc = array->take(stream->context, array->tag, element, stream->err);
    json_decref(element);
    if (rc < 0)
        stream->failed_line = line;
    return rc;
}

/* Returns an empty array. */
static json_t *take_elements(struct stream *stream, const struct streamed_member *array)
{
    int rc;

    skip_mark(stream, '[');
    for (rc = next_item(stream, ']', true); rc > 0; rc = next_item(stream, ']', false)) {
        if (take_element(stream, array) < 0)
            return NULL;
    }
    return rc < 0 ? NULL : xcheck(json_array());
}

static json_t *read_value(struct stream *stream, const struct streamed_member *members,
                          const char *key)
{
    const struct streamed_member *member = members;
    int mark = next_char(stream->in, stream->err);

    if (mark < 0)
        return NULL;
    while (member->key && strcmp(member->key, key) != 0)
        member++;
    if (mark == '[' && member->take)
        return take_elements(stream, member);
    if (mark == '{' && !member->take)
        return read_object(stream, member->inner);
    return parse_value(stream->in, stream->size, stream->err);
}

static int read_member(struct stream *stream, const struct streamed_member *members, json_t *object)
{
    json_t *key = parse_value(stream->in, stream->size, stream->err);
    int has_colon = key ? skip_mark(stream, ':') : -1;
    json_t *value = NULL;

    if (has_colon > 0 && json_is_string(key))
        value = read_value(stream, members, json_string_value(key));
    else if (has_colon >= 0)
        error_format(stream->err, "not valid JSON: a key and ':' expected");
    if (value && json_object_set_new_nocheck(object, json_string_value(key), value) < 0)
        xcheck(NULL);
    json_decref(key);
    stream->size->values++;
    return value ? 0 : -1;
}

/* The next character of the input must be a "{". */
static json_t *read_object(struct stream *stream, const struct streamed_member *members)
{
    json_t *object;
    int rc;

    if (!members)
        return parse_value(stream->in, stream->size, stream->err);
    object = xcheck(json_object());
    skip_mark(stream, '{');
    for (rc = next_item(stream, '}', true); rc > 0; rc = next_item(stream, '}', false)) {
        if (read_member(stream, members, object) < 0)
            break;
    }
    if (rc == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *stream_read_object(struct input *in, const struct streamed_member *members, void *context,
                           struct error *err)
{
    struct record_size size = { 0 };
    struct stream stream = { .in = in, .context = context, .size = &size, .err = err };
    json_t *object = read_object(&stream, members);

    if (!object && !input_is_unreadable(in))
        error_prepend(err, "%s:%d", input_name(in),
                      stream.failed_line ? stream.failed_line : current_line(&stream));
    return object;
}
