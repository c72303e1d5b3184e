/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Who may use a file that replaces another. */
#ifndef LML_UTIL_PERMISSIONS_H
#define LML_UTIL_PERMISSIONS_H

#include <sys/stat.h>

/* Give the new file fd, which only its owner can open, the owner, group, mode and ACL of the file
 * at old_path. Where we may not keep the group, rights are cut so that nobody gains any.
 * Returns -1 with errno set on failure. */
int permissions_copy(int fd, const char *old_path, const struct stat *old);

#endif
