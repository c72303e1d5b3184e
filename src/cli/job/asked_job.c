/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/job/asked_job.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "analyse/policy/policy.h"
#include "cli/job/description.h"
#include "cli/job/submit_test.h"
#include "read/libslurm/id_names.h"
#include "util/text.h"

static const struct option asker_table[] = {
    { "user", 'u', .value_name = "NAME", .type = &option_text,
      .member = offsetof(struct asker_options, users), .help = "ask for this user" },
    { 0 },
};

const struct option_group asker_group = {
    .options = asker_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct asker_options),
};

/* --- The command line */

#define QOS_HINT "-q means quiet here; for a QOS, use --qos=%s"

/* Read as a row of letters, sbatch's -qhigh would ask for help, and -qxfer exclude node "fer". */
int asked_job_check_option(const struct token *token, struct error *err)
{
    char letter = token->option->letter;

    if (letter == 'q' && token->more_letters)
        return error_set(err, QOS_HINT, token->more_letters);
    if (letter == 't' && time_limit_parse(token->value) != NONE && access(token->value, F_OK) < 0)
        return error_set(err, "-t takes a topology file here; for a time limit, use --time=%s",
                         token->value);
    return 0;
}

static int check_script_operand(const struct run *run, struct error *err)
{
    const struct names *operands = &run->args->operands;
    const char *first = operands->v[0];
    bool is_file = text_equal(first, "-") || access(first, F_OK) == 0;

    if (text_equal(first, ":"))
        return error_set(
            err, "for a heterogeneous job, give the whole command, as in \"sbatch -N 1 : -N 2\"");
    if (!is_file && run->shared->quiet && !strpbrk(first, "./"))
        return error_set(err, QOS_HINT, first);
    if (text_is_digit(*first) && !is_file)
        return error_set(err, "there is no script \"%s\"; name a job with -j", first);
    if (operands->n > 1 && is_file)
        return error_set(
            err, "unexpected \"%s\"; for a script with arguments, put sbatch before its name",
            operands->v[1]);
    return 0;
}

/* With -j, only what "scontrol update" could change for any job may be given. */
static int check_waiting_job(const struct run *run, struct error *err)
{
    const struct asker_options *asker = args_values(run->args, &asker_group);

    if (strchr(run->shared->filter.job, ','))
        return error_set(err, "-j takes one job here, but was given %s", run->shared->filter.job);
    if (asker->users)
        return run_refuse_both("-j and -u", err);
    if (run->args->operands.n > 0)
        return error_set(err, "unexpected \"%s\" beside -j", run->args->operands.v[0]);
    for (int i = 0; i < run->args->given.n; i++) {
        const struct token *token = &run->args->given.v[i];
        const struct option *option = token->option;

        if (!submission_takes(token) ||
            text_in_list("partition account qos time", ' ', option->name))
            continue;
        if (option->letter)
            return error_set(err, "-j and -%c exclude each other", option->letter);
        return error_set(err, "-j and --%s exclude each other", option->name);
    }
    return 0;
}

/* Among options that were pasted from sbatch, -o names the job's log, which must not be lost. */
static int check_described_job(const struct run *run, struct error *err)
{
    const struct asker_options *asker = args_values(run->args, &asker_group);
    bool has_script = run->args->operands.n > 0 && !submission_is_command(run->args);
    bool may_be_pasted = has_script || submission_has_loose_options(run->args);

    if (has_script && check_script_operand(run, err) < 0)
        return -1;
    if (!may_be_pasted && run->args->operands.n == 0)
        return error_set(err, "name a pending job with -j, give a script, or describe a job as for "
                              "sbatch, as in -N 2 -p PARTITION");
    if (may_be_pasted && run->shared->output)
        return error_set(err, "among sbatch's options, -o or --output would be the job's log: "
                              "leave it out, and to save this report, redirect it with >");
    if (asker->users && strchr(asker->users, ','))
        return error_set(err, "-u takes one user beside a job, but was given %s", asker->users);
    return 0;
}

/* --- The job */

/* The user of -u, or else the caller. For a saved input, NULL without -u. */
static const char *user_asked_for(const struct run *run)
{
    const struct asker_options *asker = args_values(run->args, &asker_group);

    if (asker->users || source_is_saved(&run->source))
        return asker->users;
    return user_name(getuid());
}

static int load_state(struct run *run, enum asked_depth depth, struct error *err)
{
    const char *id = run->shared->filter.job;
    const char *user = id ? NULL : user_asked_for(run);
    bool is_other_user = user && !text_equal(user, user_name(getuid()));
    bool must_be_known_here = !source_is_saved(&run->source) && !run->source.aliases;

    if (is_other_user && must_be_known_here && !getpwnam(user))
        return error_set(err, "unknown user \"%s\"", user);
    run->source.with_limits = depth >= ASK_WITH_LIMITS;
    if (run->source.with_limits) /* an anonymous user may be named by an alias */
        run->source.user = (struct query_user){ user, id, .needs_others = run->source.aliases };
    run->snap = run_read(run, &run->source, err);
    return run->snap ? 0 : -1;
}

/* Slurm's submit filter may send the job to another partition. */
static void ask_sbatch(struct asked_job *asked, const struct run *run)
{
    struct job *job = asked->request.components.v;
    double timeout_s = run->source.timeout_s > 0 ? run->source.timeout_s : DEFAULT_TIMEOUT_S;
    char *partition = NULL;

    asked->test = submit_test_run(&asked->submission, timeout_s, &partition);
    asked->request.is_accepted =
        asked->test.outcome == TEST_ACCEPTED || asked->test.outcome == TEST_FOUND_BUSY;
    if (partition && asked->request.components.n == 1 &&
        !text_in_list(job->partition, ',', partition))
        job->partition = pool_text(&asked->pool, partition);
    if (run->source.aliases)
        error_format(&asked->test.said, "its words are left out, as they may name people");
    free(partition);
}

/* Only a typed "-p all" means every partition. A script's "-p all" names a real partition. */
static bool is_partition_typed(const struct submission *submission)
{
    const struct given_option *given =
        given_options_find(&submission->components.v[0].given, "partition");

    return given && !given->place;
}

/* "-p all" is every partition that the user may use, unless a partition is called "all". */
static void expand_all_partitions(struct asked_job *asked, const struct snapshot *snap)
{
    struct job *job = asked->request.components.v;
    struct strbuf names = { 0 };

    if (asked->request.components.n > 1 || !text_equal(job->partition, "all") ||
        snapshot_lookup(snap, KIND_PARTITION, "all"))
        return;
    asked->request.is_for_each_partition = true;
    policy_list_partitions(&names, snap, &asked->request);
    job->partition = text_or(pool_take_text(&asked->pool, &names), job->partition);
}

static bool reads_state_from_stdin(const struct run *run)
{
    for (int i = 0; i < run->args->given.n; i++) {
        const struct token *token = &run->args->given.v[i];

        if (option_takes_path(token->option) && text_equal(token->value, "-"))
            return true;
    }
    return false;
}

/* Within a whole command, our own --json would pass for an option of a plugin. */
static int check_for_our_options(const struct submission *submission, const struct args *args,
                                 struct error *err)
{
    for (int c = 0; c < submission->line.n; c++) {
        const struct given_options *typed = &submission->line.v[c];

        for (int i = 0; i < typed->n; i++) {
            const char *name = typed->v[i].unknown_name;

            if (name && args_is_outer_option(args, name))
                return error_set(err, "--%s is not Slurm's option; put it before \"%s\"", name,
                                 submit_tool_name(submission->tool));
        }
    }
    return 0;
}

static int load_described_job(struct asked_job *asked, struct run *run, enum asked_depth depth,
                              struct error *err)
{
    struct job_request *request = &asked->request;
    const char *user = user_asked_for(run);
    bool is_own_job = !source_is_saved(&run->source) && text_equal(user, user_name(getuid()));

    if (check_described_job(run, err) < 0)
        return -1;
    if (submission_read(&asked->submission, run->args, !reads_state_from_stdin(run), err) < 0)
        return -1;
    if (check_for_our_options(&asked->submission, run->args, err) < 0)
        return -1;
    if (description_begin(request, &asked->submission, &asked->pool, err) < 0)
        return -1;
    if (load_state(run, depth, err) < 0)
        return -1;
    for (int i = 0; i < request->components.n; i++) {
        request->components.v[i].owner = pool_text(&asked->pool, user);
        if (run->source.aliases)
            anonymize_given_job(&request->components.v[i], run->source.aliases, &asked->pool);
    }
    if (is_partition_typed(&asked->submission))
        expand_all_partitions(asked, run->snap);
    if (depth == ASK_SBATCH_TOO && is_own_job && !request->is_for_each_partition)
        ask_sbatch(asked, run);
    if (job_request_complete(request, run->snap, err) < 0)
        return -1;
    return description_finish(request, &asked->submission, run->snap, &asked->pool, err);
}

/* Returns whether the terms change the job. */
static bool apply_terms(struct job *job, const struct job *terms)
{
    struct job before = *job;

    job->partition = text_or(terms->partition, job->partition);
    job->account = text_or(terms->account, job->account);
    job->qos = text_or(terms->qos, job->qos);
    if (terms->limit_s > 0)
        job->limit_s = terms->limit_s;
    if (!text_equal(job->partition, before.partition) || job->limit_s != before.limit_s) {
        job->reason = NULL; /* Slurm's reason may be about the old partition or time limit */
        return true;
    }
    return !text_equal(job->account, before.account) || !text_equal(job->qos, before.qos);
}

static int load_waiting_job(struct asked_job *asked, struct run *run, enum asked_depth depth,
                            struct error *err)
{
    struct job terms = description_terms(args_values(run->args, &sbatch_group), &asked->pool);
    struct job_request *request = &asked->request;

    if (check_waiting_job(run, err) < 0)
        return -1;
    if (load_state(run, depth, err) < 0)
        return -1;
    if (job_request_of_job(request, run->snap, run->shared->filter.job, err) < 0)
        return -1;
    if (run->source.aliases)
        anonymize_given_job(&terms, run->source.aliases, &asked->pool);
    for (int i = 0; i < request->components.n; i++)
        request->is_changed |= apply_terms(&request->components.v[i], &terms);
    request->is_accepted = !request->is_changed;
    expand_all_partitions(asked, run->snap);
    return job_request_complete(request, run->snap, err);
}

int asked_job_load(struct asked_job *asked, struct run *run, enum asked_depth depth,
                   struct error *err)
{
    if (run->shared->filter.job)
        return load_waiting_job(asked, run, depth, err);
    return load_described_job(asked, run, depth, err);
}

void asked_job_release(struct asked_job *asked)
{
    job_request_release(&asked->request);
    submission_release(&asked->submission);
    pool_release(&asked->pool);
}
