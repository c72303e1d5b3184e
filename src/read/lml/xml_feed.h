/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The lines of an input as the bytes that libxml2 asks for: valid UTF-8, from the first "<" on. */
#ifndef LML_READ_LML_XML_FEED_H
#define LML_READ_LML_XML_FEED_H

#include <stdbool.h>

#include "read/text/decoder.h"
#include "read/text/input.h"
#include "util/strbuf.h"

/* Set the first two, and zero the rest. */
struct xml_feed {
    struct input *in;
    const char *const *unread; /* as struct xml_handler has it */

    int lines_before; /* those above the first "<", which the parser never sees */
    bool has_ended;   /* the input has no more lines */

    /* private */
    struct decoder *windows_1252; /* NULL until it is needed */
    struct strbuf lines;
    size_t sent; /* the bytes of those that the parser has got */
    bool has_started;
    struct strbuf awaited; /* within an element that is not read, its end tag; else empty */
};

/* Fill buffer, unless the input ends sooner. Returns the bytes in it, or -1 with err filled. */
int xml_feed_read(struct xml_feed *feed, char *buffer, int size, struct error *err);

void xml_feed_release(struct xml_feed *feed);

#endif
