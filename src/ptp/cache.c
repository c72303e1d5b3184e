/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "read/text/conf.h"
#include "util/text.h"
#include "util/xalloc.h"

static int note_slurm_user(void *user, struct input *in, char *line, int depth, struct error *err)
{
    struct strbuf entry = { 0 };
    int rc = conf_join(&entry, in, line, err);
    const char *included = conf_included_name(entry.data);
    const char *value = text_after_nocase(text_skip_blanks(entry.data), "SlurmUser");

    if (rc == 0 && included)
        rc = conf_include(in, included, depth, note_slurm_user, user, err);
    if (value && *text_skip_blanks(value) == '=') {
        value += strspn(value, "=\"" TEXT_BLANKS);
        strbuf_truncate(user, 0);
        strbuf_add(user, value, strcspn(value, "\"" TEXT_BLANKS));
    }
    strbuf_release(&entry);
    return rc;
}

/* From slurm.conf itself, since asking the controller is what a cache is there to avoid. */
static bool is_slurm_user(uid_t uid)
{
    const char *const paths[] = { getenv("SLURM_CONF"), SLURM_SYSCONFDIR "/slurm.conf",
                                  "/etc/slurm/slurm.conf", "/run/slurm/conf/slurm.conf" };
    struct strbuf name = { 0 };
    const struct passwd *user;
    struct error unreadable;
    bool is;

    for (int i = 0; i < ARRAY_LEN(paths); i++) {
        if (paths[i] && (i == 0 || access(paths[i], R_OK) == 0)) {
            conf_each(paths[i], 0, note_slurm_user, &name, &unreadable);
            break;
        }
    }
    user = name.len ? getpwnam(name.data) : NULL;
    is = user ? user->pw_uid == uid : text_number(name.data) == uid;
    strbuf_release(&name);
    return is;
}

static const char *fault_of(int fd, double max_age_s)
{
    struct stat st;
    double age_s;

    if (fd < 0 || fstat(fd, &st) < 0)
        return strerror(errno);
    if (!S_ISREG(st.st_mode))
        return "not a regular file";
    if (st.st_mode & (S_IWGRP | S_IWOTH))
        return "not trusted, as others can write to it";
    if (st.st_uid != 0 && st.st_uid != geteuid() && !is_slurm_user(st.st_uid))
        return "not trusted, as its owner is not root, the SlurmUser or you";
    age_s = difftime(time(NULL), st.st_mtime);
    return age_s > max_age_s || age_s < -60 ? "stale" : NULL; /* a file server's clock may lead */
}

struct input *cache_open(const char *path, double max_age_s, struct error *why)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const char *fault = fault_of(fd, max_age_s);

    if (!fault)
        return input_from_fd(fd, path, why);
    error_format(why, "%s: %s", path, fault);
    if (fd >= 0)
        close(fd);
    return NULL;
}
