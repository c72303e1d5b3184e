/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Output that replaces a file whole or not at all. Until the output is committed, it goes to a
 * temporary file, so only one outfile may be open at a time. */
#ifndef LML_UTIL_OUTFILE_H
#define LML_UTIL_OUTFILE_H

#include <stdbool.h>
#include <stdio.h>

#include "util/error.h"

struct outfile;

enum outfile_flags {
    OUTFILE_KEEP_IF_SAME = 1, /* leave a file alone that already has the text */
    OUTFILE_OWNER_WRITES = 2, /* whatever the umask, only its owner may write to a new file */
    OUTFILE_OWNER_READS = 4,  /* or even read it */
    OUTFILE_NOT_PUBLIC = 8,   /* a file that everybody can read is replaced as by a new one */
    OUTFILE_PRIVATE = OUTFILE_OWNER_READS | OUTFILE_NOT_PUBLIC
};

/* NULL and "-" mean standard output. That, a descriptor such as /dev/fd/3, a device and a pipe are
 * written as they are. A symbolic link is followed, and a replaced file keeps its permissions.
 * Returns NULL and fills err on failure. */
struct outfile *outfile_open(const char *path, struct error *err);
struct outfile *outfile_open_with(const char *path, enum outfile_flags flags, struct error *err);

/* Where to write. Errors need no checking before outfile_commit(). */
FILE *outfile_stream(const struct outfile *out);

/* Whether opening path would replace a file that everybody can read. */
bool outfile_would_be_public(const char *path);

/* Whether the output goes to a regular file that everybody can read. */
bool outfile_is_public(const struct outfile *out);

/* Whether this replaces a file that users other than its owner may write to. */
bool outfile_has_other_writers(const struct outfile *out);

/* Returns -1 and fills err if anything written was lost. */
int outfile_commit(struct outfile *out, struct error *err);

void outfile_destroy(struct outfile *out); /* accepts NULL */

/* Replace the file at path by text. If the text is an edit of the file, give what was read as
 * old_text, and else NULL: a file that has changed meanwhile is then left alone.
 * Returns -1 and fills err in that case, and on failure. */
int outfile_save(const char *path, const char *old_text, const char *text, struct error *err);

#endif
