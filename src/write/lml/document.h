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
    struct strbuf oid, value;
};

/* The id of the object for a key, on loan until the next call. */
const char *document_oid(struct document *doc, const char *prefix, const char *key);

/* "el3", from el0 to el10. */
const char *document_level(int level);

/* The phase to tell PTP. A job that is winding down holds no cores, but is not finished: its
 * output may be incomplete, and it may yet be requeued. */
enum job_phase document_phase(const struct job *job);

/* PTP's word for where a job stands: SUBMITTED, RUNNING or COMPLETED. */
const char *document_status(enum job_phase phase);

const struct node *document_node_at(const struct document *doc, int display_index);

void objects_write(struct document *doc);
void tables_write(struct document *doc);
void tables_write_layouts(struct document *doc);
void nodedisplay_write(struct document *doc);
void layout_write(struct document *doc);

#endif
