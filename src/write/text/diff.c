/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/diff.h"

#include "util/hostlist.h"
#include "util/text.h"
#include "write/text/json.h"

static const char *const finding_names[] = { "miscabled", "missing", "extra" };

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

void findings_write_text(FILE *stream, const struct findings *findings)
{
    for (int i = 0; i < findings->list.n; i++) {
        const struct finding *finding = &findings->list.v[i];

        fputs(finding_names[finding->kind], stream);
        write_names(stream, &finding->hosts);
        if (finding->listed)
            fprintf(stream, ": listed under %s, ", finding->listed);
        else
            fputs(": not listed, ", stream);
        if (!finding->cabled)
            fputs("not found\n", stream);
        else if (finding->belongs && !text_equal(finding->belongs, finding->cabled))
            fprintf(stream, "cabled to %s (%s in the file)\n", finding->cabled, finding->belongs);
        else
            fprintf(stream, "cabled to %s\n", finding->cabled);
    }
}

void findings_write_json(FILE *stream, const struct findings *findings)
{
    json_t *list = json_array();

    for (int i = 0; i < findings->list.n; i++) {
        const struct finding *finding = &findings->list.v[i];

        json_array_append_new(
            list, json_pack("{ss so ss? ss? ss?}", "fault", finding_names[finding->kind], "nodes",
                            jsonout_hostlist(&finding->hosts), "listed", finding->listed, "cabled",
                            finding->cabled, "belongs", finding->belongs));
    }
    jsonout_document(stream, json_pack("{so}", "faults", list));
}
