/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table/table_fit.h"

/* Of a column that may wrap. */
enum {
    GOOD_WIDTH = 16, /* spare columns go to give it this much */
    LEAST_WIDTH = 12 /* it gets this much even if the table is then too wide */
};

/* The width of the table, were all columns that may wrap wrapped at wrap_width. */
static int width_with(const struct column_fits *columns, int wrap_width)
{
    int width = 0;

    for (int i = 0; i < columns->n; i++) {
        const struct column_fit *column = &columns->v[i];

        if (column->is_dropped)
            continue;
        if (width > 0)
            width++; /* the blank between columns */
        width += column->may_wrap ? MIN(column->width, wrap_width) : column->width;
    }
    return width;
}

static void drop_spare_columns(struct column_fits *columns, int terminal_width)
{
    for (int i = columns->n - 1; i >= 0; i--) {
        if (width_with(columns, GOOD_WIDTH) <= terminal_width)
            return;
        if (columns->v[i].is_spare)
            columns->v[i].is_dropped = true;
    }
}

static void wrap_long_columns(struct column_fits *columns, int terminal_width)
{
    int wrap_width = terminal_width;

    while (wrap_width > LEAST_WIDTH && width_with(columns, wrap_width) > terminal_width)
        wrap_width--;
    for (int i = 0; i < columns->n; i++) {
        if (columns->v[i].may_wrap && columns->v[i].width > wrap_width)
            columns->v[i].wrap_width = wrap_width;
    }
}

void table_fit(struct column_fits *columns, int terminal_width)
{
    drop_spare_columns(columns, terminal_width);
    if (terminal_width >= LEAST_WIDTH)
        wrap_long_columns(columns, terminal_width);
}
