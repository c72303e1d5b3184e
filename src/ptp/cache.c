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

#include "read/libslurm/id_names.h"
#include "read/libslurm/live.h"
#include "read/text/conf.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- Who the SlurmUser is. slurm.conf is read directly, since a cache is there to spare the
 * controller. */

static const char *const usual_paths[] = {
    SLURM_SYSCONFDIR "/slurm.conf", "/etc/slurm/slurm.conf",
    "/run/slurm/conf/slurm.conf", /* where slurmd keeps it on a configless cluster */
};

/* NULL if there is no slurm.conf. */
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

/* False also if no slurm.conf names a SlurmUser. */
static bool is_slurm_user(uid_t uid)
{
    const char *path = find_slurm_conf();
    struct strbuf name = { 0 };
    struct error ignored; /* what was read before an error still counts */
    bool matches;

    if (path)
        conf_each(path, 0, read_entry, &name, &ignored);
    matches = name.len > 0 && is_name_or_id_of(name.data, uid);
    strbuf_release(&name);
    return matches;
}

/* --- The cache */

enum {
    MAX_CLOCK_LEAD_S = 60, /* of a file server over this host */
    OWN_JOBS_TIMEOUT_S = 5 /* a cache is there for the times when the controller is slow */
};

static bool is_trusted_owner(uid_t uid)
{
    return uid == 0 || uid == geteuid() || is_slurm_user(uid);
}

/* Why the open file is not to be used; NULL if the file is fine, and then sets the age. */
static const char *find_fault(int fd, double max_age_s, struct cache_facts *facts)
{
    struct stat st;
    double age_s;

    if (fstat(fd, &st) < 0)
        return strerror(errno);
    if (!S_ISREG(st.st_mode))
        return "not a regular file";
    if (st.st_mode & (S_IWGRP | S_IWOTH))
        return "not trusted, as others can write to it";
    if (!is_trusted_owner(st.st_uid))
        return "not trusted, as its owner is not root, the SlurmUser or you";
    age_s = difftime(time(NULL), st.st_mtime);
    if (age_s > max_age_s || age_s < -MAX_CLOCK_LEAD_S)
        return "stale";
    facts->age_s = MAX((int64_t)age_s, 0);
    return NULL;
}

/* The file is checked after it is opened, so that it cannot be swapped between check and use. */
static struct input *open_cache(const char *path, double max_age_s, struct cache_facts *facts,
                                struct error *err)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* a FIFO must not block us */
    const char *fault;

    if (fd < 0) {
        error_format(err, "%s: %s", path, strerror(errno));
        return NULL;
    }
    fault = find_fault(fd, max_age_s, facts);
    if (fault) {
        error_format(err, "%s: %s", path, fault);
        close(fd);
        return NULL;
    }
    return input_from_fd(fd, path, err);
}

/* A builder with the caller's jobs; if the query fails, an empty builder with a warning. */
static struct builder *begin_with_own_jobs(const struct source *source, bool *has_failed)
{
    double timeout_s = OWN_JOBS_TIMEOUT_S;
    struct builder *builder;
    struct error why;

    if (source->timeout_s > 0)
        timeout_s = MIN(timeout_s, source->timeout_s);
    builder = own_jobs_load(timeout_s, &why);
    *has_failed = !builder;
    if (!builder) {
        builder = builder_create();
        builder_warn(builder, "your jobs are shown as the cache has them: %s", why.text);
    }
    return builder;
}

/* Only the controller knows operators and coordinators, so here they count as ordinary users. */
static struct audience caller_as_audience(void)
{
    uid_t uid = getuid();

    if (uid == 0 || is_slurm_user(uid))
        return (struct audience){ 0 };
    return (struct audience){ .barred = PRIVATE_ALL, .user = user_name(uid) };
}

struct snapshot *cache_load(const char *path, double max_age_s, const struct source *source,
                            struct cache_facts *facts, struct error *err)
{
    struct source cached = *source;
    struct snapshot *snap;

    cached.inputs = (struct names){ 0 };
    cached.is_cache = true;
    cached.audience = caller_as_audience();
    cached.opened = open_cache(path, max_age_s, facts, err);
    if (!cached.opened)
        return NULL;
    if (source->inputs.n > 0)
        snap = load_snapshot(&cached, err);
    else
        snap =
            load_snapshot_onto(begin_with_own_jobs(source, &facts->lacks_own_jobs), &cached, err);
    input_close(cached.opened);
    if (snap && facts->lacks_own_jobs && !snapshot_lists(snap, KIND_JOB)) {
        error_format(err, "%s: the file lists no jobs, and slurmctld does not tell your jobs",
                     path);
        snapshot_destroy(snap);
        return NULL;
    }
    return snap;
}

void cache_warn_if_distrusted(const struct outfile *out, const char *path, struct notes *notes)
{
    if (outfile_has_other_writers(out))
        notes_add(notes,
                  "warning: others can write to %s, so it is not trusted as a cache; chmod go-w "
                  "mends that",
                  path);
}
