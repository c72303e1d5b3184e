/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the parts of the LML writer share, and the parts themselves. */
#ifndef LML_WRITE_LML_DOCUMENT_H
#define LML_WRITE_LML_DOCUMENT_H

#include "analyse/layout/scheme.h"
#include "analyse/layout/spare.h"
#include "write/lml/lml.h"
#include "write/lml/oid.h"
#include "write/lml/xmlout.h"

struct document;

/* Where the value of a job's key comes from. field and derive are both NULL for a key that we do
 * not know. */
struct job_value {
    const char *key;
    const struct field *field;
    const char *(*derive)(struct document *doc, const struct job *job);
    bool is_number;
};

struct job_values VEC_OF(struct job_value);

struct document {
    struct xmlout *out;
    const struct snapshot *snap;
    const struct display *display;
    const struct scheme *scheme;
    enum lml_purpose purpose;
    const struct view *view;
    struct spares spares;
    struct job_values job_details; /* what a click on a job tells, in an answer */

    /* The answer for a large cluster tells little of other users' jobs, and describes the nodes of
     * a box together. */
    bool is_brief;

    struct strbuf oid, value; /* scratch */
};

/* The id of the object for a key or for a record, on loan until the next call of either. */
const char *document_oid(struct document *doc, const char *prefix, const char *key);
const char *document_record_oid(struct document *doc, enum kind kind, const void *record);

/* Write an <object>, which is white if colour is NULL. */
void document_write_object(struct document *doc, const char *oid, enum kind kind, const char *name,
                           const char *colour);

/* Write a line of an <info>, unless value is NULL; and the lines for all fields of a record. */
void document_write_data(struct document *doc, const char *key, const char *value);
void document_write_fields(struct document *doc, enum kind kind, const void *record);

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

/* --- job_info.c */

/* The value borrows key. */
struct job_value job_value_find(const char *key);

/* The text, on loan from the document's scratch space; NULL if the value is unknown. */
const char *job_value_format(struct document *doc, const struct job_value *value,
                             const struct job *job);

/* For the document's job_details. The caller frees the vector. */
struct job_values job_info_details(void);

/* Whether the job has an object of its own, and the id of the object that the job has. The id is on
 * loan as that of document_oid(). */
bool job_info_has_object(const struct document *doc, const struct job *job);
const char *job_info_oid(struct document *doc, const struct job *job);

void job_info_write_data(struct document *doc, const struct job *job);

/* --- node_info.c */

const struct spare *node_info_spare(const struct document *doc, const struct node *node);

/* The node whose object stands for the spare cells of node; NULL for OID_IDLE. */
const struct node *node_info_shown_for(const struct document *doc, const struct node *node);

/* Whether the node's object stands for the cells of hidden jobs instead, since the node is not up
 * and has no other cell that could tell why. */
bool node_info_has_hidden_cells(const struct document *doc, const struct node *node);

void node_info_write_object(struct document *doc, const char *oid, const struct node *node);
void node_info_write_data(struct document *doc, const struct node *node);

/* --- motd.c */

/* The message of the day, on loan from the document's scratch space. */
const char *motd_format(struct document *doc);

/* --- The parts, in the order of the document. Each is in the file that its name starts with. */

void objects_write(struct document *doc);        /* <objects> and <information> */
void tables_write(struct document *doc);         /* <table> */
void nodedisplay_write(struct document *doc);    /* <nodedisplay> */
void layout_write(struct document *doc);         /* <nodedisplaylayout> */
void tables_write_layouts(struct document *doc); /* <tablelayout> */

#endif
