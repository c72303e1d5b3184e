/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Output that replaces a file whole or not at all.
 *
 * Until it is committed, the text goes to a temporary file beside the target. That is removed
 * on failure, at exit and on a catchable fatal signal. Only one may be open at a time. */
#ifndef LML_UTIL_OUTFILE_H
#define LML_UTIL_OUTFILE_H

#include <stdbool.h>
#include <stdio.h>

#include "util/error.h"

struct outfile;

/* NULL and "-" mean standard output; that, devices and pipes are written directly. A symbolic
 * link is followed, and a replaced file keeps its mode. Returns NULL and fills err on failure. */
struct outfile *outfile_open(const char *path, struct error *err);

/* Where to write. Errors need no checking before outfile_commit(). */
FILE *outfile_stream(const struct outfile *out);

/* Whether this is a regular file that users other than its owner may read. */
bool outfile_is_shared(const struct outfile *out);

/* Returns -1 and fills err if anything written was lost. */
int outfile_commit(struct outfile *out, struct error *err);

void outfile_destroy(struct outfile *out); /* accepts NULL */

/* Replace the file at path by text. Returns -1 and fills err on failure. */
int outfile_save(const char *path, const char *text, struct error *err);

#endif
