/* SPDX-License-Identifier: GPL-2.0-or-later */
/* JavaScript as tokens: just enough to tell code from comments, strings, templates and regular
 * expressions, and to count brackets. Any text can be scanned. */
#ifndef LML_WRITE_HTML_SCRIPT_SCANNER_H
#define LML_WRITE_HTML_SCRIPT_SCANNER_H

#include <stdbool.h>

#include "util/strbuf.h"

/* Set rest to the source, and leave the other members zero. */
struct script_scanner {
    const char *rest;       /* behind the current token; a caller may move rest on */
    const char *token;      /* a word, a literal, a piece of a template, or one other character */
    const char *previous;   /* the token before; NULL at the start */
    bool follows_value;     /* the previous token may end an expression */
    bool ends_value;        /* the current token may end an expression */
    struct strbuf brackets; /* the open brackets, from the outermost; a backtick stands for "${" */
};

/* Step to the next token. Returns false at the end. */
bool script_scanner_next(struct script_scanner *scanner);

bool script_scanner_is_at(const struct script_scanner *scanner, const char *token);

/* The first character of the next token; NUL at the end. */
char script_scanner_peek(const struct script_scanner *scanner);

void script_scanner_release(struct script_scanner *scanner);

#endif
