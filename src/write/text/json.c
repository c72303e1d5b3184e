/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/json.h"

#include "util/hostlist.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

void jsonout_document(FILE *stream, json_t *value)
{
    json_dumpf(xcheck(value), stream, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    putc('\n', stream);
    json_decref(value);
}

void jsonout_element(FILE *stream, json_t *value, int64_t *count)
{
    if (*count > 0)
        putc(',', stream);
    fputs("\n  ", stream);
    json_dumpf(xcheck(value), stream, JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
    json_decref(value);
    (*count)++;
}

json_t *jsonout_text(const char *text)
{
    return text ? json_string(text) : json_null();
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
