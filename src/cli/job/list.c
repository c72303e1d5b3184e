/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/job/list.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/job/asked_job.h"
#include "read/libslurm/id_names.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/fit/fit.h"

bool list_is_asked_for(const struct run *run)
{
    const char *ids = run->shared->filter.job;

    if (ids)
        return strchr(ids, ',') != NULL;
    return run->args->operands.n == 0 && !submission_has_loose_options(run->args);
}

static bool names_nothing(const char *list)
{
    return list[strspn(list, ",")] == '\0';
}

/* -p and -A narrow the whole queue. */
static int check_options(const struct run *run, bool is_whole_queue, struct error *err)
{
    const char *list = is_whole_queue ? "--queue" : "a list of jobs";

    if (run->args->operands.n > 0)
        return error_set(err, "unexpected \"%s\" beside %s", run->args->operands.v[0], list);
    for (int i = 0; i < run->args->given.n; i++) {
        const struct token *token = &run->args->given.v[i];
        bool narrows =
            is_whole_queue && text_in_list("partition account", ' ', token->option->name);

        if (text_in_list("job user", ' ', token->option->name) && names_nothing(token->value))
            return error_set(err, "--%s is given an empty list", token->option->name);
        if ((submission_takes(token) && !narrows) || text_equal(token->option->name, "room"))
            return error_set(err, "--%s is for one job, and not for %s", token->option->name, list);
    }
    return 0;
}

/* The jobs of -j are left to add_named_jobs(), since the filter takes only jobs that have nodes. */
static void set_filter(struct run *run, bool is_whole_queue)
{
    const struct asker_options *asker = args_values(run->args, &asker_group);
    const struct sbatch_values *values = args_values(run->args, &sbatch_group);

    run->filter = (struct filter){ .users = asker->users,
                                   .partitions = values->partition,
                                   .accounts = values->account };
    if (!is_whole_queue && !asker->users && !run->shared->filter.job)
        run->filter.users = user_name(getuid());
}

static int load_state(struct run *run, struct error *err)
{
    const char *users = run->filter.users;
    bool is_one_user = users && !strchr(users, ',');

    run->source.with_limits = true;
    run->source.user =
        (struct query_user){ is_one_user ? users : NULL, .needs_others = run->source.aliases,
                             .is_whoever_waits = true };
    run->snap = run_read(run, &run->source, err);
    if (!run->snap || snapshot_require(run->snap, KIND_PARTITION, err) < 0)
        return -1;
    if (!snapshot_lists(run->snap, KIND_JOB))
        return error_set(err,
                         "the input lists no jobs; add the output of \"scontrol -d show job\"");
    return run_apply_filter(run, err);
}

/* A job that has started meanwhile is no reason to refuse the list. */
static int add_named_jobs(bool *is_wanted, struct run *run, const char *id, struct error *err)
{
    struct ints found = { 0 };
    bool has_waiting = false;

    if (filter_find_jobs(run->snap, id, &found, err) < 0)
        return -1;
    for (int i = 0; i < found.n; i++) {
        is_wanted[found.v[i]] = run->selection.has_job[found.v[i]];
        has_waiting |= run->snap->jobs.v[found.v[i]].state.phase == JOB_WAITING;
    }
    if (!has_waiting)
        run_note(run, "job %s is %s, not pending", id, run->snap->jobs.v[found.v[0]].state.text);
    free(found.v);
    return 0;
}

static int choose_jobs(bool *is_wanted, struct run *run, struct error *err)
{
    struct strtab ids = { 0 };
    int rc = 0;

    if (!run->shared->filter.job) {
        for (int i = 0; i < run->snap->jobs.n; i++)
            is_wanted[i] = run->selection.has_job[i];
        return 0;
    }
    strtab_add_items(&ids, run->shared->filter.job);
    for (int i = 0; i < ids.strings.n && rc == 0; i++)
        rc = add_named_jobs(is_wanted, run, ids.strings.v[i], err);
    strtab_release(&ids);
    return rc;
}

static bool may_lack_jobs(const struct run *run)
{
    return line_may_have_hidden_jobs(run->snap) &&
           !text_equal(run->filter.users, user_name(getuid()));
}

static void write_text(FILE *stream, const struct run *run, const struct job_list *list,
                       bool is_whole_queue)
{
    const char *users = run->filter.users;

    if (list->jobs.n == 0) {
        fprintf(stream, "No job%s%s is %s.\n", users ? " of " : "", text_or(users, ""),
                may_lack_jobs(run) ? "shown as waiting" : "waiting");
        return;
    }
    fit_write_list(stream, run->snap, list);
    if (is_whole_queue)
        fit_write_counts(stream, run->snap, list);
}

static int report(struct run *run, const bool *is_wanted, bool is_whole_queue, struct error *err)
{
    FILE *stream = run_output(run, err);
    struct job_list list = { 0 };
    int status = EXIT_DONE;

    if (!stream)
        return -1;
    job_list_judge(&list, run->snap, is_wanted);
    if (run->shared->json) {
        job_list_add_room(&list, run->snap);
        fit_write_list_json(stream, run->snap, &list);
    } else {
        write_text(stream, run, &list, is_whole_queue);
    }
    for (int i = 0; i < list.jobs.n; i++) {
        if (list.jobs.v[i].start.forecast.verdict != VERDICT_NOW)
            status = EXIT_DIFFERS;
    }
    job_list_release(&list);
    return status;
}

int list_run(struct run *run, bool is_whole_queue, struct error *err)
{
    bool *is_wanted;
    int status;

    if (check_options(run, is_whole_queue, err) < 0)
        return -1;
    set_filter(run, is_whole_queue);
    if (load_state(run, err) < 0)
        return -1;
    if (may_lack_jobs(run))
        run_note(run, "PrivateData may keep other users' jobs out of the list");
    is_wanted = xcalloc((size_t)run->snap->jobs.n, sizeof *is_wanted);
    status = choose_jobs(is_wanted, run, err);
    if (status == 0)
        status = report(run, is_wanted, is_whole_queue, err);
    free(is_wanted);
    return status;
}
