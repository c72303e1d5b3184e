/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/conf.h"

#include <stdlib.h>
#include <string.h>

#include "read/text/input_private.h"
#include "util/bounds.h"
#include "util/text.h"

/* Append line without its comment. Returns whether a backslash continues the line. */
static bool append_line(struct strbuf *out, const char *line)
{
    size_t start = out->len;

    for (; *line && *line != '#' && *line != '\n'; line++) {
        if (line[0] == '\\' && line[1] == '#') /* an escaped # starts no comment */
            line++;
        strbuf_putc(out, *line);
    }
    strbuf_truncate(out, start + text_trimmed_len(strbuf_str(out) + start, out->len - start));
    if (out->len == start || out->data[out->len - 1] != '\\')
        return false;
    strbuf_truncate(out, out->len - 1);
    return true;
}

/* Like input_line(), but passes over blank lines. */
static int next_filled_line(struct input *in, char **line, struct error *err)
{
    for (;;) {
        int rc = input_line(in, line, err);

        if (rc <= 0 || *text_skip_blanks(*line))
            return rc;
    }
}

int conf_join(struct strbuf *out, struct input *in, const char *line, struct error *err)
{
    strbuf_truncate(out, 0);
    strbuf_reserve(out, 0); /* so that out->data is never NULL */
    while (append_line(out, line)) {
        char *next;
        int rc = next_filled_line(in, &next, err);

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

bool conf_is_continued(const char *line)
{
    struct strbuf text = { 0 };
    bool is_continued = strchr(line, '\\') && append_line(&text, line);

    strbuf_release(&text);
    return is_continued;
}

void conf_join_lines(struct strbuf *out, const char *lines)
{
    strbuf_reserve(out, 0); /* so that out->data is never NULL */
    for (; *lines; lines += strspn(lines, "\n")) {
        append_line(out, lines);
        lines = strchrnul(lines, '\n');
    }
}

const char *conf_included_name(const char *entry)
{
    const char *rest = text_after_nocase(text_skip_blanks(entry), "Include");

    if (!rest || !text_is_blank(*rest))
        return NULL;
    return text_skip_blanks(rest);
}

/* conf_each() for a file that is open. */
static int read_entries(struct input *in, int depth, conf_entry_fn fn, void *arg, struct error *err)
{
    for (;;) {
        char *line;
        int rc = next_filled_line(in, &line, err);

        if (rc <= 0)
            return rc;
        if (*text_skip_blanks(line) != '#' && fn(arg, in, line, depth, err) < 0)
            return -1;
    }
}

int conf_each(const char *path, int depth, conf_entry_fn fn, void *arg, struct error *err)
{
    struct input *in = input_open(path, err);
    int rc;

    if (!in)
        return -1;
    rc = read_entries(in, depth, fn, arg, err);
    input_close(in);
    return rc;
}

/* The path of the file that an Include names, for the caller to free. The name may be in quotes,
 * and a relative name starts in the directory of the including file. */
static char *included_path(const char *including_path, const char *name)
{
    const char *slash = strrchr(including_path, '/');
    size_t name_len = strlen(name);
    struct strbuf path = { 0 };

    if (*name == '"') {
        name++;
        name_len = strcspn(name, "\"");
    }
    if (slash && *name != '/')
        strbuf_add(&path, including_path, (size_t)(slash + 1 - including_path));
    else if (name_len == 1 && *name == '-') /* a file here, and not standard input */
        strbuf_puts(&path, "./");
    strbuf_add(&path, name, name_len);
    return strbuf_detach(&path);
}

/* Files that each include the next several times would take for ever, even at a legal depth. */
static int check_include_limits(const struct input *in, int depth, struct error *err)
{
    if (depth >= MAX_INCLUDE_DEPTH)
        return error_set(err, "over the limit of %d levels of Include", MAX_INCLUDE_DEPTH);
    if (in->included.files >= MAX_INCLUDED_FILES)
        return error_set(err, "over the limit of %d included files", MAX_INCLUDED_FILES);
    if (in->included.bytes > MAX_INCLUDED_BYTES)
        return error_set(err, "the included files are over the limit of %d MiB in all",
                         MAX_INCLUDED_BYTES >> 20);
    return 0;
}

int conf_include(struct input *in, const char *name, int depth, conf_entry_fn fn, void *arg,
                 struct error *err)
{
    struct input *included;
    char *path;
    int rc;

    if (check_include_limits(in, depth, err) < 0)
        return input_fail(in, err);
    path = included_path(input_name(in), name);
    included = input_open(path, err);
    free(path);
    if (!included)
        return input_fail(in, err);
    in->included.files++;
    included->included = in->included;
    rc = read_entries(included, depth + 1, fn, arg, err);
    in->included = included->included;
    in->included.bytes += included->bytes_read;
    /* A fault in a line of the included file names that line. For a file that is unreadable as a
     * whole, name the line of the Include. */
    if (rc < 0 && input_is_unreadable(included))
        input_fail(in, err);
    input_close(included);
    return rc;
}
