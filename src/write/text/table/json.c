/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table/json.h"

#include <stdlib.h>

#include "util/hostlist.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

enum {
    INDENT = 2
};

static void *allocate(size_t size)
{
    return xcheck(malloc(size));
}

void jsonout_exit_if_out_of_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

static void start_line(const struct jsonout *out, int depth)
{
    putc('\n', out->stream);
    for (int i = 0; i < depth * INDENT; i++)
        putc_unlocked(' ', out->stream);
}

/* Write what stands before a value or an opening bracket: a comma, white space and the key. */
static void start_item(const struct jsonout *out, const char *key, bool is_value)
{
    bool is_indented = out->layout == JSONOUT_INDENTED;
    bool value_has_own_line = is_value && !is_indented;

    if (out->last != JSONOUT_OPENING)
        putc(',', out->stream);
    if (is_indented)
        start_line(out, out->depth);
    else if (key && out->last != JSONOUT_OPENING)
        putc(out->last == JSONOUT_VALUE ? '\n' : ' ', out->stream);
    if (key)
        fprintf(out->stream, "\"%s\":%s", key, value_has_own_line ? "" : " ");
    if (value_has_own_line)
        start_line(out, 1);
}

/* jansson indents a value as if it were a whole document, so move each line to the right. Every
 * line break here is jansson's own, since one within a string is escaped. */
static int write_indented(const char *bytes, size_t len, void *document)
{
    const struct jsonout *out = document;

    for (size_t i = 0; i < len; i++) {
        if (bytes[i] == '\n')
            start_line(out, out->depth);
        else
            putc_unlocked(bytes[i], out->stream);
    }
    return 0;
}

void jsonout_put(struct jsonout *out, const char *key, json_t *value)
{
    size_t indent = out->layout == JSONOUT_INDENTED ? JSON_INDENT(INDENT) : 0;

    start_item(out, key, true);
    json_dump_callback(xcheck(value), write_indented, out,
                       indent | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
    json_decref(value);
    out->last = JSONOUT_VALUE;
}

static void open_bracket(struct jsonout *out, char bracket)
{
    putc(bracket, out->stream);
    out->depth++;
    out->last = JSONOUT_OPENING;
}

static void close_bracket(struct jsonout *out, char bracket)
{
    out->depth--;
    if (out->layout == JSONOUT_INDENTED && out->last != JSONOUT_OPENING)
        start_line(out, out->depth);
    else if (out->last == JSONOUT_VALUE)
        start_line(out, 0);
    putc(bracket, out->stream);
    out->last = JSONOUT_CLOSING;
}

struct jsonout jsonout_begin(FILE *stream, enum jsonout_layout layout)
{
    struct jsonout out = { .stream = stream, .layout = layout };

    open_bracket(&out, '{');
    return out;
}

void jsonout_end(struct jsonout *out)
{
    close_bracket(out, '}');
    putc('\n', out->stream);
}

void jsonout_open_array(struct jsonout *out, const char *key)
{
    start_item(out, key, false);
    open_bracket(out, '[');
}

void jsonout_close_array(struct jsonout *out)
{
    close_bracket(out, ']');
}

void jsonout_open_object(struct jsonout *out, const char *key, json_t *first_members)
{
    const char *name;
    json_t *value;

    start_item(out, key, false);
    open_bracket(out, '{');
    json_object_foreach (first_members, name, value)
        jsonout_put(out, name, json_incref(value));
    json_decref(first_members);
}

void jsonout_close_object(struct jsonout *out)
{
    close_bracket(out, '}');
}

json_t *jsonout_text(const char *text)
{
    return text ? json_string(text) : json_null();
}

json_t *jsonout_number(int64_t number)
{
    return number == NONE ? json_null() : json_integer(number);
}

static json_t *take_string(struct strbuf *text)
{
    json_t *string = json_string(strbuf_str(text));

    strbuf_release(text);
    return string;
}

json_t *jsonout_hostlist(const struct names *names)
{
    struct strbuf text = { 0 };

    hostlist_format(&text, names);
    return take_string(&text);
}

json_t *jsonout_nodelist(const struct snapshot *snap, const struct ints *nodes)
{
    struct strbuf text = { 0 };

    snapshot_format(snap, KIND_NODE, nodes, &text);
    return take_string(&text);
}

json_t *jsonout_names(const struct names *names)
{
    json_t *array = json_array();

    for (int i = 0; i < names->n; i++)
        json_array_append_new(array, json_string(names->v[i]));
    return array;
}

json_t *jsonout_jobs(const struct snapshot *snap, const struct ints *jobs)
{
    json_t *array = json_array();

    for (int i = 0; i < jobs->n; i++)
        json_array_append_new(array, json_string(snap->jobs.v[jobs->v[i]].label));
    return array;
}

json_t *jsonout_moment(struct moment moment)
{
    struct strbuf text = { 0 };

    if (!moment_is_known(moment))
        return json_null();
    timestamp_format(&text, moment.local);
    return take_string(&text);
}
