/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The lines of an input as the bytes that libxml2 asks for: valid UTF-8, from the first "<" on. */
#ifndef LML_READ_LML_XML_FEED_H
#define LML_READ_LML_XML_FEED_H

#include <stdbool.h>

#include "read/text/decoder.h"
#include "read/text/input.h"
#include "util/strbuf.h"

/* Set the first, and zero the rest. */
struct xml_feed {
    struct input *in;

    int lines_before; /* those above the first "<", which the parser never sees */
    bool has_ended;   /* the input has no more lines */

    /* private */
    struct decoder *windows_1252; /* NULL until it is needed */
    struct strbuf lines;
    size_t sent; /* the bytes of those that the parser has got */
    bool has_started;
};

/* Fill buffer, unless the input ends sooner. Returns the bytes in it, or -1 with err filled. */
int xml_feed_read(struct xml_feed *feed, char *buffer, int size, struct error *err);

/* Lend the rest of the document: the len bytes that the parser has got but not parsed, and all that
 * xml_feed_read() has yet to give. Returns "" if that is too much to hold. Returns NULL and fills
 * err on failure. */
const char *xml_feed_look_ahead(struct xml_feed *feed, const char *unparsed, size_t len,
                                struct error *err);

void xml_feed_release(struct xml_feed *feed);

#endif
