/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/script_scanner.h"

#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

static const char *skip_blanks_and_comments(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (text_after(at, "//")) {
            at += strcspn(at, "\n");
        } else if (text_after(at, "/*")) {
            const char *end = strstr(at + strlen("/*"), "*/");

            at = end ? end + strlen("*/") : at + strlen(at);
        } else {
            return at;
        }
    }
}

static bool is_word_character(char c)
{
    return text_is_alnum(c) || c == '_' || c == '$' || (unsigned char)c > '\x7f';
}

/* Step over one character of a literal, or over an escape. */
static const char *skip_character(const char *at)
{
    return at[0] == '\\' && at[1] ? at + 2 : at + 1;
}

/* A string or a regular expression. An unclosed literal ends with its line. */
static const char *skip_literal(const char *at)
{
    char quote = *at;
    bool is_in_class = false;

    for (at++; *at && *at != '\n'; at = skip_character(at)) {
        if (*at == quote && !is_in_class)
            return at + 1;
        if (quote == '/' && (*at == '[' || *at == ']'))
            is_in_class = *at == '[';
    }
    return at;
}

/* The text of a template, up to its end or its next "${". */
static void scan_template(struct script_scanner *scanner)
{
    const char *at = scanner->token + 1;

    while (*at && *at != '`' && !text_after(at, "${"))
        at = skip_character(at);
    scanner->ends_value = *at != '$';
    if (*at == '$') {
        strbuf_putc(&scanner->brackets, '`');
        at++;
    }
    scanner->rest = *at ? at + 1 : at;
}

static void scan_word(struct script_scanner *scanner)
{
    static const char *const before_value[] = { "await", "case",   "else",   "in",   "instanceof",
                                                "of",    "return", "typeof", "void", "yield" };

    while (is_word_character(*scanner->rest))
        scanner->rest++;
    if (text_after(scanner->previous, ".")) /* a property */
        return;
    for (int i = 0; i < ARRAY_LEN(before_value); i++) {
        if (script_scanner_is_at(scanner, before_value[i]))
            scanner->ends_value = false;
    }
}

static void scan_closing_bracket(struct script_scanner *scanner)
{
    struct strbuf *brackets = &scanner->brackets;
    bool resumes_template;

    if (brackets->len == 0)
        return;
    resumes_template = brackets->data[brackets->len - 1] == '`';
    strbuf_truncate(brackets, brackets->len - 1);
    if (resumes_template)
        scan_template(scanner);
}

bool script_scanner_next(struct script_scanner *scanner)
{
    const char *token = skip_blanks_and_comments(scanner->rest);

    if (!*token)
        return false;
    scanner->previous = scanner->token;
    scanner->follows_value = scanner->ends_value;
    scanner->token = token;
    scanner->rest = token + 1;
    scanner->ends_value = true;
    if (is_word_character(*token)) {
        scan_word(scanner);
    } else if (*token == '"' || *token == '\'' || (*token == '/' && !scanner->follows_value)) {
        scanner->rest = skip_literal(token);
    } else if (*token == '`') {
        scan_template(scanner);
    } else if (strchr(")]}", *token)) {
        scan_closing_bracket(scanner);
    } else if (text_after(token, "++") || text_after(token, "--")) {
        scanner->rest++;
    } else {
        scanner->ends_value = false;
        if (strchr("([{", *token))
            strbuf_putc(&scanner->brackets, *token);
    }
    return true;
}

bool script_scanner_is_at(const struct script_scanner *scanner, const char *token)
{
    return text_after(scanner->token, token) == scanner->rest;
}

char script_scanner_peek(const struct script_scanner *scanner)
{
    return *skip_blanks_and_comments(scanner->rest);
}

void script_scanner_release(struct script_scanner *scanner)
{
    strbuf_release(&scanner->brackets);
}
