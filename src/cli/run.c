/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/run.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/slurm/own_job.h"
#include "util/guess.h"
#include "util/text.h"

#define PROGRESS "Scanning the fabric..."

void run_init(struct run *run, const struct args *args)
{
    const struct shared_options *shared = args_values(args, &general_group);

    *run = (struct run){
        .args = args,
        .shared = shared,
        .source = shared->source,
        .filter = shared->filter,
        .quiet = shared->quiet,
    };
    run->filter.partitions = shared->partitions.data;
    run->filter.users = shared->users.data;
    run->filter.accounts = shared->accounts.data;
    run->filter.states = shared->states.data;
    run->filter.switches = shared->switches.data;
    if (shared->anonymize)
        run->source.aliases = &run->aliases;
}

void run_release(struct run *run)
{
    outfile_destroy(run->out);
    selection_release(&run->selection);
    display_destroy(run->display);
    snapshot_destroy(run->snap);
    aliases_release(&run->aliases);
    free(run->user_aliases);
    free(run->accounts);
    notes_release(&run->notes);
}

void run_warn_of_names(struct run *run, const struct names *names, const char *noun,
                       const char *what)
{
    struct notes warnings = { 0 };

    notes_add_names(&warnings, names, noun, what);
    notes_add_all(&run->notes, "warning: ", &warnings);
    notes_release(&warnings);
}

/* A snapshot has one topology, but from Slurm 25.05 a partition may use another of topology.yaml.
 * Slurm does not tell the name of its default topology, so the shown one may have no name. */
void run_check_job_topology(struct run *run, int job)
{
    const char *name = run->snap->jobs.v[job].partition;
    const struct partition *partition = snapshot_lookup(run->snap, KIND_PARTITION, name);
    const char *shown = run->snap->cluster.topology;

    if (!partition || !partition->topology || text_equal(partition->topology, shown))
        return;
    run_note(run,
             "warning: partition %s uses topology \"%s\", which %s the one shown; choose it with "
             "--topology-name",
             name, partition->topology, shown ? "is not" : "may not be");
}

bool run_has_filter(const struct run *run)
{
    return !filter_is_empty(&run->filter);
}

static bool wants_progress(const struct run *run, const struct source *source)
{
    return source->fabrics.n > 0 && !run->quiet && isatty(STDERR_FILENO);
}

/* The aliases of an anonymous report are numbered as in the whole snapshot. */
void run_load_only(struct run *run, enum state_part part)
{
    const struct filter *filter = &run->filter;

    if (run->source.aliases)
        return;
    if (filter->states)
        part = MIN(part, NODES_AND_USE);
    if (filter->users || filter->accounts)
        part = MIN(part, NODES_AND_JOBS);
    run->source.needs = (struct query_needs){ part, filter->job };
}

void run_load_own_job(struct run *run)
{
    if (!run_has_filter(run))
        run->source.needs.job_ids = getenv("SLURM_JOB_ID");
}

void run_show_progress(const struct run *run, const struct source *source)
{
    if (wants_progress(run, source))
        fputs(PROGRESS "\r", stderr);
}

void run_clear_progress(const struct run *run, const struct source *source)
{
    if (wants_progress(run, source))
        fprintf(stderr, "%*s\r", (int)strlen(PROGRESS), "");
}

struct snapshot *run_read(struct run *run, const struct source *source, struct error *err)
{
    struct snapshot *snap;

    run_show_progress(run, source);
    snap = run_load_for_output(run, source, err);
    run_clear_progress(run, source);
    if (snap)
        notes_add_all(&run->notes, "warning: ", snap->warnings);
    return snap;
}

int run_load_from(struct run *run, const struct source *source, struct error *err)
{
    run->snap = run_read(run, source, err);
    if (!run->snap)
        return -1;
    run->display = display_create_shown(run->snap, NULL);
    return 0;
}

int run_load(struct run *run, struct error *err)
{
    return run_load_from(run, &run->source, err);
}

static bool names_an_input_to_keep(const struct run *run, const struct token *token)
{
    const char *name = token->option->name;

    if (!token->value || !option_takes_path(token->option))
        return false;
    return !text_equal(name, "output") && !text_equal(name, run->may_replace);
}

static int check_inputs_stay(const struct run *run, const char *path, struct error *err)
{
    for (int i = 0; i < run->args->given.n; i++) {
        const struct token *token = &run->args->given.v[i];

        if (names_an_input_to_keep(run, token) && outfile_is_input(path, token->value))
            return error_set(err, "the output would replace %s, the file of --%s", path,
                             token->option->name);
    }
    return 0;
}

FILE *run_output_to(struct run *run, const char *path, struct error *err)
{
    if (check_inputs_stay(run, path, err) < 0)
        return NULL;
    run->out = outfile_open(path, run->out_flags, err);
    if (!run->out)
        return NULL;
    run_note_privacy(run);
    return outfile_stream(run->out);
}

FILE *run_output(struct run *run, struct error *err)
{
    const char *path = run->shared->output;

    if (outfile_is_among(path, &run->args->operands)) {
        error_format(err, "the output would replace %s, which is an input", path);
        return NULL;
    }
    return run_output_to(run, path, err);
}

int run_commit(struct run *run, struct error *err)
{
    const struct names *notes = notes_lines(&run->notes);

    if (run->out && outfile_commit(run->out, err) < 0)
        return -1;
    if (run->quiet)
        return 0;
    for (int i = 0; i < notes->n; i++)
        fprintf(stderr, "lml_slurm: %s\n", notes->v[i]);
    return 0;
}

int run_refuse_both(const char *names, struct error *err)
{
    return error_set(err, "%s exclude each other", names);
}

/* --- Choosing nodes and jobs */

#define NOTHING_MATCHES "no node matches the filter"

/* A user who has no job in the snapshot can still be known to this host. */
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

/* Slurm has the names of accounts in lower case. */
static void respell_accounts(struct run *run)
{
    char *accounts = text_in_lower_case(run->filter.accounts);

    free(run->accounts);
    run->accounts = accounts;
    if (run->source.aliases) {
        run->accounts = anonymize_given_accounts(accounts, run->source.aliases);
        free(accounts);
    }
    run->filter.accounts = run->accounts;
}

int run_apply_filter(struct run *run, struct error *err)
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
    if (run->filter.accounts)
        respell_accounts(run);
    return filter_apply(&run->filter, run->snap, &run->selection, err);
}

int run_select(struct run *run, struct error *err)
{
    if (run_apply_filter(run, err) < 0)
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
    if (run_apply_filter(run, err) < 0)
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
    run_note(run,
             "taking all nodes, as the input lacks the nodes of the job that lml_slurm runs in");
    selection_release(&run->selection);
    return select_some(run, err);
}
