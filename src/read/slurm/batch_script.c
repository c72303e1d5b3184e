/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A script is taken byte for byte, unlike our other inputs: what sbatch would refuse must not be
 * mended on the way. */
#include "read/slurm/batch_script.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/strbuf.h"
#include "util/text.h"
#include "util/xalloc.h"

#define SPACES " \t\v\f\r"

/* --- One line */

/* What follows "#SBATCH", or its older spelling; NULL for any other line. */
static const char *directive_of(const char *line)
{
    return text_or(text_after(line, "#SBATCH"), text_after(line, "#SLURM"));
}

static const char *other_prefix_of(const char *line)
{
    if (text_after(line, "#PBS"))
        return "#PBS";
    return text_after(line, "#BSUB") ? "#BSUB" : NULL;
}

static bool is_command(const char *line)
{
    line += strspn(line, SPACES);
    return *line && *line != '#';
}

/* What follows the word "hetjob", or its older spelling; NULL if text starts with neither. */
static const char *after_separator(const char *text)
{
    const char *start = text + strspn(text, SPACES);
    const char *rest =
        text_or(text_after_nocase(start, "hetjob"), text_after_nocase(start, "packjob"));

    return rest && (!*rest || strchr(SPACES, *rest)) ? rest : NULL;
}

/* Replace word by the next word at *text, and step over the word. A "#" outside quotes ends the
 * word and the line. Returns the quote that is left open, or 0. */
static char scan_word(const char **text, struct strbuf *word, bool *has_escaped_blank)
{
    const char *at = *text + strspn(*text, SPACES);
    char quote = 0;

    strbuf_truncate(word, 0);
    for (; *at && (quote || !strchr(SPACES "#", *at)); at++) {
        *has_escaped_blank |= !quote && text_after(at, "\\ ");
        if (*at == '\\' && at[1])
            strbuf_putc(word, *++at);
        else if (quote && *at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else if (*at != '\\')
            strbuf_putc(word, *at);
    }
    *text = at;
    return quote;
}

/* An empty word, such as "", ends the line as a comment does. */
static int add_words(struct batch_script *script, const char *text, int line, struct error *err)
{
    struct script_words *component = &script->components.v[script->components.n - 1];
    struct strbuf word = { 0 };
    int rc = 0;

    while (rc == 0) {
        bool has_escaped_blank = false;
        char open_quote = scan_word(&text, &word, &has_escaped_blank);

        if (has_escaped_blank)
            script->escaped_blank_line = line;
        if (open_quote) {
            rc = error_set(err, "sbatch refuses the line, as its %c is not closed", open_quote);
        } else if (word.len == 0) {
            break;
        } else if (word.data[0] == ':') {
            rc = error_set(err,
                           "sbatch refuses \":\" here; begin a component with \"#SBATCH hetjob\"");
        } else {
            vec_push(&component->words, strtab_intern(&script->texts, word.data));
            vec_push(&component->lines, line);
        }
    }
    strbuf_release(&word);
    return rc;
}

static int add_directive(struct batch_script *script, const char *text, int line, struct error *err)
{
    const char *rest = after_separator(text);

    if (rest && script->components.n == MAX_SCRIPT_COMPONENTS)
        return error_set(err, "the job is over the limit of %d components", MAX_SCRIPT_COMPONENTS);
    if (rest)
        vec_push(&script->components, (struct script_words){ 0 });
    return add_words(script, text_or(rest, text), line, err);
}

/* --- The file */

static int line_at(const char *bytes, const char *at)
{
    int line = 1;

    for (; bytes < at; bytes++)
        line += *bytes == '\n';
    return line;
}

static int check_bytes(const char *name, const char *bytes, size_t len, struct error *err)
{
    const char *nul = memchr(bytes, '\0', len), *dos_end = memmem(bytes, len, "\r\n", 2);

    if (len > MAX_SCRIPT_BYTES)
        return error_set(err, "%s: the script is over the limit of %d MiB", name,
                         MAX_SCRIPT_BYTES >> 20);
    if (len == 0)
        return error_set(err, "%s: sbatch refuses an empty script", name);
    if (nul)
        return error_set(
            err, "%s:%d: sbatch refuses a script with a NUL byte, as in UTF-16 or a program", name,
            line_at(bytes, nul));
    if (len >= 3 && memcmp(bytes, TEXT_BYTE_ORDER_MARK, 3) == 0)
        return error_set(err, "%s:1: sbatch refuses a script with a byte-order mark before its #!",
                         name);
    if (len < 2 || memcmp(bytes, "#!", 2) != 0)
        return error_set(
            err, "%s:1: sbatch refuses a script that does not begin with #!, as in #!/bin/sh",
            name);
    if (dos_end)
        return error_set(err,
                         "%s:%d: sbatch refuses a script with DOS line ends; dos2unix mends those",
                         name, line_at(bytes, dos_end));
    if (memmem(bytes, len, "\r#SBATCH", strlen("\r#SBATCH")))
        return error_set(err, "%s: the lines end in CR alone, so sbatch would see no #SBATCH line",
                         name);
    return 0;
}

int batch_script_parse(struct batch_script *script, const char *name, const char *bytes, size_t len,
                       struct error *err)
{
    bool has_had_command = false;
    char *copy, *rest;
    int rc = 0;

    if (check_bytes(name, bytes, len, err) < 0)
        return -1;
    vec_push(&script->components, (struct script_words){ 0 });
    copy = xstrndup(bytes, len);
    rest = copy;
    for (int number = 1; rest && rc == 0; number++) {
        const char *line = strsep(&rest, "\n");
        const char *directive = directive_of(line);

        has_had_command |= is_command(line);
        script->other_prefix = text_or(other_prefix_of(line), script->other_prefix);
        if (directive && has_had_command && script->first_late_line == 0)
            script->first_late_line = number;
        if (directive && !has_had_command && add_directive(script, directive, number, err) < 0)
            rc = error_at(err, "%s:%d", name, number);
    }
    free(copy);
    return rc;
}

int batch_script_read(struct batch_script *script, const char *path, struct error *err)
{
    bool is_stdin = text_equal(path, "-");
    FILE *file = is_stdin ? stdin : fopen(path, "re");
    char *bytes;
    size_t len;
    int rc = 0;

    if (!file)
        return error_set(err, "%s: %s", path, strerror(errno));
    bytes = xcalloc(MAX_SCRIPT_BYTES + 1, 1);
    len = fread(bytes, 1, MAX_SCRIPT_BYTES + 1, file);
    if (ferror(file))
        rc = error_set(err, "%s: %s", path, strerror(errno));
    else if (len > 0 || !is_stdin)
        rc = batch_script_parse(script, is_stdin ? "standard input" : path, bytes, len, err);
    if (!is_stdin)
        fclose(file);
    free(bytes);
    return rc;
}

void batch_script_release(struct batch_script *script)
{
    for (int i = 0; i < script->components.n; i++) {
        free(script->components.v[i].words.v);
        free(script->components.v[i].lines.v);
    }
    free(script->components.v);
    strtab_release(&script->texts);
}
