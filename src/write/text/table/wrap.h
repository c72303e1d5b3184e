/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Measuring and wrapping text as libsmartcols will print it in the current locale. Widths are in
 * a terminal's columns. */
#ifndef LML_WRITE_TEXT_TABLE_WRAP_H
#define LML_WRITE_TEXT_TABLE_WRAP_H

enum {
    WRAP_ESCAPE_WIDTH = 4 /* a byte that the locale cannot print is shown as \xNN */
};

int wrap_width_of(const char *text);

/* The text as lines no wider than width, which is at least WRAP_ESCAPE_WIDTH. They break after a
 * comma or at a blank where they can. The caller frees the result. */
char *wrap_text(const char *text, int width);

#endif
