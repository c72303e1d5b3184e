/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/id_names.h"

#include <grp.h>
#include <pwd.h>
#include <stdlib.h>

#include "read/libslurm/compat.h"
#include "util/strbuf.h"
#include "util/strtab.h"
#include "util/xalloc.h"

struct id_cache {
    char *(*look_up)(uint32_t id); /* returns a new string, which the cache keeps */
    struct strtab ids;
    struct names names; /* for each id */
};

static char *look_up_user(uint32_t uid)
{
    const struct passwd *user = getpwuid(uid);

    return user ? xstrdup(user->pw_name) : xasprintf("%u", uid);
}

static char *look_up_group(uint32_t gid)
{
    const struct group *group = getgrgid(gid);

    return group ? xstrdup(group->gr_name) : xasprintf("%u", gid);
}

static const char *name_of(struct id_cache *cache, uint32_t id)
{
    int index = strtab_add_bytes(&cache->ids, &id, sizeof id);

    if (index == cache->names.n)
        vec_push(&cache->names, cache->look_up(id));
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

const char *user_group_names(const char *user)
{
    static struct strbuf names;
    const struct passwd *entry = getpwnam(user);
    gid_t *gids = NULL;
    int count = 0;

    if (!entry)
        return NULL;
    while (getgrouplist(user, entry->pw_gid, gids, &count) < 0)
        gids = xreallocarray(gids, (size_t)count, sizeof *gids);
    strbuf_truncate(&names, 0);
    for (int i = 0; gids && i < count; i++) {
        strbuf_separate(&names, ",");
        strbuf_puts(&names, group_name(gids[i]));
    }
    free(gids);
    return names.data;
}

const char *node_state_name(uint32_t state)
{
    static struct id_cache states = { .look_up = slurm_node_state_string_complete };

    return name_of(&states, state);
}
