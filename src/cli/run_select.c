/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/run_select.h"

#include <pwd.h>
#include <stdlib.h>

#include "read/slurm/own_job.h"
#include "util/guess.h"
#include "util/text.h"

#define NOTHING_MATCHES "no node matches the filter"

/* A user who has no job is known only to this host. */
static int check_user(const struct run *run, const char *user, struct error *err)
{
    const struct snapshot *snap = run->snap;
    char *alias = run->source.aliases ? anonymize_given_users(user, run->source.aliases) : NULL;
    struct guess guess = { .word = user };
    bool has_job = false;

    for (int i = 0; i < snap->jobs.n && !has_job; i++)
        has_job = text_equal(snap->jobs.v[i].owner, text_or(alias, user));
    free(alias);
    if (has_job || getpwnam(user))
        return 0;
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].owner)
            guess_consider(&guess, snap->jobs.v[i].owner);
    }
    if (guess.name)
        return error_set(err, "unknown user \"%.80s\"; did you mean \"%s\"?", user, guess.name);
    return error_set(err, "unknown user \"%.80s\"; \"tree --jobs\" shows who runs jobs", user);
}

static int apply_filter(struct run *run, struct error *err)
{
    struct strtab users = { 0 };
    int rc = 0;

    strtab_add_items(&users, run->filter.users);
    for (int i = 0; i < users.strings.n && rc == 0; i++)
        rc = check_user(run, users.strings.v[i], err);
    strtab_release(&users);
    if (rc < 0)
        return -1;
    if (run->filter.users && run->source.aliases) {
        run->user_aliases = anonymize_given_users(run->filter.users, run->source.aliases);
        run->filter.users = run->user_aliases;
    }
    return filter_apply(&run->filter, run->snap, &run->selection, err);
}

int run_select(struct run *run, struct error *err)
{
    if (apply_filter(run, err) < 0)
        return -1;
    if (run->selection.nodes.n == 0 && run_has_filter(run))
        run_note(run, NOTHING_MATCHES);
    return 0;
}

int run_load_and_select(struct run *run, struct error *err)
{
    if (run_load(run, err) < 0)
        return -1;
    return run_select(run, err);
}

static int select_some(struct run *run, struct error *err)
{
    if (apply_filter(run, err) < 0)
        return -1;
    return run->selection.nodes.n == 0 ? error_set(err, NOTHING_MATCHES) : 0;
}

int run_select_or_own_job(struct run *run, struct error *err)
{
    if (run_has_filter(run))
        return select_some(run, err);
    if (own_job_select(run->snap, &run->selection, err) == 0)
        return 0;
    if (run->source.inputs.n == 0)
        return -1;
    /* A file may be of another cluster, or of another time. */
    run_note(run, "taking all nodes, as the input lacks those of the job that this runs in");
    selection_release(&run->selection);
    return select_some(run, err);
}
