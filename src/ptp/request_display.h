/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A request's <nodedisplaylayout>, with its <schemehint>. An element or attribute that LML does not
 * allow is passed over. */
#ifndef LML_PTP_REQUEST_DISPLAY_H
#define LML_PTP_REQUEST_DISPLAY_H

#include "read/lml/xml.h"
#include "write/lml/view.h"

struct display_reader {
    struct view *view;
    int element_count;

    /* The elements that we are in, by level; NULL where there is none, or it is passed over. */
    struct schemehint *hints[LML_LEVELS + 1];
    struct view_element *elements[LML_LEVELS + 1];
};

/* This replaces the display of the view. */
struct display_reader display_reader_begin(struct view *view, struct xml_element *layout);

/* Take an element of the layout, whose children have depth 1. Returns -1 and fills err if there are
 * too many. */
int display_reader_take(struct display_reader *reader, const char *name, int depth,
                        struct xml_element *element, struct error *err);

void display_reader_finish(struct display_reader *reader);

#endif
