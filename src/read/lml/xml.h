/* SPDX-License-Identifier: GPL-2.0-or-later */
/* XML as a stream of elements, with no DTD, no entities and no network. */
#ifndef LML_READ_LML_XML_H
#define LML_READ_LML_XML_H

#include "read/text/input.h"

struct xml_element;

enum {
    XML_MAY_STOP = 1
};

/* Each function returns -1 and fills err to stop. Names have no prefix, and the root has depth
 * 0. */
struct xml_handler {
    int (*start)(void *arg, const char *name, int depth, struct xml_element *element,
                 struct error *err);
    int (*end)(void *arg, const char *name, int depth, struct error *err);

    /* May be NULL. Once start() has returned XML_MAY_STOP, this function gets the text that is not
     * parsed yet, or "" if that text is too long. The parser stops if the function returns true. */
    bool (*can_stop_before)(const char *rest);
};

/* The bytes are not followed by a NUL. */
struct xml_value {
    const char *bytes; /* NULL if the attribute is missing */
    size_t len;
};

/* Lines before the first "<" are skipped, and bytes that are not UTF-8 are taken as Windows-1252,
 * whatever the document declares. Returns -1 and fills err, with file and line, on failure. */
int xml_read(struct input *in, const struct xml_handler *handler, void *arg, struct error *err);

/* The value of an attribute, on loan until the handler returns; NULL if the attribute is missing.
 * Ask for each attribute at most twice. */
const char *xml_attribute(struct xml_element *element, const char *name);

/* The parser keeps each name once. Returns the parser's copy of name, to compare by address. */
const char *xml_name(const struct xml_element *element, const char *name);

/* A quicker xml_attribute(), for a name that xml_name() has given. */
struct xml_value xml_value(const struct xml_element *element, const char *name);

#endif
