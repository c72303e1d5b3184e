/* SPDX-License-Identifier: GPL-2.0-or-later */
/* JSON documents, written one value at a time, since the document of a large cluster does not fit
 * in memory as jansson's values. This module writes the brackets and keys, and jansson the
 * values. */
#ifndef LML_WRITE_TEXT_TABLE_JSON_H
#define LML_WRITE_TEXT_TABLE_JSON_H

#include <jansson.h>
#include <stdio.h>

#include "model/snapshot.h"

enum jsonout_layout {
    JSONOUT_INDENTED, /* the bytes of jansson's JSON_INDENT(2) */
    JSONOUT_LINES     /* each value on one line; for an object of long arrays */
};

/* A document that is being written. Errors show on the stream. */
struct jsonout {
    FILE *stream;
    enum jsonout_layout layout;

    /* private */
    int depth; /* how many objects and arrays are open */
    enum {
        JSONOUT_OPENING,
        JSONOUT_VALUE,
        JSONOUT_CLOSING
    } last; /* what was written last */
};

/* From now on, jansson ends the program when memory runs out, as xcalloc() does. Otherwise jansson
 * would leave values out of a document. */
void jsonout_exit_if_out_of_memory(void);

/* Open and close the object that is the document. */
struct jsonout jsonout_begin(FILE *stream, enum jsonout_layout layout);
void jsonout_end(struct jsonout *out);

/* key is a word that needs no escapes, or NULL for an element of an array. */
void jsonout_put(struct jsonout *out, const char *key, json_t *value); /* frees value */
void jsonout_open_array(struct jsonout *out, const char *key);
void jsonout_close_array(struct jsonout *out);

/* The object starts with the members of first_members, which this frees. */
void jsonout_open_object(struct jsonout *out, const char *key, json_t *first_members);
void jsonout_close_object(struct jsonout *out);

/* A new string, or null for NULL. */
json_t *jsonout_text(const char *text);

/* A new integer, or null for NONE. */
json_t *jsonout_number(int64_t number);

/* New strings: a host list of these names, or of these nodes. */
json_t *jsonout_hostlist(const struct names *names);
json_t *jsonout_nodelist(const struct snapshot *snap, const struct ints *nodes);

/* A new string with the local time, or null if the moment is unknown. */
json_t *jsonout_moment(struct moment moment);

/* New arrays: of these names, or of the labels of these jobs. */
json_t *jsonout_names(const struct names *names);
json_t *jsonout_jobs(const struct snapshot *snap, const struct ints *jobs);

#endif
