/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the stream that a report goes to can show. */
#ifndef LML_WRITE_TEXT_TABLE_TERMINAL_H
#define LML_WRITE_TEXT_TABLE_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

struct terminal {
    bool is_tty;      /* and no pipe or file */
    bool has_colour;  /* never without a tty */
    int width;        /* of a tty, in columns */
    bool has_unicode; /* the locale's doing, so a pipe may have it too */
};

/* This also sets LC_CTYPE from the environment, on which the width of characters depends. */
struct terminal terminal_of(FILE *stream);

#endif
