/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A report lists its columns once, and that list feeds both the text table and the JSON.
 *
 * Text and JSON follow the order of the list. Where their orders must differ, list the value twice:
 * with only a heading where the text has it, and with only a key where the JSON has it. */
#ifndef LML_WRITE_TEXT_TABLE_COLUMNS_H
#define LML_WRITE_TEXT_TABLE_COLUMNS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "model/network.h"
#include "model/resource.h"
#include "util/strbuf.h"
#include "util/xalloc.h"

/* What one column says of one row. The text shows a string or an integer as it is, null as "-",
 * and an array of strings with commas. Other values are for JSON alone. */
struct cell {
    json_t *value;      /* owned by the cell */
    const char *colour; /* on a terminal: "red", "brown", "green" or NULL */
};

struct cell cell_text(const char *text); /* null for NULL */
struct cell cell_number(int64_t number);
struct cell cell_format(const char *format, ...) PRINTF_LIKE(1, 2);
struct cell cell_take_text(struct strbuf *text); /* leaves text empty */
struct cell cell_json(json_t *value);            /* takes over value */

enum column_style {
    COLUMN_TEXT,
    COLUMN_TREE,
    COLUMN_NUMBER,
    COLUMN_BAR, /* a percentage, drawn */
    COLUMN_LONG /* wraps on a terminal, after commas and blanks */
};

struct column {
    const char *heading; /* NULL if the column is only in the JSON */
    const char *key;     /* NULL if only in the text; "cpus.used" is "used" in "cpus" */
    enum column_style style;

    /* The function that gives the value. row is whatever the report passes for each row. */
    struct cell (*value)(const void *row);

    /* In place of value: a function that serves any kind of resource, and the kind to ask for. */
    struct {
        struct cell (*value)(const void *row, enum resource_kind kind);
        enum resource_kind kind;
    } amount;

    /* Conditions are bits that each report defines for itself. */
    unsigned when;      /* the column exists only if all of these hold */
    unsigned text_when; /* and the text shows it only if these hold too */

    bool is_spare;        /* a narrow terminal may drop such columns, from the right */
    const char *if_empty; /* what the text shows in place of nothing */

    const char *block_heading; /* in place of heading, under WITH_BLOCKS */
};

/* The one condition that all reports share: the switches are the blocks of topology/block. */
#define WITH_BLOCKS (1U << 31)

static inline unsigned columns_blocks_condition(const struct network *network)
{
    return network_has_blocks(network) ? WITH_BLOCKS : 0;
}

/* A list of columns, and the conditions that hold for this run of the report. */
struct columns {
    const struct column *v;
    int n;
    unsigned conditions;
};

#define COLUMNS_OF(array, conditions) ((struct columns){ (array), ARRAY_LEN(array), (conditions) })

struct table;
struct libscols_line;

/* A table with the headings and no rows yet. End it with table_finish(). */
struct table *columns_create_table(const struct columns *columns, FILE *stream);

/* Add a row to the table, under parent unless parent is NULL. */
struct libscols_line *columns_add_row(const struct columns *columns, struct table *table,
                                      struct libscols_line *parent, const void *row);

/* Print the table and destroy it. Errors show on the stream. */
void table_finish(struct table *table);

/* The row as a new object. */
json_t *columns_json(const struct columns *columns, const void *row);

#endif
