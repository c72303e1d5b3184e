/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/slurm_user.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/text/conf.h"
#include "util/text.h"
#include "util/xalloc.h"

static const char *const usual_paths[] = {
    SLURM_SYSCONFDIR "/slurm.conf", "/etc/slurm/slurm.conf",
    "/run/slurm/conf/slurm.conf", /* where slurmd keeps it on a configless cluster */
};

/* NULL if there is none. */
static const char *find_slurm_conf(void)
{
    const char *path = getenv("SLURM_CONF");

    if (path)
        return path;
    for (int i = 0; i < ARRAY_LEN(usual_paths); i++) {
        if (access(usual_paths[i], R_OK) == 0)
            return usual_paths[i];
    }
    return NULL;
}

/* If entry sets SlurmUser, replace name by its value. */
static void take_name(struct strbuf *name, const char *entry)
{
    const char *value = text_after_nocase(text_skip_blanks(entry), "SlurmUser");

    if (!value || *text_skip_blanks(value) != '=')
        return;
    value += strspn(value, "=\"" TEXT_BLANKS);
    strbuf_truncate(name, 0);
    strbuf_add(name, value, strcspn(value, "\"" TEXT_BLANKS));
}

static int read_entry(void *name, struct input *in, char *line, int depth, struct error *err)
{
    struct strbuf entry = { 0 };
    int rc = conf_join(&entry, in, line, err);
    const char *included = conf_included_name(entry.data);

    if (rc == 0 && included)
        rc = conf_include(in, included, depth, read_entry, name, err);
    take_name(name, entry.data);
    strbuf_release(&entry);
    return rc;
}

static bool is_name_or_id_of(const char *name, uid_t uid)
{
    const struct passwd *user = getpwnam(name);

    return user ? user->pw_uid == uid : text_number(name) == uid;
}

bool slurm_user_is(uid_t uid)
{
    const char *path = find_slurm_conf();
    struct strbuf name = { 0 };
    struct error ignored; /* what was read before an error still counts */
    bool is_slurm_user;

    if (path)
        conf_each(path, 0, read_entry, &name, &ignored);
    is_slurm_user = name.len > 0 && is_name_or_id_of(name.data, uid);
    strbuf_release(&name);
    return is_slurm_user;
}
