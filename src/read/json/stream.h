/* SPDX-License-Identifier: GPL-2.0-or-later */
/* JSON too large to parse whole. The elements of chosen arrays are parsed and handed over one by
 * one, and those arrays are left empty in the resulting object. */
#ifndef LML_READ_JSON_STREAM_H
#define LML_READ_JSON_STREAM_H

#include <jansson.h>

#include "read/text/input.h"

/* A member of an object: a streamed array, or an object on the way to such an array. A table of
 * members ends with a NULL key. */
struct streamed_member {
    const char *key;
    int tag; /* for the caller's own use */

    /* Called for each element of an array; NULL for an object. The element is on loan. Returns -1
     * and fills err to stop. */
    int (*take)(void *context, int tag, json_t *element, struct error *err);

    /* NULL, or the streamed members of the object, or of each element of the array. */
    const struct streamed_member *inner;
};

/* Read the object that comes next in the input, for the caller to json_decref(). Bytes that are not
 * UTF-8 become U+FFFD. Returns NULL and fills err, with file and line, on failure. */
json_t *stream_read_object(struct input *in, const struct streamed_member *members, void *context,
                           struct error *err);

#endif
