/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small aids to jansson. */
#ifndef LML_WRITE_TEXT_JSON_H
#define LML_WRITE_TEXT_JSON_H

#include <jansson.h>
#include <stdio.h>

#include "model/snapshot.h"

/* These take over the value. Errors show on the stream. */
void jsonout_document(FILE *stream, json_t *value);

/* One element of an array that is too long to hold, on a line of its own; *count is those
 * written so far. The caller writes the brackets. */
void jsonout_element(FILE *stream, json_t *value, int64_t *count);

/* A host list as a string, and the same as an array of names. */
json_t *jsonout_hostlist(const struct names *names);
json_t *jsonout_names(const struct names *names);
json_t *jsonout_nodelist(const struct snapshot *snap, const struct ints *nodes);

/* The labels of jobs, as an array. */
json_t *jsonout_jobs(const struct snapshot *snap, const struct ints *jobs);

#endif
