/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the parts of the LML writer share. */
#ifndef LML_WRITE_LML_DOCUMENT_H
#define LML_WRITE_LML_DOCUMENT_H

#include "analyse/layout/scheme.h"
#include "write/lml/lml.h"
#include "write/lml/oid.h"
#include "write/lml/xmlout.h"

struct document {
    struct xmlout *out;
    const struct snapshot *snap;
    const struct display *display;
    const struct scheme *scheme;
    enum lml_purpose purpose;
    const struct view *view;
    struct strbuf oid, value; /* scratch */
};

/* The id of the object for a key, on loan until the next call. */
const char *document_oid(struct document *doc, const char *prefix, const char *key);

/* The same for a record. */
const char *document_record_oid(struct document *doc, enum kind kind, const void *record);

/* The id of the node display. */
const char *document_display_id(const struct document *doc);

/* Start and end the element of a level, from el0 to el10. */
void document_start_level(struct document *doc, int level);
void document_end_level(struct document *doc, int level);

/* Start one that stands for these indices. */
void document_start_range(struct document *doc, int level, int first, int last);

#endif
