/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the parts of the LML writer share. */
#ifndef LML_WRITE_LML_DOCUMENT_H
#define LML_WRITE_LML_DOCUMENT_H

#include "analyse/layout/scheme.h"
#include "write/lml/lml.h"
#include "write/lml/xmlout.h"

#define DISPLAY_ID "org.eclipse.ptp.rm.lml.ui.SystemMonitorView"
#define OID_IDLE "empty" /* PTP knows this one */
#define OID_HIDDEN "busy"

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

/* "el3", from el0 to el10. */
const char *document_level(int level);

const struct node *document_node_at(const struct document *doc, int display_index);

#endif
