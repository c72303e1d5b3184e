/* SPDX-License-Identifier: GPL-2.0-or-later */
/* JSON too large to parse whole. The elements of chosen arrays are parsed and handed over one by
 * one, and the arrays are left empty in what remains. */
#ifndef LML_READ_JSON_STREAM_H
#define LML_READ_JSON_STREAM_H

#include <jansson.h>
#include <stdbool.h>

#include "read/text/input.h"

/* An array that is taken an element at a time. Tables of these end with a NULL key. */
struct streamed_array {
    const char *key;
    int depth; /* how many objects are around it, within the value that is being read */
    int tag;   /* for the caller's own use */

    /* The element is on loan. Returns -1 and fills err to end the reading. */
    int (*take)(void *context, int tag, json_t *element, struct error *err);

    const struct streamed_array *inner; /* those in each element, which are taken before it */

    /* Members of an element that it does not want are not even parsed. NULL wants all. */
    bool (*wants)(void *context, const char *key);
};

/* Read the object that in goes on with, for the caller to json_decref(). Bytes that are not UTF-8
 * become U+FFFD, and members that only restate a default, such as "set":true, are left out.
 * Returns NULL and fills err, with file and line, on failure. */
json_t *stream_read_object(struct input *in, const struct streamed_array *arrays, void *context,
                           struct error *err);

#endif
