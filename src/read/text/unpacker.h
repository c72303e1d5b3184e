/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The bytes of a file or pipe, unpacked if they are gzipped.
 *
 * zlib's gzread() does as much, but cannot tell how far a pipe's data has expanded. */
#ifndef LML_READ_TEXT_UNPACKER_H
#define LML_READ_TEXT_UNPACKER_H

#include "util/error.h"

struct unpacker;

/* Take over an open file. */
struct unpacker *unpacker_create(int fd);
void unpacker_destroy(struct unpacker *unpacker); /* accepts NULL */

/* Fill buffer, unless the end comes first. Returns the number of bytes, or -1 with why filled. */
int unpacker_read(struct unpacker *unpacker, char *buffer, int size, struct error *why);

#endif
