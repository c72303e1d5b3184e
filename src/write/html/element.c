/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/element.h"

#include <inttypes.h>

#include "util/xalloc.h"

xmlNode *element_add(xmlNode *parent, const char *name)
{
    return xcheck(xmlNewChild(parent, NULL, (const xmlChar *)name, NULL));
}

void element_add_text(xmlNode *parent, const char *text)
{
    xmlNode *node = xcheck(xmlNewText((const xmlChar *)text));

    xcheck(node->content);
    xmlAddChild(parent, node);
}

void element_set(xmlNode *element, const char *attribute, const char *text)
{
    xcheck(xmlNewProp(element, (const xmlChar *)attribute, (const xmlChar *)text));
}

void element_set_number(xmlNode *element, const char *attribute, int64_t number)
{
    char text[sizeof "-9223372036854775808"];

    snprintf(text, sizeof text, "%" PRId64, number);
    element_set(element, attribute, text);
}
