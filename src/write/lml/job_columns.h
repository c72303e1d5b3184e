/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The columns of PTP's job tables. */
#ifndef LML_WRITE_LML_JOB_COLUMNS_H
#define LML_WRITE_LML_JOB_COLUMNS_H

#include "write/lml/document.h"

/* A column in use. */
struct job_column {
    struct view_column view; /* what the user has made of it */
    const char *sort;        /* "alpha", "numeric" or "date" */
    bool is_in_table;        /* else it is only in the layout */
    bool has_cells;

    /* private */
    const struct field *field;
    const char *(*derive)(struct document *doc, const struct job *job);
};

struct job_columns VEC_OF(struct job_column);

/* From left to right. The caller frees the vector. */
struct job_columns job_columns_choose(const struct document *doc, enum view_table table);

/* On loan until the document's scratch space is next used; NULL if it is unknown. */
const char *job_column_cell(struct document *doc, const struct job_column *column,
                            const struct job *job);

#endif
