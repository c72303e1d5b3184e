/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Output that replaces a file whole or not at all. Until the output is committed, it goes to a
 * temporary file, so only one outfile may be open at a time. */
#ifndef LML_UTIL_OUTFILE_H
#define LML_UTIL_OUTFILE_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/types.h>

#include "util/error.h"
#include "util/vec.h"

struct outfile;

enum outfile_flags {
    OUTFILE_KEEP_IF_SAME = 1, /* leave the file alone if it already has the text */
    OUTFILE_OWNER_WRITES = 2, /* whatever the umask, only the owner may write to a new file */
    OUTFILE_OWNER_READS = 4,  /* whatever the umask, only the owner may read a new file */
    OUTFILE_NOT_PUBLIC = 8,   /* replace a file that everybody can read as if it were new */
    OUTFILE_PRIVATE = OUTFILE_OWNER_READS | OUTFILE_NOT_PUBLIC
};

/* NULL and "-" mean standard output. Standard output, a descriptor such as /dev/fd/3, a device and
 * a pipe are written as they are. A symbolic link is followed, and a replaced file keeps its
 * permissions. Returns NULL and fills err on failure. */
struct outfile *outfile_open(const char *path, enum outfile_flags flags, struct error *err);

/* Where to write. Errors need no checking before outfile_commit(). */
FILE *outfile_stream(const struct outfile *out);

/* Whether opening path would replace a file that everybody can read. */
bool outfile_would_be_public(const char *path);

/* Whether path names a regular file that is also this input, or one of these inputs. An input of
 * "-" is standard input. */
bool outfile_is_input(const char *path, const char *input);
bool outfile_is_among(const char *path, const struct names *inputs);

/* Whether the output goes to a regular file that everybody can read. */
bool outfile_is_public(const struct outfile *out);

/* Whether the output replaces a file that users other than its owner may write to. */
bool outfile_has_other_writers(const struct outfile *out);

/* Returns -1 and fills err if anything written was lost. */
int outfile_commit(struct outfile *out, struct error *err);

void outfile_destroy(struct outfile *out); /* accepts NULL */

/* Replace the file at path by text. If the text is an edit of the file, give what was read as
 * old_text, and else NULL: a file that has changed meanwhile is then left alone.
 * Returns -1 and fills err in that case, and on failure. */
int outfile_save(const char *path, const char *old_text, const char *text, struct error *err);

/* --- Private: outfile_temp.c has the file that is written out of sight, and then takes the name of
 * its target in one step.
 *
 * The file has no name while it is written, so that even a killed writer leaves nothing. NFS and
 * most parallel file systems cannot do that. There the file has a hidden name, which is removed at
 * exit, on a catchable fatal signal, or else by a later writer to the same folder.
 *
 * Only one temporary file may exist at a time. */

/* Create the file in the target's folder. The kernel applies the umask, or the folder's default
 * ACL, to mode. Returns a descriptor for the caller to close, or -1 with errno set. */
int tempfile_create(const char *target, mode_t mode);

/* Give the file the target's name. Returns -1 with errno set on failure. */
int tempfile_publish(int fd, const char *target);

/* Remove the file, unless it has been published. */
void tempfile_discard(void);

/* --- Private: outfile_permissions.c decides who may use a file that replaces another */

/* Give the new file fd, which only its owner can open, the owner, group, mode and ACL of the file
 * at old_path. Where we may not keep the group, rights are cut so that nobody gains any.
 * Returns -1 with errno set on failure. */
int permissions_copy(int fd, const char *old_path, const struct stat *old);

#endif
