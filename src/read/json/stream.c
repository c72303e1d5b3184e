/* SPDX-License-Identifier: GPL-2.0-or-later */
/* This reads the brackets, commas and colons on the way to a streamed array. jansson parses every
 * key and every other value. */
#include "read/json/stream.h"

#include <string.h>

#include "read/json/feed.h"
#include "util/xalloc.h"

struct stream {
    struct input *in;
    void *context;
    struct record_size *size; /* of the innermost element, or else of the document */
    int failed_line;          /* where an element starts that was not taken; else 0 */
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
    int next = json_feed_peek(stream->in, stream->err);

    if (next != mark)
        return next < 0 ? -1 : 0;
    input_skip(stream->in, 1);
    return 1;
}

/* Behind an opening bracket or an item: 1 if an item follows, 0 behind the closing one, or -1. */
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
    int mark = json_feed_peek(stream->in, stream->err);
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
    int mark = json_feed_peek(stream->in, stream->err);

    if (mark < 0)
        return NULL;
    while (member->key && strcmp(member->key, key) != 0)
        member++;
    if (mark == '[' && member->take)
        return take_elements(stream, member);
    if (mark == '{' && !member->take)
        return read_object(stream, member->inner);
    return json_feed_parse(stream->in, stream->size, stream->err);
}

static int read_member(struct stream *stream, const struct streamed_member *members, json_t *object)
{
    json_t *key = json_feed_parse(stream->in, stream->size, stream->err);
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

/* The input goes on with a "{". */
static json_t *read_object(struct stream *stream, const struct streamed_member *members)
{
    json_t *object;
    int rc;

    if (!members)
        return json_feed_parse(stream->in, stream->size, stream->err);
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
