/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The layouts in a request, read into a view. An element or attribute that LML does not allow is
 * passed over. */
#ifndef LML_PTP_REQUEST_LAYOUTS_H
#define LML_PTP_REQUEST_LAYOUTS_H

#include "read/lml/xml.h"
#include "write/lml/view.h"

/* --- <tablelayout> */

struct table_reader {
    struct strtab *strings;
    struct view_columns *table; /* NULL unless the layout is of one of the two job tables */
    struct view_column *column; /* the column that is being read, or NULL */
};

struct table_reader table_reader_begin(struct view *view, struct xml_element *layout);

/* Take an element of the layout, whose children have depth 1. */
void table_reader_take(struct table_reader *reader, const char *name, int depth,
                       struct xml_element *element);

void table_reader_finish(struct table_reader *reader);

/* --- <nodedisplaylayout>, with its <schemehint> */

struct display_reader {
    struct view *view;
    int element_count;

    /* The open elements, by level; NULL where none is open, or the element is passed over. */
    struct schemehint *hints[LML_LEVELS + 1];
    struct view_element *elements[LML_LEVELS + 1];
};

/* This replaces the display of the view. */
struct display_reader display_reader_begin(struct view *view, struct xml_element *layout);

/* Take an element of the layout, whose children have depth 1. Returns -1 and fills err if the
 * layout has too many elements. */
int display_reader_take(struct display_reader *reader, const char *name, int depth,
                        struct xml_element *element, struct error *err);

void display_reader_finish(struct display_reader *reader);

#endif
