/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Text in another encoding, turned into UTF-8 by iconv. */
#ifndef LML_READ_TEXT_DECODER_H
#define LML_READ_TEXT_DECODER_H

#include <sys/types.h>

#include "util/strbuf.h"

struct decoder;

/* The name of the kind of UTF-16 or UTF-32 that a file starts in; NULL for anything else. */
const char *decoder_wide_encoding(const char *start, size_t len);

/* Returns NULL if this system cannot read the encoding. */
struct decoder *decoder_create(const char *encoding);

void decoder_destroy(struct decoder *decoder); /* accepts NULL */

/* Append bytes to text as UTF-8. Returns the number of bytes used, which is less than len if the
 * last character is incomplete, or -1 if the bytes are not valid in the encoding. */
ssize_t decoder_convert(struct decoder *decoder, char *bytes, size_t len, struct strbuf *text);

#endif
