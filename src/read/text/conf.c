/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/conf.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Files that each include the next several times would take for ever, even at a legal depth. */
enum {
    MAX_INCLUDED_FILES = 10000
};

/* Append line without its comment. Returns whether a backslash continues it. */
static bool append_line(struct strbuf *out, const char *line)
{
    size_t start = out->len;

    for (; *line && *line != '#'; line++) {
        if (line[0] == '\\' && line[1] == '#')
            line++;
        strbuf_putc(out, *line);
    }
    while (out->len > start && text_is_blank(out->data[out->len - 1]))
        strbuf_truncate(out, out->len - 1);
    if (out->len == start || out->data[out->len - 1] != '\\')
        return false;
    strbuf_truncate(out, out->len - 1);
    return true;
}

int conf_join(struct strbuf *out, struct input *in, const char *line, struct error *err)
{
    strbuf_truncate(out, 0);
    strbuf_reserve(out, 0);
    while (append_line(out, line)) {
        char *next;
        int rc;

        do
            rc = input_line(in, &next, err);
        while (rc > 0 && !*text_skip_blanks(next));
        if (rc <= 0)
            return rc;
        if (out->len > MAX_LINE_BYTES) {
            error_format(err, "the continued line is over the limit of %d MiB",
                         MAX_LINE_BYTES >> 20);
            return input_fail(in, err);
        }
        line = next;
    }
    return 0;
}

const char *conf_included_name(const char *entry)
{
    const char *name = text_after_nocase(text_skip_blanks(entry), "Include");

    return name && text_is_blank(*name) ? text_skip_blanks(name) : NULL;
}

int conf_each(const char *path, int depth, conf_entry_fn fn, void *arg, struct error *err)
{
    struct input *in = input_open(path, err);
    int rc = -1, files = 1;
    char *line;

    while (in && (rc = input_line(in, &line, err)) > 0) {
        const char *text = text_skip_blanks(line);

        rc = *text && *text != '#' ? fn(arg, in, line, depth, err) : 0;
        if (rc > 0 && (files += rc) > MAX_INCLUDED_FILES) {
            error_format(err, "over the limit of %d included files", MAX_INCLUDED_FILES);
            rc = input_fail(in, err);
        }
        if (rc < 0)
            break;
    }
    input_close(in);
    return rc < 0 ? -1 : files;
}

int conf_include(const struct input *in, const char *name, int depth, conf_entry_fn fn, void *arg,
                 struct error *err)
{
    const char *from = input_name(in), *slash = strrchr(from, '/');
    bool quoted = *name == '"';
    char *path;
    int rc;

    if (depth >= MAX_INCLUDE_DEPTH) {
        error_format(err, "over the limit of %d levels of Include", MAX_INCLUDE_DEPTH);
        return input_fail(in, err);
    }
    name += quoted;
    path = xasprintf("%.*s%.*s", slash && *name != '/' ? (int)(slash + 1 - from) : 0, from,
                     (int)strcspn(name, quoted ? "\"" : ""), name);
    if (text_equal(path, "-")) { /* a file here, and not standard input */
        free(path);
        path = xstrdup("./-");
    }
    rc = conf_each(path, depth + 1, fn, arg, err);
    /* A fault inside the file has its own place; one in opening it has this. */
    if (rc < 0 && text_after(err->text, path) && text_after(err->text + strlen(path), ": "))
        input_fail(in, err);
    free(path);
    return rc;
}
