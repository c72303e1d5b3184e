/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the parts of the LML writer share, and the parts themselves. */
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

/* The id of the object for a key or for a record, on loan until the next call of either. */
const char *document_oid(struct document *doc, const char *prefix, const char *key);
const char *document_record_oid(struct document *doc, enum kind kind, const void *record);

/* The id of the node display. */
const char *document_display_id(const struct document *doc);

/* Start and end the element of a level, from el0 to el10. */
void document_start_level(struct document *doc, int level);
void document_end_level(struct document *doc, int level);

/* Start the element of a level that stands for the indices from first to last. */
void document_start_range(struct document *doc, int level, int first, int last);

/* A job's state in the three values that PTP has. Of the tasks of an array, the one with the
 * highest value decides the status of the whole. */
enum job_status {
    STATUS_COMPLETED,
    STATUS_SUBMITTED,
    STATUS_RUNNING
};

enum job_status job_status_of(const struct job *job);

/* "SUBMITTED", "RUNNING" or "COMPLETED". */
const char *job_status_name(enum job_status status);

/* --- The parts, in the order of the document. Each is in the file that its name starts with. */

void objects_write(struct document *doc);        /* <objects> and <information> */
void tables_write(struct document *doc);         /* <table> */
void nodedisplay_write(struct document *doc);    /* <nodedisplay> */
void layout_write(struct document *doc);         /* <nodedisplaylayout> */
void tables_write_layouts(struct document *doc); /* <tablelayout> */

#endif
