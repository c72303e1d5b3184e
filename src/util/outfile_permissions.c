/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Who may use a file that replaces another. */
#include "util/outfile.h"

#include <endian.h>
#include <errno.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "util/xalloc.h"

/* Linux shows an ACL as one of these extended attributes. Setting the attribute also sets the
 * mode. */
#define POSIX_ACL "system.posix_acl_access"
#define NFS4_ACL "system.nfs4_acl"

struct posix_acl {
    struct posix_acl_xattr_header header;
    struct posix_acl_xattr_entry entries[];
};

/* Whether the last call failed only because the file, or its file system, has no such ACL. */
static bool had_no_acl(void)
{
    return errno == ENODATA || errno == ENOTSUP;
}

/* Give fd the owner and group of old, as far as we may. Returns whether fd has got the group. */
static bool copy_ownership(int fd, const struct stat *old)
{
    if (fchown(fd, old->st_uid, old->st_gid) == 0)
        return true;
    return fchown(fd, (uid_t)-1, old->st_gid) == 0; /* only root can give a file away */
}

/* When the group changes, the members of the old group become "others", and some of the others
 * become the group. So group and others get only the rights that both had. */
static mode_t mode_for_another_group(mode_t mode)
{
    mode_t common = (mode >> 3) & mode & S_IRWXO;

    return (mode & S_IRWXU) | (common << 3) | common;
}

/* As mode_for_another_group(), for an ACL, whose named users and groups keep their rights. A member
 * of the new group may have been held back by the entry of any named group. */
static void adapt_to_another_group(struct posix_acl *acl, size_t size)
{
    size_t count = (size - sizeof acl->header) / sizeof acl->entries[0];
    uint16_t common = ACL_READ | ACL_WRITE | ACL_EXECUTE;
    uint16_t of_named_groups = common;

    for (size_t i = 0; i < count; i++) {
        uint16_t tag = le16toh(acl->entries[i].e_tag);
        uint16_t rights = le16toh(acl->entries[i].e_perm);

        if (tag == ACL_GROUP_OBJ || tag == ACL_MASK || tag == ACL_OTHER)
            common &= rights;
        else if (tag == ACL_GROUP)
            of_named_groups &= rights;
    }
    for (size_t i = 0; i < count; i++) {
        uint16_t tag = le16toh(acl->entries[i].e_tag);

        if (tag == ACL_GROUP_OBJ)
            acl->entries[i].e_perm = htole16(common & of_named_groups);
        else if (tag == ACL_OTHER)
            acl->entries[i].e_perm = htole16(common);
    }
}

/* This function and the next return 1 if there was an ACL to copy, 0 if not, and -1 on failure. */
static int copy_posix_acl(int fd, const char *old_path, bool has_group, void *acl)
{
    ssize_t size = getxattr(old_path, POSIX_ACL, acl, XATTR_SIZE_MAX);

    if (size < 0)
        return had_no_acl() ? 0 : -1;
    if (!has_group)
        adapt_to_another_group(acl, (size_t)size);
    return fsetxattr(fd, POSIX_ACL, acl, (size_t)size, 0) < 0 ? -1 : 1;
}

static int copy_nfs4_acl(int fd, const char *old_path, void *acl)
{
    ssize_t size = getxattr(old_path, NFS4_ACL, acl, XATTR_SIZE_MAX);

    if (size < 0)
        return had_no_acl() ? 0 : -1;
    return fsetxattr(fd, NFS4_ACL, acl, (size_t)size, 0) < 0 ? -1 : 1;
}

static int copy_rights(int fd, const char *old_path, mode_t mode, bool has_group, void *acl)
{
    int copied = copy_posix_acl(fd, old_path, has_group, acl);

    if (copied != 0)
        return copied < 0 ? -1 : 0;
    copied = copy_nfs4_acl(fd, old_path, acl);
    if (copied < 0)
        return -1;
    if (copied && has_group)
        return 0;

    /* The default ACL of the folder may have named users whom the old file did not. */
    if (fgetxattr(fd, POSIX_ACL, NULL, 0) > 0 && fremovexattr(fd, POSIX_ACL) < 0)
        return -1;
    fchmod(fd, has_group ? mode : mode_for_another_group(mode)); /* not all file systems can */
    return 0;
}

int permissions_copy(int fd, const char *old_path, const struct stat *old)
{
    void *acl = xcalloc(1, XATTR_SIZE_MAX);
    bool has_group = copy_ownership(fd, old);
    int rc = copy_rights(fd, old_path, old->st_mode & ACCESSPERMS, has_group, acl);

    free(acl);
    return rc;
}
