/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/id_names.h"

#include <grp.h>
#include <pwd.h>

#include "util/strtab.h"
#include "util/xalloc.h"

struct id_cache {
    const char *(*look_up)(uint32_t id);
    struct strtab ids;
    struct names names; /* for each id */
};

static const char *look_up_user(uint32_t uid)
{
    const struct passwd *user = getpwuid(uid);

    return user ? user->pw_name : NULL;
}

static const char *look_up_group(uint32_t gid)
{
    const struct group *group = getgrgid(gid);

    return group ? group->gr_name : NULL;
}

static const char *name_of(struct id_cache *cache, uint32_t id)
{
    int index = strtab_add_bytes(&cache->ids, &id, sizeof id);

    if (index == cache->names.n) {
        const char *name = cache->look_up(id);

        vec_push(&cache->names, name ? xstrdup(name) : xasprintf("%u", id));
    }
    return cache->names.v[index];
}

const char *user_name(uint32_t uid)
{
    static struct id_cache users = { .look_up = look_up_user };

    return name_of(&users, uid);
}

const char *group_name(uint32_t gid)
{
    static struct id_cache groups = { .look_up = look_up_group };

    return name_of(&groups, gid);
}
