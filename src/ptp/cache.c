/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "ptp/slurm_user.h"
#include "read/libslurm/id_names.h"
#include "read/libslurm/live.h"

enum {
    MAX_CLOCK_LEAD_S = 60, /* of a file server over this host */
    OWN_JOBS_TIMEOUT_S = 5 /* a cache is there for the times when the controller is slow */
};

static bool is_trusted_owner(uid_t uid)
{
    return uid == 0 || uid == geteuid() || slurm_user_is(uid);
}

/* Why the open file is not to be used; NULL if it is fine. */
static const char *find_fault(int fd, double max_age_s)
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
    return NULL;
}

/* The file is judged once it is open, so that it cannot be swapped in between. */
static struct input *open_cache(const char *path, double max_age_s, struct error *err)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* a FIFO must not block us */
    const char *fault;

    if (fd < 0) {
        error_format(err, "%s: %s", path, strerror(errno));
        return NULL;
    }
    fault = find_fault(fd, max_age_s);
    if (fault) {
        error_format(err, "%s: %s", path, fault);
        close(fd);
        return NULL;
    }
    return input_from_fd(fd, path, err);
}

/* A builder with the caller's jobs, or else with a warning. */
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

    if (uid == 0 || slurm_user_is(uid))
        return (struct audience){ 0 };
    return (struct audience){ .barred = PRIVATE_ALL, .user = user_name(uid) };
}

struct snapshot *cache_load(const char *path, double max_age_s, const struct source *source,
                            bool *lacks_own_jobs, struct error *err)
{
    struct source cached = *source;
    struct snapshot *snap;

    cached.inputs = (struct names){ 0 };
    cached.is_cache = true;
    cached.audience = caller_as_audience();
    cached.opened = open_cache(path, max_age_s, err);
    if (!cached.opened)
        return NULL;
    if (source->inputs.n > 0)
        snap = load_snapshot(&cached, err);
    else
        snap = load_snapshot_onto(begin_with_own_jobs(source, lacks_own_jobs), &cached, err);
    input_close(cached.opened);
    if (snap && *lacks_own_jobs && !snapshot_lists(snap, KIND_JOB)) {
        error_format(err, "%s: it lists no jobs, and slurmctld does not tell yours", path);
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
