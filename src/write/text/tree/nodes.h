/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tables of switches and of GPUs share with the tables of nodes that --long adds. */
#ifndef LML_WRITE_TEXT_TREE_NODES_H
#define LML_WRITE_TEXT_TREE_NODES_H

#include "write/text/table/columns.h"
#include "write/text/table/json.h"
#include "write/text/tree/tree.h"

/* The conditions on which columns depend. */
enum {
    FOR_JOB = 1 << 0, /* the nodes were chosen by job */
    NOT_FOR_JOB = 1 << 1,
    WITH_GPUS = 1 << 2, /* some chosen node has a GPU */
    ON_TERMINAL = 1 << 3,
    IN_PIPE = 1 << 4 /* a pipe keeps the headings that scripts know */
};

unsigned tree_conditions(const struct tree_report *report);

/* The same, with ON_TERMINAL or IN_PIPE. */
unsigned tree_text_conditions(const struct tree_report *report, FILE *stream);

struct tree_row {
    const struct tree_report *report;
    const struct usage *usage;
    const struct display_box *box; /* in the table of switches */
    const char *name;              /* shown in place of the box's name, unless NULL */
    int node;                      /* in the table of nodes */
};

/* All amounts of a resource as one object, for JSON. data is a struct tree_row. */
struct cell tree_amounts_cell(const void *data, enum resource_kind kind);

/* "24/32", and for memory in GiB: "96/500G". Null if the total is 0. */
struct cell tree_used_of_total_cell(const struct amounts *amounts, enum resource_kind kind);

/* "96G", or below a GiB "500M". Null for NONE. */
struct cell tree_memory_cell(int64_t mib);

/* The table of "tree --long": all chosen nodes, in display order. */
void tree_nodes_write_text(FILE *stream, const struct tree_report *report);

/* The member "hosts", with these nodes. */
void tree_nodes_write_json(struct jsonout *out, const struct tree_report *report,
                           const struct ints *nodes);

/* --- stranded.c: "tree --gpus --long" */

/* An empty line and a table; or nothing, if no GPU is stranded. */
void tree_stranded_write_text(FILE *stream, const struct tree_report *report);

/* The member "stranded_nodes". */
void tree_stranded_write_json(struct jsonout *out, const struct tree_report *report);

#endif
