/* SPDX-License-Identifier: GPL-2.0-or-later */
/* XML as a stream of elements, with no DTD, no entities and no network. */
#ifndef LML_READ_LML_XML_H
#define LML_READ_LML_XML_H

#include "read/text/input.h"

struct xml_element;

/* Each returns -1 and fills err to stop. Names have no prefix, and the root has depth 0. */
struct xml_handler {
    int (*start)(void *arg, const char *name, int depth, struct xml_element *element,
                 struct error *err);
    int (*end)(void *arg, const char *name, int depth, struct error *err);
};

/* Lines before the first "<" are skipped, and bytes that are not UTF-8 are taken as Windows-1252,
 * whatever the document declares. Returns -1 and fills err, with file and line, on failure. */
int xml_read(struct input *in, const struct xml_handler *handler, void *arg, struct error *err);

/* The value of an attribute, on loan until the handler returns; NULL if there is none.
 * Ask for each at most twice. */
const char *xml_attribute(struct xml_element *element, const char *name);

#endif
