/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/diff.h"

#include "util/hostlist.h"
#include "util/text.h"
#include "write/text/json.h"

static void write_names(FILE *stream, const struct names *names)
{
    struct strbuf list = { 0 };

    hostlist_format(&list, names);
    if (list.len)
        fprintf(stream, " %s", list.data);
    strbuf_release(&list);
}

void changes_write_text(FILE *stream, const struct changes *changes)
{
    for (int i = 0; i < changes->list.n; i++) {
        const struct change *change = &changes->list.v[i];
        bool changed = text_equal(change->verb, "changed");

        fputs(record_types[change->kind].noun, stream);
        write_names(stream, &change->names);
        fprintf(stream, " %s", changed ? change->key : change->verb);
        if (changed || text_equal(change->verb, "moved"))
            fprintf(stream, ": %s -> %s", text_or(change->before, "-"),
                    text_or(change->after, "-"));
        else if (change->after)
            fprintf(stream, ": %s", change->after);
        if (change->note)
            fprintf(stream, " (%s)", change->note);
        putc('\n', stream);
    }
}

void changes_write_json(FILE *stream, const struct changes *changes)
{
    json_t *list = json_array();

    for (int i = 0; i < changes->list.n; i++) {
        const struct change *change = &changes->list.v[i];

        json_array_append_new(list, json_pack("{ss so ss ss? ss? ss? ss*}", "kind",
                                              record_types[change->kind].noun, "names",
                                              jsonout_names(&change->names), "change", change->verb,
                                              "key", change->key, "old", change->before, "new",
                                              change->after, "reason", change->note));
    }
    jsonout_document(stream, json_pack("{so}", "changes", list));
}
