/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A request's <tablelayout>. */
#ifndef LML_PTP_REQUEST_TABLE_H
#define LML_PTP_REQUEST_TABLE_H

#include "read/lml/xml.h"
#include "write/lml/view.h"

struct table_reader {
    struct strtab *strings;
    struct view_columns *table; /* NULL if it is none of the two job tables */
    struct view_column *column; /* the one that we are in, or NULL */
};

struct table_reader table_reader_begin(struct view *view, struct xml_element *layout);

/* Take an element of the layout, whose children have depth 1. */
void table_reader_take(struct table_reader *reader, const char *name, int depth,
                       struct xml_element *element);

void table_reader_finish(struct table_reader *reader);

#endif
