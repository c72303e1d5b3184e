/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small aids to jansson. */
#ifndef LML_WRITE_TEXT_JSON_H
#define LML_WRITE_TEXT_JSON_H

#include <jansson.h>
#include <stdio.h>

#include "model/snapshot.h"

/* Write a whole document, indented, and free the value. Errors show on the stream. */
void jsonout_document(FILE *stream, json_t *value);

/* The same for one element of an array that is too long to hold, on a line of its own. *count is
 * how many were written so far. The caller writes the brackets. */
void jsonout_element(FILE *stream, json_t *value, int64_t *count);

/* A new string, or null for NULL. */
json_t *jsonout_text(const char *text);

/* New strings: a host list of these names, or of these nodes. */
json_t *jsonout_hostlist(const struct names *names);
json_t *jsonout_nodelist(const struct snapshot *snap, const struct ints *nodes);

/* A new string with its local time, or null. */
json_t *jsonout_moment(struct moment moment);

/* New arrays: of these names, or of the labels of these jobs. */
json_t *jsonout_names(const struct names *names);
json_t *jsonout_jobs(const struct snapshot *snap, const struct ints *jobs);

#endif
