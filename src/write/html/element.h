/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libxml2's tree, for text of type char, and with allocation that cannot fail. */
#ifndef LML_WRITE_HTML_ELEMENT_H
#define LML_WRITE_HTML_ELEMENT_H

#include <libxml/tree.h>
#include <stdint.h>

/* A new last child. */
xmlNode *element_add(xmlNode *parent, const char *name);
void element_add_text(xmlNode *parent, const char *text);

/* Give it an attribute that it does not have yet. */
void element_set(xmlNode *element, const char *attribute, const char *text);
void element_set_number(xmlNode *element, const char *attribute, int64_t number);

#endif
