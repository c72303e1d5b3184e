/* SPDX-License-Identifier: GPL-2.0-or-later */
/* XML as a stream of elements, with no DTD, no entities and no network. */
#ifndef LML_READ_LML_XML_H
#define LML_READ_LML_XML_H

#include "read/text/input.h"

struct xml_element;

enum {
    XML_MAY_STOP = 1
};

/* Each returns -1 and fills err to stop. Names have no prefix, and the root has depth 0. */
struct xml_handler {
    int (*start)(void *arg, const char *name, int depth, struct xml_element *element,
                 struct error *err);
    int (*end)(void *arg, const char *name, int depth, struct error *err);

    /* May be NULL. Once start() has returned XML_MAY_STOP, this is shown the text that is not
     * parsed yet, if that is not too long. Unless it returns true, the parser goes on. */
    bool (*can_stop_before)(const char *rest);
};

/* It is not followed by a NUL. */
struct xml_value {
    const char *bytes; /* NULL if there is none */
    size_t len;
};

/* Lines before the first "<" are skipped, and bytes that are not UTF-8 are taken as Windows-1252,
 * whatever the document declares. Returns -1 and fills err, with file and line, on failure. */
int xml_read(struct input *in, const struct xml_handler *handler, void *arg, struct error *err);

/* The value of an attribute, on loan until the handler returns; NULL if there is none.
 * Ask for each at most twice. */
const char *xml_attribute(struct xml_element *element, const char *name);

/* The parser keeps each name once. This is its copy of one, to compare by address. */
const char *xml_name(const struct xml_element *element, const char *name);

/* A quicker xml_attribute(), for a name that xml_name() has given. */
struct xml_value xml_value(const struct xml_element *element, const char *name);

#endif
