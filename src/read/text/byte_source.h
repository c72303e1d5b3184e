/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the bytes of an input come from: a file that may be gzipped, a stream, or memory. */
#ifndef LML_READ_TEXT_BYTE_SOURCE_H
#define LML_READ_TEXT_BYTE_SOURCE_H

#include <stdio.h>

#include "util/error.h"
#include "util/strbuf.h"

struct byte_source;

/* Take over an open file, and unpack it if it is gzipped. */
struct byte_source *byte_source_from_fd(int fd);

/* Take over a stream, and read it as it is. */
struct byte_source *byte_source_from_stream(FILE *stream);

/* Read bytes that the caller keeps. */
struct byte_source *byte_source_from_memory(const void *bytes, size_t len);

void byte_source_close(struct byte_source *source); /* accepts NULL */

/* Append the next 64 KiB, or all that is left. Returns how many bytes that was, so 0 at the end.
 * On failure returns -1 and fills why with the cause, which does not name the file. */
int byte_source_read(struct byte_source *source, struct strbuf *into, struct error *why);

#endif
