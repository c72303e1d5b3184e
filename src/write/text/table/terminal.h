/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the stream of a report can show, and how text is fitted to a terminal. */
#ifndef LML_WRITE_TEXT_TABLE_TERMINAL_H
#define LML_WRITE_TEXT_TABLE_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

#include "util/notes.h"

struct terminal {
    bool is_tty;      /* not a pipe or a file */
    bool has_colour;  /* as terminal_set_colour() says */
    int width;        /* of a tty, in columns */
    bool has_unicode; /* set by the locale, so also for a pipe */
};

enum colour_when {
    COLOUR_AUTO, /* on a tty, unless NO_COLOR or TERM forbids colour */
    COLOUR_ALWAYS,
    COLOUR_NEVER
};

/* For all streams, from now on. */
void terminal_set_colour(enum colour_when when);

/* This also sets LC_CTYPE from the environment, on which the width of characters depends. */
struct terminal terminal_of(FILE *stream);

/* --- Measuring and wrapping text as libsmartcols will print it in the current locale. Widths are
 * in a terminal's columns. */

enum {
    WRAP_ESCAPE_WIDTH = 4 /* a byte that the locale cannot print is shown as \xNN */
};

int wrap_width_of(const char *text);

/* The text as lines no wider than width, which is at least WRAP_ESCAPE_WIDTH. Where they can, lines
 * break after a comma, at a blank, or between the flags of a state, as in IDLE+DRAIN. The caller
 * frees the result. */
char *wrap_text(const char *text, int width);

/* --- Sentences: on one line for a pipe, and wrapped for a terminal */

/* lead is ASCII, and starts the first line. The other lines are indented as far. */
void paragraph_write(FILE *stream, const char *lead, const char *format, ...) PRINTF_LIKE(3, 4);

/* A paragraph for each note. */
void paragraph_write_notes(FILE *stream, const char *lead, const struct notes *notes);

#endif
