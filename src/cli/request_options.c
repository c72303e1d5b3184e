/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/request_options.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/submit_test.h"
#include "read/libslurm/id_names.h"
#include "util/text.h"
#include "util/xalloc.h"

/* A count that is not given is 0. */
struct request_options {
    int64_t tasks, tasks_per_node, tasks_per_core, tasks_per_gpu;
    int64_t cpus_per_task, cpus_per_node, cpus_per_gpu, threads_per_core;
    int64_t sockets_per_node, cores_per_socket, tasks_per_socket, segment_size;
    struct node_range nodes;
    struct switch_limit switches;
    int64_t mib_per_node, mib_per_cpu, mib_per_gpu;
    int64_t tmp_disk_mib, limit_s, sharing, binding;
    bool oversubscribe, overcommit, contiguous, spread_job, spread_segments, consolidate_segments;
    const char *gres, *gpus, *gpus_per_node, *gpus_per_task, *gpus_per_socket, *tres_per_task;
    const char *partition, *account, *qos, *reservation, *features, *preferred, *licenses,
        *required, *excluded;
};

#define MEMBER(name) offsetof(struct request_options, name)

static const struct option request_table[] = {
    { "nodes", 'N', .value_name = "N[-MAX]", .type = &option_node_range, .member = MEMBER(nodes) },
    { "ntasks", 'n', .value_name = "N", .type = &option_count, .member = MEMBER(tasks) },
    { "cpus-per-task", 'c', .value_name = "N", .type = &option_count,
      .member = MEMBER(cpus_per_task) },
    { "partition", 'p', .value_name = "NAME", .type = &option_text, .member = MEMBER(partition) },
    { "gpus", 'G', .value_name = "[TYPE:]N", .type = &option_text, .member = MEMBER(gpus) },
    { "constraint", 'C', .value_name = "FEATURES", .type = &option_constraint,
      .member = MEMBER(features) },
    { "nodelist", 'w', .value_name = "HOSTS", .type = &option_text, .member = MEMBER(required) },
    { "exclude", 'x', .value_name = "HOSTS", .type = &option_text, .member = MEMBER(excluded) },
    { "gres", .value_name = "NAME[:TYPE]:N", .type = &option_text, .member = MEMBER(gres) },
    { "mem", .value_name = "SIZE", .type = &option_memory, .member = MEMBER(mib_per_node) },
    { "time", .value_name = "TIME", .type = &option_time_limit, .member = MEMBER(limit_s) },
    { "exclusive", .value_name = "user|mcs|topo", .value_is_optional = true,
      .type = &option_exclusive, .member = MEMBER(sharing) },
    { "switches", .value_name = "N[@TIME]", .type = &option_switch_limit,
      .member = MEMBER(switches) },
    { "account", 'A', .value_name = "NAME", .type = &option_text, .member = MEMBER(account) },
    { "qos", .value_name = "NAME", .type = &option_text, .member = MEMBER(qos) },
    { "reservation", .value_name = "NAME", .type = &option_text, .member = MEMBER(reservation) },
    { "licenses", 'L', .value_name = "NAME[:N]", .type = &option_text, .member = MEMBER(licenses) },
    { "mincpus", .value_name = "N", .type = &option_count, .member = MEMBER(cpus_per_node) },
    { "mem-per-cpu", .value_name = "SIZE", .type = &option_memory, .member = MEMBER(mib_per_cpu) },
    { "mem-per-gpu", .value_name = "SIZE", .type = &option_memory, .member = MEMBER(mib_per_gpu) },
    { "cpus-per-gpu", .value_name = "N", .type = &option_count, .member = MEMBER(cpus_per_gpu) },
    { "gpus-per-node", .value_name = "[TYPE:]N", .type = &option_text,
      .member = MEMBER(gpus_per_node) },
    { "gpus-per-task", .value_name = "[TYPE:]N", .type = &option_text,
      .member = MEMBER(gpus_per_task) },
    { "ntasks-per-node", .value_name = "N", .type = &option_count,
      .member = MEMBER(tasks_per_node) },
    { "ntasks-per-core", .value_name = "N", .type = &option_count,
      .member = MEMBER(tasks_per_core) },
    { "ntasks-per-gpu", .value_name = "N", .type = &option_count, .member = MEMBER(tasks_per_gpu) },
    { "threads-per-core", .value_name = "N", .type = &option_count,
      .member = MEMBER(threads_per_core) },
    { "oversubscribe", 's', .type = &option_flag, .member = MEMBER(oversubscribe) },
    { "tres-per-task", .value_name = "gres/NAME:N", .type = &option_gres_as_tres,
      .member = MEMBER(tres_per_task) },
    { "segment", .value_name = "N", .type = &option_count, .member = MEMBER(segment_size) },
    { "spread-segments", .is_rare = true, .type = &option_flag, .member = MEMBER(spread_segments) },
    { "consolidate-segments", .is_rare = true, .type = &option_flag,
      .member = MEMBER(consolidate_segments) },
    { "prefer", .is_rare = true, .value_name = "FEATURES", .type = &option_constraint,
      .member = MEMBER(preferred) },
    { "tmp", .is_rare = true, .value_name = "SIZE", .type = &option_memory,
      .member = MEMBER(tmp_disk_mib) },
    { "gres-flags", .is_rare = true, .value_name = "FLAG", .type = &option_gres_flags,
      .member = MEMBER(binding) },
    { "overcommit", 'O', .is_rare = true, .type = &option_flag, .member = MEMBER(overcommit) },
    { "spread-job", .is_rare = true, .type = &option_flag, .member = MEMBER(spread_job) },
    { "cores-per-socket", .is_rare = true, .value_name = "N", .type = &option_count,
      .member = MEMBER(cores_per_socket) },
    { "ntasks-per-socket", .is_rare = true, .value_name = "N", .type = &option_count,
      .member = MEMBER(tasks_per_socket) },
    { "contiguous", .type = &option_flag, .member = MEMBER(contiguous) },
    { "sockets-per-node", .value_name = "N", .type = &option_count,
      .member = MEMBER(sockets_per_node) },
    { "gpus-per-socket", .value_name = "[TYPE:]N", .type = &option_text,
      .member = MEMBER(gpus_per_socket) },
    { 0 },
};

static const struct request_options defaults = {
    .switches.wait_s = NONE,
    .mib_per_node = NONE,
    .mib_per_cpu = NONE,
    .mib_per_gpu = NONE,
};

const struct option_group request_group = {
    .options = request_table,
    .section = SECTION_SBATCH,
    .last_value_wins = true,
    .size = sizeof defaults,
    .defaults = &defaults,
};

struct asker_options {
    const char *user;
};

static const struct option asker_table[] = {
    { "user", 'u', .value_name = "NAME", .type = &option_text,
      .member = offsetof(struct asker_options, user), .help = "ask for this user" },
    { 0 },
};

const struct option_group asker_group = {
    .options = asker_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct asker_options),
};

#define QOS_HINT "-q means quiet here; for a QOS, use --qos=%s"

/* Read as a row of letters, sbatch's -qhigh would ask for help, and -qxfer exclude node "fer". */
int request_check_option(const struct token *token, struct error *err)
{
    char letter = token->option->letter;

    if (letter == 'q' && token->more_letters)
        return error_set(err, QOS_HINT, token->more_letters);
    if (letter == 't' && time_limit_parse(token->value) != NONE && access(token->value, F_OK) < 0)
        return error_set(err, "-t takes a topology file here; for a time limit, use --time=%s",
                         token->value);
    return 0;
}

static int refuse_operands(const struct run *run, struct error *err)
{
    const struct names *operands = &run->args->operands;

    if (operands->n == 0)
        return 0;
    if (text_equal(operands->v[0], ":"))
        return error_set(err, "a heterogeneous job cannot be described here; submit it on hold, "
                              "and name it with -j");
    if (run->shared->quiet)
        return error_set(err, QOS_HINT, operands->v[0]);
    return error_set(err, "unexpected \"%s\"; name a job with -j, or give the options of sbatch",
                     operands->v[0]);
}

/* With -j, only what "scontrol update" could change for any job may be given. */
static int check_waiting_job(const struct run *run, struct error *err)
{
    const struct asker_options *asker = args_values(run->args, &asker_group);
    const char *id = run->shared->filter.job;
    struct strtab ids = { 0 };
    int id_count;

    strtab_add_items(&ids, id);
    id_count = ids.strings.n;
    strtab_release(&ids);
    if (id_count > 1)
        return error_set(err, "-j takes one job here, but was given %s", id);
    if (asker->user)
        return run_refuse_both("-j and -u", err);
    for (int i = 0; i < run->args->given.n; i++) {
        const struct token *token = &run->args->given.v[i];
        const struct option *option = token->option;

        if (token->group != &request_group ||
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
    bool has_option = false;

    for (int i = 0; i < run->args->given.n; i++)
        has_option |= run->args->given.v[i].group == &request_group;
    if (!has_option)
        return error_set(
            err,
            "name a pending job with -j, or describe one as for sbatch, as in -N 2 -p PARTITION");
    if (run->shared->output)
        return error_set(err, "among sbatch's options, -o or --output would be the job's log: "
                              "leave it out, and to save this report, redirect it with >");
    return 0;
}

static int check_command_line(const struct run *run, struct error *err)
{
    if (refuse_operands(run, err) < 0)
        return -1;
    return run->shared->filter.job ? check_waiting_job(run, err) : check_described_job(run, err);
}

static int64_t given(int64_t count)
{
    return count > 0 ? count : NONE;
}

static int read_gres(struct request *request, const struct request_options *options,
                     struct pool *pool, struct error *err)
{
    if (gres_option_parse(pool, &request->per_node, options->gres, false, err) < 0)
        return error_at(err, "--gres");
    if (options->gpus_per_node && resources_find(request->per_node, RESOURCE_GPU))
        return run_refuse_both("--gres=gpu and --gpus-per-node", err);
    if (gres_option_parse(pool, &request->per_node, options->gpus_per_node, true, err) < 0)
        return error_at(err, "--gpus-per-node");
    if (gres_option_parse(pool, &request->per_job, options->gpus, true, err) < 0)
        return error_at(err, "--gpus");
    if (gres_option_parse(pool, &request->per_task, options->gpus_per_task, true, err) < 0)
        return error_at(err, "--gpus-per-task");
    if (gres_option_parse(pool, &request->per_task, options->tres_per_task, false, err) < 0)
        return error_at(err, "--tres-per-task");
    if (gres_option_parse(pool, &request->per_socket, options->gpus_per_socket, true, err) < 0)
        return error_at(err, "--gpus-per-socket");
    return 0;
}

static void read_counts(struct request *request, const struct request_options *options)
{
    request->min_nodes = given(options->nodes.min);
    request->max_nodes = given(options->nodes.max);
    request->tasks = given(options->tasks);
    request->tasks_per_node = given(options->tasks_per_node);
    request->tasks_per_core = given(options->tasks_per_core);
    request->tasks_per_gpu = given(options->tasks_per_gpu);
    request->cpus_per_task = given(options->cpus_per_task);
    request->cpus_per_node = given(options->cpus_per_node);
    request->cpus_per_gpu = given(options->cpus_per_gpu);
    request->threads_per_core = given(options->threads_per_core);
    request->sockets_per_node = given(options->sockets_per_node);
    request->cores_per_socket = given(options->cores_per_socket);
    request->tasks_per_socket = given(options->tasks_per_socket);
    request->segment_size = given(options->segment_size);
    request->tmp_disk_mib = given(options->tmp_disk_mib);
    request->mib_per_node = options->mib_per_node;
    request->mib_per_cpu = options->mib_per_cpu;
    request->mib_per_gpu = options->mib_per_gpu;
    request->switches = given(options->switches.count);
    request->switch_wait_s = options->switches.wait_s;
}

static int64_t read_flags(const struct request_options *options)
{
    const struct {
        bool is_given;
        enum request_option option;
    } flags[] = {
        { options->oversubscribe, REQUEST_OVERSUBSCRIBE },
        { options->overcommit, REQUEST_OVERCOMMIT },
        { options->contiguous, REQUEST_CONTIGUOUS },
        { options->spread_job, REQUEST_SPREAD_JOB },
        { options->spread_segments, REQUEST_SPREAD_SEGMENTS },
        { options->consolidate_segments, REQUEST_CONSOLIDATE_SEGMENTS },
    };
    int64_t bits = options->sharing | options->binding;

    for (int i = 0; i < ARRAY_LEN(flags); i++) {
        if (flags[i].is_given)
            bits |= flags[i].option;
    }
    return bits;
}

static bool has_only_nodes(const struct request *request)
{
    int64_t tasks = MAX(request->tasks, MAX(request->tasks_per_node, request->tasks_per_gpu));
    int64_t cpus = MAX(request->cpus_per_task, request->cpus_per_node);
    int64_t mib = MAX(request->mib_per_node, request->mib_per_cpu);

    if (request->per_node || request->per_job || request->per_task || request->per_socket)
        return false;
    return tasks == NONE && cpus == NONE && mib == NONE && !(request->options & REQUEST_SHARING);
}

/* sbatch refuses these pairs of options, and here one option of each pair would have no effect. */
static int check_exclusions(const struct request_options *options, struct error *err)
{
    int memory_options = (options->mib_per_node != NONE) + (options->mib_per_cpu != NONE) +
                         (options->mib_per_gpu != NONE);

    if (memory_options > 1)
        return error_set(err, "only one of --mem, --mem-per-cpu and --mem-per-gpu can be given");
    if (options->sharing && options->oversubscribe)
        return run_refuse_both("--exclusive and --oversubscribe", err);
    if (options->cpus_per_task > 0 && options->cpus_per_gpu > 0)
        return run_refuse_both("-c and --cpus-per-gpu", err);
    if (options->tasks_per_gpu > 0 && options->tasks_per_node > 0)
        return run_refuse_both("--ntasks-per-gpu and --ntasks-per-node", err);
    if (options->tasks_per_gpu > 0 && options->gpus_per_task)
        return run_refuse_both("--ntasks-per-gpu and --gpus-per-task", err);
    return 0;
}

static int describe_job(struct asked_job *asked, const struct request_options *options,
                        struct error *err)
{
    struct job job;
    struct request *request = &job.request;

    if (check_exclusions(options, err) < 0)
        return -1;
    record_init(KIND_JOB, &job);
    read_counts(request, options);
    if (read_gres(request, options, &asked->pool, err) < 0)
        return -1;
    request->options = read_flags(options);
    request->preferred = pool_text(&asked->pool, options->preferred);
    request->features = pool_text(&asked->pool, options->features);
    request->licenses = pool_text(&asked->pool, options->licenses);
    request->required = pool_text(&asked->pool, options->required);
    request->excluded = pool_text(&asked->pool, options->excluded);
    job.reservation = pool_text(&asked->pool, options->reservation);
    asked->has_only_nodes = has_only_nodes(request);
    vec_push(&asked->request.components, job);
    return 0;
}

/* Slurm has the names of accounts in lower case. */
static const char *pool_account(struct pool *pool, const char *given)
{
    char *name = xstrdup(text_or(given, ""));
    const char *pooled;

    for (char *c = name; *c; c++)
        *c = text_to_lower(*c);
    pooled = pool_text(pool, name);
    free(name);
    return pooled;
}

/* What may be given beside -j too. */
static struct job read_terms(const struct request_options *options, struct pool *pool)
{
    struct job terms;

    record_init(KIND_JOB, &terms);
    terms.partition = pool_text(pool, options->partition);
    terms.account = pool_account(pool, options->account);
    terms.qos = pool_text(pool, options->qos);
    if (options->limit_s > 0)
        terms.limit_s = options->limit_s;
    return terms;
}

/* Returns whether that changes the job. */
static bool apply_terms(struct job *job, const struct job *terms)
{
    struct job before = *job;

    job->partition = text_or(terms->partition, job->partition);
    job->account = text_or(terms->account, job->account);
    job->qos = text_or(terms->qos, job->qos);
    if (terms->limit_s > 0)
        job->limit_s = terms->limit_s;
    if (!text_equal(job->partition, before.partition) || job->limit_s != before.limit_s)
        job->reason = NULL; /* which told of the partition's limits */
    return !text_equal(job->partition, before.partition) ||
           !text_equal(job->account, before.account) || !text_equal(job->qos, before.qos) ||
           job->limit_s != before.limit_s;
}

/* From Slurm 23.02, a job whose -w lists more nodes than the job can use gets any of those nodes.
 * In earlier releases, sbatch refuses too low an -N, and for too low an -n keeps only the first
 * nodes of the list. */
static int cut_nodelist(struct asked_job *asked, const struct snapshot *snap, struct error *err)
{
    struct request *request = &asked->request.components.v[0].request;
    struct ints nodes = { 0 };
    struct strbuf kept = { 0 };
    int rc = 0;

    if (snapshot_may_be_since(snap, "23.02"))
        return 0;
    snapshot_find_hosts(snap, request->required, &nodes, NULL);
    ints_sort_unique(&nodes);
    if (request->max_nodes != NONE && request->max_nodes < nodes.n) {
        rc = error_set(err, "-w names more nodes than -N allows, which Slurm %s refuses",
                       snap->cluster.slurm_version);
    } else if (request->tasks != NONE && request->tasks < nodes.n) {
        nodes.n = (int)request->tasks;
        snapshot_format(snap, KIND_NODE, &nodes, &kept);
        request->required = pool_text(&asked->pool, kept.data);
    }
    strbuf_release(&kept);
    free(nodes.v);
    return rc;
}

/* With saved input, there is no user but that of -u. */
static const char *user_asked_for(const struct run *run)
{
    const struct asker_options *asker = args_values(run->args, &asker_group);

    if (asker->user || source_is_saved(&run->source))
        return asker->user;
    return user_name(getuid());
}

static int load_state(struct run *run, enum asked_depth depth, struct error *err)
{
    const char *id = run->shared->filter.job;
    const char *user = id ? NULL : user_asked_for(run);
    bool is_live = !source_is_saved(&run->source);

    if (is_live && user && !run->source.aliases && !text_equal(user, user_name(getuid())) &&
        !getpwnam(user))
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
    struct names options = { 0 };
    struct pool words = { 0 };
    char *partition = NULL;

    for (int i = 0; i < run->args->given.n; i++) {
        const struct token *token = &run->args->given.v[i];
        char *word = xasprintf("--%s%s%s", token->option->name, token->value ? "=" : "",
                               text_or(token->value, ""));

        if (token->group == &request_group)
            vec_push(&options, pool_text(&words, word));
        free(word);
    }
    asked->test = submit_test_run(
        &options, run->source.timeout_s > 0 ? run->source.timeout_s : DEFAULT_TIMEOUT_S,
        &partition);
    asked->request.is_accepted =
        asked->test.outcome == TEST_ACCEPTED || asked->test.outcome == TEST_FOUND_BUSY;
    if (partition && !text_in_list(job->partition, ',', partition))
        job->partition = pool_text(&asked->pool, partition);
    if (run->source.aliases)
        error_format(&asked->test.said, "its words are left out, as they may name people");
    free(partition);
    free(options.v);
    pool_release(&words);
}

static int load_described_job(struct asked_job *asked, struct run *run, enum asked_depth depth,
                              struct error *err)
{
    const struct request_options *options = args_values(run->args, &request_group);
    struct job terms = read_terms(options, &asked->pool);
    const char *user = user_asked_for(run);
    struct job *job;

    if (describe_job(asked, options, err) < 0)
        return -1;
    if (load_state(run, depth, err) < 0)
        return -1;
    job = asked->request.components.v;
    job->owner = pool_text(&asked->pool, user);
    apply_terms(job, &terms);
    if (run->source.aliases)
        anonymize_given_job(job, run->source.aliases, &asked->pool);
    if (depth == ASK_SBATCH_TOO && !source_is_saved(&run->source) &&
        text_equal(user, user_name(getuid())))
        ask_sbatch(asked, run);
    if (job_request_complete(&asked->request, run->snap, err) < 0)
        return -1;
    return cut_nodelist(asked, run->snap, err);
}

static int load_waiting_job(struct asked_job *asked, struct run *run, enum asked_depth depth,
                            struct error *err)
{
    struct job terms = read_terms(args_values(run->args, &request_group), &asked->pool);
    struct job_request *request = &asked->request;

    if (load_state(run, depth, err) < 0)
        return -1;
    if (job_request_of_job(request, run->snap, run->shared->filter.job, err) < 0)
        return -1;
    if (run->source.aliases)
        anonymize_given_job(&terms, run->source.aliases, &asked->pool);
    for (int i = 0; i < request->components.n; i++)
        request->is_changed |= apply_terms(&request->components.v[i], &terms);
    request->is_accepted = !request->is_changed;
    return job_request_complete(request, run->snap, err);
}

int asked_job_load(struct asked_job *asked, struct run *run, enum asked_depth depth,
                   struct error *err)
{
    if (check_command_line(run, err) < 0)
        return -1;
    if (run->shared->filter.job)
        return load_waiting_job(asked, run, depth, err);
    return load_described_job(asked, run, depth, err);
}

void asked_job_release(struct asked_job *asked)
{
    job_request_release(&asked->request);
    pool_release(&asked->pool);
}
