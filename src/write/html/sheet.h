/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Records of one kind for the page's script, as text: a line of keys, and then a line a record,
 * with tabs between the values. As elements they would cost libxslt far more memory. */
#ifndef LML_WRITE_HTML_SHEET_H
#define LML_WRITE_HTML_SHEET_H

#include <libxml/tree.h>

#include "model/snapshot.h"

/* A column of a sheet. */
struct fact {
    const char *key; /* NULL ends a table of them */

    /* Append the value, if it is known. NULL takes the snapshot's field of that key. */
    void (*format)(struct strbuf *out, const void *subject);

    bool is_plain; /* the page shows it without its script too */
};

struct sheet;

/* kind is that of the records. It matters only to facts without a function. */
struct sheet *sheet_create(const struct snapshot *snap, enum kind kind, const struct fact *facts);

/* Add a line. Fields are those of record, and the functions of the facts are given subject.
 * Unless element is NULL, it gets the plain facts as attributes. */
void sheet_add(struct sheet *sheet, const void *record, const void *subject, xmlNode *element);

/* Put the text into a new <sheet> of parent, and free the sheet. */
void sheet_finish(struct sheet *sheet, xmlNode *parent, const char *name);

#endif
