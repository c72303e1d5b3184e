/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/diff.h"

#include "util/hostlist.h"
#include "util/text.h"
#include "write/text/json.h"

static void write_subject(FILE *stream, const struct change *change)
{
    struct strbuf names = { 0 };

    fputs(change_noun(change), stream);
    hostlist_format(&names, &change->names);
    if (names.len)
        fprintf(stream, " %s", names.data);
    strbuf_release(&names);
}

static void write_line(FILE *stream, const struct change *change)
{
    const char *before = text_or(change->before, "-");
    const char *after = text_or(change->after, "-");
    const char *verb = change_verb_name(change->verb);

    write_subject(stream, change);
    if (change->verb == CHANGE_CHANGED)
        fprintf(stream, " %s: %s -> %s", change->key, before, after);
    else if (change->verb == CHANGE_MOVED || change->verb == CHANGE_SLOWER ||
             change->verb == CHANGE_FASTER)
        fprintf(stream, " %s: %s -> %s", verb, before, after);
    else if (change->after)
        fprintf(stream, " %s: %s", verb, after);
    else
        fprintf(stream, " %s", verb);
    if (change->note)
        fprintf(stream, " (%s)", change->note);
    putc('\n', stream);
}

void changes_write_text(FILE *stream, const struct changes *changes)
{
    for (int i = 0; i < changes->list.n; i++)
        write_line(stream, &changes->list.v[i]);
}

static json_t *change_json(const struct change *change)
{
    json_t *object = json_object();

    json_object_set_new(object, "kind", json_string(change_noun(change)));
    json_object_set_new(object, "names", jsonout_names(&change->names));
    json_object_set_new(object, "change", json_string(change_verb_name(change->verb)));
    json_object_set_new(object, "key", json_pack("s?", change->key));
    json_object_set_new(object, "old", json_pack("s?", change->before));
    json_object_set_new(object, "new", json_pack("s?", change->after));
    if (change->note)
        json_object_set_new(object, "reason", json_string(change->note));
    return object;
}

void changes_write_json(FILE *stream, const struct changes *changes)
{
    json_t *list = json_array();

    for (int i = 0; i < changes->list.n; i++)
        json_array_append_new(list, change_json(&changes->list.v[i]));
    jsonout_document(stream, json_pack("{so}", "changes", list));
}
