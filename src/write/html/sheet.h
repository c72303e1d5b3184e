/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Filling the digest: with elements, and with sheets. A sheet has the records of one kind for the
 * page's script, as text: a line of keys, and then a line for each record, with tabs between the
 * values. As elements, the records would cost libxslt far more memory. */
#ifndef LML_WRITE_HTML_SHEET_H
#define LML_WRITE_HTML_SHEET_H

#include <libxml/tree.h>
#include <stdint.h>

#include "model/snapshot.h"

/* libxml2's tree, for text of type char, and with allocation that cannot fail. */

/* A new last child. */
xmlNode *element_add(xmlNode *parent, const char *name);

/* Give the element an attribute that it does not have yet. */
void element_set(xmlNode *element, const char *attribute, const char *text);
void element_set_number(xmlNode *element, const char *attribute, int64_t number);

/* A column of a sheet. */
struct fact {
    const char *key; /* NULL ends a table of facts */

    /* Append the value, if it is known. NULL takes the snapshot's field of that key. */
    void (*format)(struct strbuf *out, const void *subject);

    bool is_plain; /* the page shows the fact without its script too */
};

struct sheet;

/* kind is the kind of the records, and matters only to facts without a function. */
struct sheet *sheet_create(const struct snapshot *snap, enum kind kind, const struct fact *facts);

/* Add a line. The fields come from record, and the functions of the facts are given subject. Unless
 * element is NULL, the element gets the plain facts as attributes. */
void sheet_add(struct sheet *sheet, const void *record, const void *subject, xmlNode *element);

/* Put the text into a new <sheet> of parent, and free the sheet. */
void sheet_finish(struct sheet *sheet, xmlNode *parent, const char *name);

#endif
