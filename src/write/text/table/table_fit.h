/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a table is made to fit a terminal: which columns go, and which are wrapped. */
#ifndef LML_WRITE_TEXT_TABLE_TABLE_FIT_H
#define LML_WRITE_TEXT_TABLE_TABLE_FIT_H

#include <stdbool.h>

#include "util/vec.h"

struct column_fit {
    int width; /* of its widest cell */
    bool is_spare, may_wrap;

    /* the result */
    bool is_dropped;
    int wrap_width; /* 0 if it is not wrapped */
};

struct column_fits VEC_OF(struct column_fit);

/* Spare columns go first, from the right. The table may still be too wide afterwards. */
void table_fit(struct column_fits *columns, int terminal_width);

#endif
