/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tables of switches and of nodes in "lml_slurm tree" have in common. */
#ifndef LML_WRITE_TEXT_TREE_ROW_H
#define LML_WRITE_TEXT_TREE_ROW_H

#include "write/text/table/columns.h"
#include "write/text/tree/tree.h"

/* The conditions on which columns depend. */
enum {
    FOR_JOB = 1 << 0, /* the nodes were chosen by job */
    NOT_FOR_JOB = 1 << 1,
    WITH_GPUS = 1 << 2, /* some chosen node has a GPU */
    ON_TERMINAL = 1 << 3,
    IN_PIPE = 1 << 4 /* which keeps the headings that scripts know */
};

unsigned tree_conditions(const struct tree_report *report);

struct tree_row {
    const struct tree_report *report;
    const struct usage *usage;
    const struct display_box *box; /* in the table of switches */
    const char *name;              /* in place of its name, unless NULL */
    int node;                      /* in the table of nodes */
};

/* The amounts of a resource, as functions for columns whose rows are a struct tree_row. */
struct cell tree_used_cell(const void *data, enum resource_kind kind);
struct cell tree_free_cell(const void *data, enum resource_kind kind);
struct cell tree_of_job_cell(const void *data, enum resource_kind kind);

/* All of them as one object, for JSON. */
struct cell tree_amounts_cell(const void *data, enum resource_kind kind);

#define COLOUR_DOWN "red"
#define COLOUR_DRAINED "brown"

#endif
