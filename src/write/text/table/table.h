/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tables and trees for a terminal or a pipe, through libsmartcols. Reports fill them through
 * columns.h. */
#ifndef LML_WRITE_TEXT_TABLE_TABLE_H
#define LML_WRITE_TEXT_TABLE_TABLE_H

#include <stdio.h>

enum column_style {
    COLUMN_TEXT,
    COLUMN_TREE,
    COLUMN_NUMBER,
    COLUMN_BAR, /* a percentage, drawn */
    COLUMN_LONG /* wraps on a terminal, after commas and blanks */
};

struct table;
struct libscols_line;

struct table *table_create(FILE *stream);
void table_add_column(struct table *table, const char *heading, enum column_style style);

/* Let the last column go where a terminal is too narrow. The rightmost goes first. */
void table_mark_spare(struct table *table);

/* Start a row, under parent unless that is NULL. Its cells follow from left to right. */
struct libscols_line *table_add_row(struct table *table, struct libscols_line *parent);
void table_add_cell(struct table *table, const char *text);
void table_add_bar(struct table *table, int percent);

/* Colour the last cell, on a terminal that allows it: "red", "brown", "green". */
void table_colour(struct table *table, const char *colour);

/* Print the table and destroy it. Errors show on the stream. */
void table_finish(struct table *table);

#endif
