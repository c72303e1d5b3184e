/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file that is written out of sight, and then takes the name of its target in one step.
 *
 * The file has no name while it is written, so that even a killed writer leaves nothing. NFS and
 * most parallel file systems cannot do that. There the file has a hidden name, which is removed at
 * exit, on a catchable fatal signal, or else by a later writer to the same folder.
 *
 * Only one temporary file may exist at a time. */
#ifndef LML_UTIL_TEMPFILE_H
#define LML_UTIL_TEMPFILE_H

#include <sys/types.h>

/* Create the file in the target's folder. The kernel applies the umask, or the folder's default
 * ACL, to mode. Returns a descriptor for the caller to close, or -1 with errno set. */
int tempfile_create(const char *target, mode_t mode);

/* Give the file the target's name. Returns -1 with errno set on failure. */
int tempfile_publish(int fd, const char *target);

/* Remove the file, unless it has been published. */
void tempfile_discard(void);

#endif
