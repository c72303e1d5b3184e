/* SPDX-License-Identifier: GPL-2.0-or-later */
/* This only finds where a value ends, and copies what is needed of it. jansson judges the copy. */
#include "read/json/stream.h"

#include <string.h>

#include "read/text/pasted.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define BLANKS " \t\r\n"
#define SIZED(text) (text), sizeof(text) - 1

enum {
    LOOK_AHEAD = 64 /* more than a character or a colour code has */
};

struct stream {
    struct input *in;
    void *context;
    struct error *err;
    bool has_place; /* err has its file and line */
};

/* The copy of one value, as far as it has come. */
struct value {
    const struct streamed_array *arrays;
    bool (*wants)(void *context, const char *key);
    void *context;
    struct strbuf text;
    int depth;
    int64_t value_count; /* of those inside it, roughly */
    bool is_in_string;
    bool is_whole;
    size_t member_start; /* in text, of the outermost object's present member */
    bool member_is_unwanted;
    const struct streamed_array *opened; /* its "[" was the last to be copied */
};

/* Whether the copy ends in "key": */
static bool ends_in_key(const struct strbuf *text, const char *key)
{
    size_t len = strlen(key) + strlen("\"\":");
    const char *end;

    if (text->len < len)
        return false;
    end = text_after(text_after(text->data + text->len - len, "\""), key);
    return text_equal(end, "\":");
}

static const struct streamed_array *array_that_opens(const struct value *value)
{
    for (const struct streamed_array *array = value->arrays; array && array->key; array++) {
        if (array->depth == value->depth && ends_in_key(&value->text, array->key))
            return array;
    }
    return NULL;
}

/* The copy ends in the member's key, with its quotes. */
static void judge_member(struct value *value)
{
    char *text = value->text.data;
    size_t last = value->text.len - 1;

    if (!value->wants || last <= value->member_start || text[last] != '"')
        return;
    text[last] = '\0';
    value->member_is_unwanted = !value->wants(value->context, text + value->member_start + 1);
    text[last] = '"';
}

/* Where the last member starts, if it only restates a default; else 0. Most of a listing is such
 * members, and jansson would spend half its time on them. */
static size_t start_of_default_member(const struct strbuf *text)
{
    static const struct {
        const char *text;
        size_t len;
    } defaults[] = { { SIZED("\"set\":true") },
                     { SIZED("\"infinite\":false") },
                     { SIZED("\"status\":[\"UNALLOCATED\"]") } };

    for (int i = 0; i < ARRAY_LEN(defaults) && text->len > defaults[i].len; i++) {
        size_t start = text->len - defaults[i].len;
        char before = text->data[start - 1];

        if ((before == '{' || before == ',') &&
            memcmp(text->data + start, defaults[i].text, defaults[i].len) == 0)
            return start;
    }
    return 0;
}

/* Take out the member at start, which mark ends, and one of the commas beside it. */
static void drop_last_member(struct strbuf *text, size_t start, char mark)
{
    strbuf_truncate(text, start);
    if (mark == ',')
        return;
    if (text->data[start - 1] == ',')
        strbuf_truncate(text, start - 1);
    strbuf_putc(text, mark);
}

/* Copy a "," or a closing bracket. The member before it goes, if it is not needed. */
static void end_member(struct value *value, char mark)
{
    struct strbuf *text = &value->text;
    bool is_outermost = value->depth == 1;
    bool is_unwanted = is_outermost && value->member_is_unwanted;
    size_t cut = is_unwanted ? value->member_start : start_of_default_member(text);

    if (cut > 0)
        drop_last_member(text, cut, mark);
    else
        strbuf_putc(text, mark);
    if (is_outermost) {
        value->member_start = text->len;
        value->member_is_unwanted = false;
    }
}

static bool is_plain_in_string(char c)
{
    return (signed char)c >= ' ' && c != '"' && c != '\\';
}

/* The functions below copy something, and return what follows it. */

static const char *copy_character(struct value *value, const char *at)
{
    uint32_t code;
    int len = *at ? text_decode(at, &code) : 0;

    if (len == 0) {
        strbuf_puts(&value->text, TEXT_REPLACEMENT);
        return at + 1;
    }
    strbuf_add(&value->text, at, (size_t)len);
    return at + len;
}

static const char *copy_in_string(struct value *value, const char *at)
{
    const char *end = at;

    while (is_plain_in_string(*end))
        end++;
    if (*end == '"') {
        value->is_in_string = false;
        end++;
    } else if (end == at && *at == '\\') {
        end += at[1] ? 2 : 1;
    } else if (end == at) {
        return copy_character(value, at);
    }
    strbuf_add(&value->text, at, (size_t)(end - at));
    return end;
}

static const char *copy_outside_string(struct value *value, const char *at)
{
    const char *after_filler;

    switch (*at) {
    case ' ':
    case '\t':
    case '\r':
    case '\n':
        return at + strspn(at, BLANKS);
    case '"':
        value->is_in_string = true;
        break;
    case '[':
        value->opened = array_that_opens(value);
        value->depth++;
        value->value_count++;
        break;
    case '{':
        value->depth++;
        value->value_count++;
        break;
    case ']':
    case '}':
        end_member(value, *at);
        value->depth--;
        value->is_whole = value->depth == 0;
        return at + 1;
    case ':':
        if (value->depth == 1)
            judge_member(value);
        break;
    case ',':
        end_member(value, *at);
        value->value_count++;
        return at + 1;
    default:
        after_filler = is_plain_in_string(*at) ? NULL : pasted_skip(at);
        if (after_filler)
            return after_filler;
    }
    strbuf_putc(&value->text, *at);
    return at + 1;
}

/* Put the file and line before the error, unless a deeper call has. */
static int fail_at(struct stream *stream, int line)
{
    if (!stream->has_place && !input_is_unreadable(stream->in))
        error_prepend(stream->err, "%s:%d", input_name(stream->in), line);
    stream->has_place = true;
    return -1;
}

static int current_line(const struct stream *stream)
{
    return input_line_number(stream->in) + 1;
}

/* Like input_peek(), but the end of the input is a failure. */
static const char *peek(struct stream *stream, size_t *len)
{
    const char *text = input_peek(stream->in, LOOK_AHEAD, len, stream->err);

    if (!text || *len > 0)
        return text;
    error_format(stream->err, "the JSON is truncated");
    return NULL;
}

/* Copy what the input has at hand, up to the value's end or an array to stream. */
static int copy_some(struct stream *stream, struct value *value)
{
    size_t len;
    const char *start = peek(stream, &len);
    const char *at = start;
    size_t safe_len;

    if (!start)
        return -1;
    /* Unless the input ends there, its last bytes may be only part of a character or a code. */
    safe_len = len < LOOK_AHEAD ? len : len - LOOK_AHEAD + 1;
    while (at < start + safe_len && !value->is_whole && !value->opened)
        at = value->is_in_string ? copy_in_string(value, at) : copy_outside_string(value, at);
    input_skip(stream->in, (size_t)(at - start));
    if (value->text.len > MAX_JSON_BYTES || value->value_count > MAX_JSON_VALUES)
        return error_set(stream->err, "a JSON record is over the limit of %d MiB or %d values",
                         MAX_JSON_BYTES >> 20, MAX_JSON_VALUES);
    return 0;
}

/* Step over blanks. Returns the character behind them, or -1. */
static int next_mark(struct stream *stream)
{
    for (;;) {
        size_t len;
        const char *text = peek(stream, &len);
        const char *after;

        if (!text)
            return -1;
        after = text_or(pasted_skip(text), text + strspn(text, BLANKS));
        if (after == text)
            return (unsigned char)*text;
        input_skip(stream->in, (size_t)(after - text));
    }
}

/* Read one element of array. */
static json_t *read_object(struct stream *stream, const struct streamed_array *array);

static int take_element(struct stream *stream, const struct streamed_array *array)
{
    int mark = next_mark(stream);
    int line = current_line(stream);
    json_t *element;
    int rc;

    if (mark < 0)
        return -1;
    if (mark != '{')
        return error_set(stream->err, "\"%s\" in the JSON is not a list of records", array->key);
    element = read_object(stream, array);
    if (!element)
        return -1;
    rc = array->take(stream->context, array->tag, element, stream->err);
    json_decref(element);
    return rc < 0 ? fail_at(stream, line) : 0;
}

/* From behind the "[" up to the "]". */
static int take_elements(struct stream *stream, const struct streamed_array *array)
{
    int mark = next_mark(stream);

    for (bool is_first = true; mark != ']'; is_first = false) {
        if (mark < 0)
            return -1;
        if (!is_first && mark != ',')
            return error_set(stream->err, "not valid JSON: ',' or ']' expected behind a record");
        if (!is_first)
            input_skip(stream->in, 1);
        if (take_element(stream, array) < 0)
            return -1;
        mark = next_mark(stream);
    }
    return 0;
}

static int copy_value(struct stream *stream, struct value *value)
{
    while (!value->is_whole) {
        if (copy_some(stream, value) < 0)
            return -1;
        if (value->opened && take_elements(stream, value->opened) < 0)
            return -1;
        value->opened = NULL;
    }
    return 0;
}

static json_t *read_object(struct stream *stream, const struct streamed_array *array)
{
    struct value value = { .arrays = array->inner,
                           .wants = array->wants,
                           .context = stream->context,
                           .member_start = strlen("{") };
    int first_line = current_line(stream);
    json_t *object = NULL;
    json_error_t fault;

    if (copy_value(stream, &value) < 0) {
        fail_at(stream, current_line(stream));
    } else {
        object = json_loadb(value.text.data, value.text.len, 0, &fault);
        if (!object) {
            error_format(stream->err, "not valid JSON: %s", fault.text);
            fail_at(stream, first_line);
        }
    }
    strbuf_release(&value.text);
    return object;
}

json_t *stream_read_object(struct input *in, const struct streamed_array *arrays, void *context,
                           struct error *err)
{
    struct stream stream = { .in = in, .context = context, .err = err };

    return read_object(&stream, &(struct streamed_array){ .inner = arrays });
}
