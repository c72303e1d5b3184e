/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/diff.h"

#include <stdlib.h>

#include "util/hostlist.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"
#include "write/text/table/json.h"

struct diff_report {
    struct strbuf text;  /* the report so far */
    struct jsonout json; /* json.stream appends to text; NULL unless the report is JSON */
};

static ssize_t add_to_text(void *text, const char *bytes, size_t len)
{
    strbuf_add(text, bytes, len);
    return (ssize_t)len;
}

struct diff_report *diff_report_create(bool as_json)
{
    struct diff_report *report = xcalloc(1, sizeof *report);

    if (as_json) {
        cookie_io_functions_t functions = { .write = add_to_text };
        FILE *stream = xcheck(fopencookie(&report->text, "w", functions));

        report->json = jsonout_begin(stream, JSONOUT_INDENTED);
        jsonout_open_array(&report->json, "changes");
    }
    return report;
}

void diff_report_destroy(struct diff_report *report)
{
    if (report->json.stream)
        fclose(report->json.stream);
    strbuf_release(&report->text);
    free(report);
}

static void add_subject(struct strbuf *out, const struct change *change)
{
    struct strbuf names = { 0 };

    strbuf_puts(out, change_noun(change));
    hostlist_format(&names, &change->names);
    if (names.len)
        strbuf_printf(out, " %s", names.data);
    strbuf_release(&names);
}

static void add_line(struct strbuf *out, const struct change *change)
{
    const char *before = text_or(change->before, "-");
    const char *after = text_or(change->after, "-");
    const char *verb = change_verb_name(change->verb);

    add_subject(out, change);
    if (change->verb == CHANGE_CHANGED)
        strbuf_printf(out, " %s: %s -> %s", change->key, before, after);
    else if (change->verb == CHANGE_MOVED || change->verb == CHANGE_SLOWER ||
             change->verb == CHANGE_FASTER)
        strbuf_printf(out, " %s: %s -> %s", verb, before, after);
    else if (change->after)
        strbuf_printf(out, " %s: %s", verb, after);
    else
        strbuf_printf(out, " %s", verb);
    if (change->note)
        strbuf_printf(out, " (%s)", change->note);
    strbuf_putc(out, '\n');
}

/* A file that has no time goes by its name. */
static void add_stamp(struct strbuf *out, const char *file, struct moment time)
{
    if (moment_is_known(time))
        timestamp_format(out, time.local);
    else
        strbuf_puts(out, file);
    strbuf_putc(out, ' ');
}

static json_t *change_json(const struct change *change, const char *file, struct moment time)
{
    json_t *object = json_object();

    json_object_set_new(object, "kind", json_string(change_noun(change)));
    json_object_set_new(object, "names", jsonout_names(&change->names));
    json_object_set_new(object, "change", json_string(change_verb_name(change->verb)));
    json_object_set_new(object, "key", jsonout_text(change->key));
    json_object_set_new(object, "old", jsonout_text(change->before));
    json_object_set_new(object, "new", jsonout_text(change->after));
    if (change->note)
        json_object_set_new(object, "reason", json_string(change->note));
    if (file) {
        json_object_set_new(object, "time", jsonout_moment(time));
        json_object_set_new(object, "file", json_string(file));
    }
    return object;
}

void diff_report_add(struct diff_report *report, const struct changes *changes, const char *file,
                     struct moment time)
{
    struct strbuf clean_file = { 0 };

    if (file) {
        text_clean(&clean_file, file);
        file = strbuf_str(&clean_file);
    }
    for (int i = 0; i < changes->list.n; i++) {
        if (report->json.stream) {
            jsonout_put(&report->json, NULL, change_json(&changes->list.v[i], file, time));
            continue;
        }
        if (file)
            add_stamp(&report->text, file, time);
        add_line(&report->text, &changes->list.v[i]);
    }
    strbuf_release(&clean_file);
}

void diff_report_write(FILE *stream, struct diff_report *report)
{
    if (report->json.stream) {
        jsonout_close_array(&report->json);
        jsonout_end(&report->json);
        fflush(report->json.stream);
    }
    fputs(strbuf_str(&report->text), stream);
}
