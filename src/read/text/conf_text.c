/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/conf_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"

/* A line is its content, a backslash if it is continued, and the rest. */
struct line {
    struct strbuf content;
    bool is_continued;
    const char *rest; /* blanks, any comment, and the line's end */
    size_t rest_len;
    bool has_comment;
    bool is_edited, is_commented_out;
};

struct conf_text {
    bool has_byte_order_mark;
    struct VEC_OF(struct line) lines;
    const char *line_end; /* that of the first line */
};

/* A pipe or a device could not be replaced, and opening it may block. */
static int check_regular(const char *path, struct error *err)
{
    struct stat status;

    if (stat(path, &status) < 0)
        return error_set(err, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(err, "%s: not a regular file", path);
    if (status.st_size > MAX_LINE_BYTES)
        return error_set(err, "%s: over the limit of %d MiB", path, MAX_LINE_BYTES >> 20);
    return 0;
}

int conf_text_read_file(struct strbuf *bytes, const char *path, struct error *err)
{
    char block[BUFSIZ];
    FILE *file;
    int rc = 0;

    if (check_regular(path, err) < 0)
        return -1;
    file = fopen(path, "re");
    if (!file)
        return error_set(err, "%s: %s", path, strerror(errno));
    while (!feof(file) && !ferror(file))
        strbuf_add(bytes, block, fread(block, 1, sizeof block, file));
    if (ferror(file))
        rc = error_set(err, "%s: %s", path, strerror(errno));
    else if (strlen(strbuf_str(bytes)) != bytes->len)
        rc = error_set(err, "%s: not plain text, as Slurm needs it; is it compressed, or UTF-16?",
                       path);
    fclose(file);
    return rc;
}

/* The length of a line up to its comment or its end. */
static size_t len_before_comment(const char *line)
{
    size_t len = strcspn(line, "#\r\n");

    while (line[len] == '#' && len > 0 && line[len - 1] == '\\')
        len += 1 + strcspn(line + len + 1, "#\r\n");
    return len;
}

/* The line end that text starts with; "" if there is none. */
static const char *line_end_at(const char *text)
{
    if (text_after(text, "\r\n"))
        return "\r\n";
    if (*text == '\r')
        return "\r";
    return *text == '\n' ? "\n" : "";
}

/* Returns where the next line starts. */
static const char *add_line(struct conf_text *text, const char *start)
{
    const char *end = start + strcspn(start, "\r\n");
    const char *next = end + strlen(line_end_at(end));
    size_t len = len_before_comment(start);
    struct line line = { .has_comment = start[len] == '#' };

    len = text_trimmed_len(start, len);
    line.rest = start + len;
    line.rest_len = (size_t)(next - line.rest);
    line.is_continued = len > 0 && start[len - 1] == '\\';
    strbuf_add(&line.content, start, line.is_continued ? len - 1 : len);
    vec_push(&text->lines, line);
    return next;
}

struct conf_text *conf_text_create(const char *bytes)
{
    struct conf_text *text = xcalloc(1, sizeof *text);
    const char *after_mark = text_after(bytes, TEXT_BYTE_ORDER_MARK);
    const char *first_end = line_end_at(bytes + strcspn(bytes, "\r\n"));

    text->has_byte_order_mark = after_mark != NULL;
    text->line_end = *first_end ? first_end : "\n";
    for (const char *at = text_or(after_mark, bytes); *at;)
        at = add_line(text, at);
    return text;
}

void conf_text_destroy(struct conf_text *text)
{
    if (!text)
        return;
    for (int i = 0; i < text->lines.n; i++)
        strbuf_release(&text->lines.v[i].content);
    free(text->lines.v);
    free(text);
}

static bool has_content(const struct line *line)
{
    return *text_skip_blanks(strbuf_str(&line->content)) != '\0';
}

static bool is_blank(const struct line *line)
{
    return !has_content(line) && !line->is_continued && !line->has_comment && !line->is_edited;
}

int conf_text_find_entry(const struct conf_text *text, int line)
{
    for (; line < text->lines.n; line++) {
        if (has_content(&text->lines.v[line]))
            return line;
    }
    return -1;
}

/* The line after an entry's last line. A continuation passes over blank lines. */
static int end_of_entry(const struct conf_text *text, int entry)
{
    int last = entry;

    while (last < text->lines.n - 1 &&
           (text->lines.v[last].is_continued || is_blank(&text->lines.v[last])))
        last++;
    return last + 1;
}

int conf_text_join(const struct conf_text *text, int entry, struct strbuf *out)
{
    int end = end_of_entry(text, entry);

    strbuf_truncate(out, 0);
    for (int i = entry; i < end; i++)
        strbuf_puts(out, strbuf_str(&text->lines.v[i].content));
    return end;
}

static void replace_in_line(struct line *line, size_t start, size_t len, const char *replacement)
{
    const char *old = strbuf_str(&line->content);
    struct strbuf content = { 0 };

    strbuf_add(&content, old, start);
    strbuf_puts(&content, replacement);
    strbuf_puts(&content, old + start + len);
    strbuf_release(&line->content);
    line->content = content;
    line->is_edited = true;
}

void conf_text_replace(struct conf_text *text, int entry, size_t start, size_t len,
                       const char *replacement)
{
    struct line *line = &text->lines.v[entry];

    /* Where two lines meet, an insertion goes to the end of the first line. */
    while (start > line->content.len || (start == line->content.len && len > 0)) {
        start -= line->content.len;
        line++;
    }
    for (; len > 0 || *replacement; line++) {
        size_t len_here = MIN(len, line->content.len - start);

        if (len_here > 0 || *replacement)
            replace_in_line(line, start, len_here, replacement);
        len -= len_here;
        start = 0;
        replacement = "";
    }
}

void conf_text_comment_out(struct conf_text *text, int entry)
{
    int end = end_of_entry(text, entry);

    for (int i = entry; i < end; i++) {
        struct line *line = &text->lines.v[i];

        line->is_commented_out = has_content(line) || line->is_continued;
    }
}

static bool is_emptied(const struct line *line)
{
    return line->is_edited && !has_content(line);
}

/* A backslash must go if it would now join its entry to the next entry. That happens where an
 * entry's last line has lost its content, and at the end of a file that gets new lines. */
static void drop_dangling_backslashes(struct conf_text *text, bool gets_new_lines)
{
    bool entry_ends = gets_new_lines;

    for (int i = text->lines.n - 1; i >= 0; i--) {
        struct line *line = &text->lines.v[i];

        if (is_blank(line))
            continue;
        if (entry_ends)
            line->is_continued = false;
        /* A line that was only a backslash is blank now. */
        entry_ends = !line->is_continued && (is_emptied(line) || is_blank(line));
    }
}

static void format_line(const struct line *line, struct strbuf *out)
{
    if (is_emptied(line) && !line->has_comment)
        return;
    if (line->is_commented_out)
        strbuf_puts(out, "# ");
    strbuf_puts(out, strbuf_str(&line->content));
    if (line->is_continued)
        strbuf_putc(out, '\\');
    strbuf_add(out, line->rest, line->rest_len);
}

static void format_new_lines(const struct conf_text *text, const char *new_lines,
                             struct strbuf *out)
{
    if (*new_lines && out->len > 0 && !strchr("\r\n", out->data[out->len - 1]))
        strbuf_puts(out, text->line_end);
    for (const char *c = new_lines; *c; c++) {
        if (*c == '\n')
            strbuf_puts(out, text->line_end);
        else
            strbuf_putc(out, *c);
    }
}

void conf_text_format(struct conf_text *text, const char *new_lines, struct strbuf *out)
{
    drop_dangling_backslashes(text, *new_lines != '\0');
    if (text->has_byte_order_mark)
        strbuf_puts(out, TEXT_BYTE_ORDER_MARK);
    for (int i = 0; i < text->lines.n; i++)
        format_line(&text->lines.v[i], out);
    format_new_lines(text, new_lines, out);
}
