/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/job/description.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analyse/policy/holds.h"
#include "model/setting_table.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    DEFAULT_MAX_ARRAY_SIZE = 1001,
    ANY_TASKS_PER_CORE = UINT16_MAX
};

/* One component, on its way from options to a job. */
struct describer {
    struct job *job;
    struct request *request; /* the job's */
    const struct given_options *given;
    const struct sbatch_values *values;
    struct pool *pool;
};

static struct describer describer_of(struct job *job, const struct submitted_component *component,
                                     struct pool *pool)
{
    return (struct describer){ job, &job->request, &component->given, &component->values, pool };
}

static void note_unmodelled(const struct describer *describer, const char *option)
{
    setting_note_option(describer->pool, &describer->request->unmodelled, option, NULL);
}

/* --- What the options alone tell */

/* Some releases of sbatch refuse these pairs, and our model would ignore one option of a pair. */
static int check_exclusions(const struct sbatch_values *values, struct error *err)
{
    int memory_options = (values->mib_per_node != NONE) + (values->mib_per_cpu != NONE) +
                         (values->mib_per_gpu != NONE);
    const struct {
        bool are_given;
        const char *names;
    } pairs[] = {
        { values->sharing && values->oversubscribe, "--exclusive and --oversubscribe" },
        { values->cpus_per_task > 0 && values->cpus_per_gpu > 0, "-c and --cpus-per-gpu" },
        { values->tasks_per_gpu > 0 && values->tasks_per_node > 0,
          "--ntasks-per-gpu and --ntasks-per-node" },
        { values->tasks_per_gpu > 0 && values->gpus_per_task,
          "--ntasks-per-gpu and --gpus-per-task" },
    };

    if (memory_options > 1)
        return error_set(err, "only one of --mem, --mem-per-cpu and --mem-per-gpu can be given");
    if (values->limit_s > 0 && values->least_limit_s > values->limit_s)
        return error_set(err, "--time-min is longer than --time");
    if (strchr(text_or(values->qos, ""), ','))
        return error_set(err, "--qos is a list, \"%.80s\"; ask for one QOS at a time", values->qos);
    for (int i = 0; i < ARRAY_LEN(pairs); i++) {
        if (pairs[i].are_given)
            return error_set(err, "%s exclude each other", pairs[i].names);
    }
    return 0;
}

static int64_t count_or_none(int64_t count)
{
    return count > 0 ? count : NONE;
}

static void read_counts(struct request *request, const struct sbatch_values *values)
{
    request->min_nodes = count_or_none(values->nodes.min);
    request->max_nodes = count_or_none(values->nodes.max);
    request->tasks = count_or_none(values->tasks);
    request->tasks_per_node = count_or_none(values->tasks_per_node);
    request->tasks_per_core = count_or_none(values->tasks_per_core);
    request->tasks_per_gpu = count_or_none(values->tasks_per_gpu);
    request->cpus_per_task = count_or_none(values->cpus_per_task);
    request->cpus_per_node = count_or_none(values->cpus_per_node);
    request->cpus_per_gpu = count_or_none(values->cpus_per_gpu);
    request->threads_per_core = count_or_none(values->layout.threads);
    request->sockets_per_node = count_or_none(values->layout.sockets);
    request->cores_per_socket = count_or_none(values->layout.cores);
    request->tasks_per_socket = count_or_none(values->tasks_per_socket);
    request->segment_size = count_or_none(values->segment_size);
    request->tmp_disk_mib = count_or_none(values->tmp_disk_mib);
    request->mib_per_node = values->mib_per_node;
    request->mib_per_cpu = values->mib_per_cpu;
    request->mib_per_gpu = values->mib_per_gpu;
    request->switches = count_or_none(values->switches.count);
    request->switch_wait_s = values->switches.wait_s;
}

static int64_t read_flags(const struct describer *describer)
{
    const struct sbatch_values *values = describer->values;
    const struct {
        bool is_given;
        enum request_option option;
    } flags[] = {
        { values->oversubscribe, REQUEST_OVERSUBSCRIBE },
        { values->overcommit, REQUEST_OVERCOMMIT },
        { values->contiguous, REQUEST_CONTIGUOUS },
        { values->spread_job, REQUEST_SPREAD_JOB },
        { values->spread_segments, REQUEST_SPREAD_SEGMENTS },
        { values->consolidate_segments, REQUEST_CONSOLIDATE_SEGMENTS },
        { values->nodes.is_list, REQUEST_NODE_COUNTS },
        { values->least_limit_s > 0 && values->least_limit_s != values->limit_s, REQUEST_TIME_MIN },
        { given_options_have(describer->given, "core-spec thread-spec"), REQUEST_CORE_SPEC },
    };
    int64_t bits = values->sharing | values->binding;

    for (int i = 0; i < ARRAY_LEN(flags); i++) {
        if (flags[i].is_given)
            bits |= flags[i].option;
    }
    return bits;
}

/* One item of --tres-per-task, such as "cpu=4" or "gres/gpu:a100=2". ":" will do for "=". */
static int read_tres_item(const struct describer *describer, char *item, struct error *err)
{
    char *equals = strchr(item, '=');
    int64_t cpus;

    if (equals)
        *equals = ':';
    cpus = text_number(text_after(item, "cpu:"));
    if (cpus > 0)
        describer->request->cpus_per_task = cpus;
    else if (text_after(item, "license/"))
        note_unmodelled(describer, "tres-per-task");
    else if (text_after(item, "gres/"))
        return gres_option_parse(describer->pool, &describer->request->per_task, item, false, err);
    else
        return error_set(err, "\"%s\" is not like cpu=4 or gres/nic=1",
                         describer->values->tres_per_task);
    return 0;
}

static int read_tres_per_task(const struct describer *describer, struct error *err)
{
    char *items = xstrdup(text_or(describer->values->tres_per_task, ""));
    char *rest = describer->values->tres_per_task ? items : NULL;
    int rc = 0;

    while (rest && rc == 0)
        rc = read_tres_item(describer, strsep(&rest, ","), err);
    free(items);
    return rc;
}

/* Many scripts name their GPUs twice, with --gres too. Releases differ on which option wins. */
static int read_gpus_per_node(const struct describer *describer, struct error *err)
{
    const struct resources *of_gres = describer->request->per_node;

    if (gres_option_parse(describer->pool, &describer->request->per_node,
                          describer->values->gpus_per_node, true, err) < 0)
        return error_at(err, "--gpus-per-node");
    if (resources_find(of_gres, RESOURCE_GPU) && describer->request->per_node != of_gres)
        return error_set(err, "--gres=gpu and --gpus-per-node exclude each other, as they differ");
    return 0;
}

static int read_gres(const struct describer *describer, struct error *err)
{
    const struct sbatch_values *values = describer->values;
    struct request *request = describer->request;
    struct pool *pool = describer->pool;

    if (gres_option_parse(pool, &request->per_node, values->gres, false, err) < 0)
        return error_at(err, "--gres");
    if (read_gpus_per_node(describer, err) < 0)
        return -1;
    if (gres_option_parse(pool, &request->per_job, values->gpus, true, err) < 0)
        return error_at(err, "--gpus");
    if (gres_option_parse(pool, &request->per_task, values->gpus_per_task, true, err) < 0)
        return error_at(err, "--gpus-per-task");
    if (read_tres_per_task(describer, err) < 0)
        return error_at(err, "--tres-per-task");
    if (gres_option_parse(pool, &request->per_socket, values->gpus_per_socket, true, err) < 0)
        return error_at(err, "--gpus-per-socket");
    return 0;
}

/* A list with a slash is the name of a file. */
static const char *read_hosts(const struct describer *describer, const char *option,
                              const char *list)
{
    if (!list || !strchr(list, '/'))
        return pool_text(describer->pool, list);
    note_unmodelled(describer, option);
    return NULL;
}

/* NULL without --hint, and beside the options for which sbatch drops the hint. */
static const char *hint_of(const struct describer *describer)
{
    bool is_dropped =
        given_options_have(describer->given, "ntasks-per-core threads-per-core extra-node-info");

    return is_dropped ? NULL : describer->values->hint;
}

/* Releases differ on whether a hint counts beside a number of sockets or cores. */
static void read_hint(const struct describer *describer)
{
    const char *hint = hint_of(describer);

    if (!hint)
        return;
    if (describer->values->layout.sockets > 0 || describer->values->layout.cores > 0)
        note_unmodelled(describer, "hint");
    if (strcasecmp(hint, "multithread") != 0)
        describer->request->threads_per_core = 1;
    if (strcasecmp(hint, "memory_bound") == 0)
        describer->request->cores_per_socket = 1;
}

/* Without -n, a fixed number of nodes gets a task for each thread of their layout. */
static void imply_tasks(const struct describer *describer)
{
    const struct socket_layout *layout = &describer->values->layout;
    struct request *request = describer->request;
    struct error ignored;
    int64_t nodes = MAX(request->min_nodes, hostlist_count(request->required, &ignored));
    double per_node = (double)MAX(layout->sockets, 1) * (double)MAX(layout->cores, 1) *
                      (double)MAX(layout->threads, 1);

    if (request->tasks != NONE || request->tasks_per_node != NONE || request->max_nodes > nodes)
        return;
    if (per_node > 1 && (nodes > 0 || given_options_have(describer->given, "extra-node-info")))
        request->tasks = (int64_t)MIN((double)MAX(nodes, 1) * per_node, INT32_MAX);
}

/* An option that no table has may be a plugin's, and its effect is unknown. */
static void note_other_options(const struct describer *describer)
{
    for (int i = 0; i < describer->given->n; i++) {
        const struct given_option *given = &describer->given->v[i];

        if (!given->option)
            note_unmodelled(describer, given->unknown_name);
        else if (!given->option->type && !given_option_is(given, "core-spec thread-spec"))
            setting_note_option(describer->pool, &describer->request->unmodelled,
                                given->option->name, given->value);
    }
    if (describer->values->nice < 0) /* only an operator may raise a job's priority */
        note_unmodelled(describer, "nice");
    if (describer->values->array.highest >= DEFAULT_MAX_ARRAY_SIZE)
        note_unmodelled(describer, "array");
}

/* Slurm has the names of accounts in lower case. */
struct job description_terms(const struct sbatch_values *values, struct pool *pool)
{
    char *account = text_in_lower_case(text_or(values->account, ""));
    struct job terms;

    record_init(KIND_JOB, &terms);
    terms.partition = pool_text(pool, values->partition);
    terms.account = pool_text(pool, account);
    terms.qos = pool_text(pool, values->qos);
    if (values->limit_s > 0)
        terms.limit_s = values->limit_s;
    free(account);
    return terms;
}

static int describe_component(const struct describer *describer, struct error *err)
{
    const struct sbatch_values *values = describer->values;
    struct request *request = describer->request;

    if (check_exclusions(values, err) < 0)
        return -1;
    read_counts(request, values);
    if (read_gres(describer, err) < 0)
        return -1;
    request->options = read_flags(describer);
    request->preferred = pool_text(describer->pool, values->preferred);
    request->features = pool_text(describer->pool, values->features);
    request->licenses = pool_text(describer->pool, values->licenses);
    request->mcs_label = pool_text(describer->pool, values->mcs_label);
    request->required = read_hosts(describer, "nodelist", values->required);
    request->excluded = read_hosts(describer, "exclude", values->excluded);
    describer->job->reservation = pool_text(describer->pool, values->reservation);
    read_hint(describer);
    imply_tasks(describer);
    note_other_options(describer);
    return 0;
}

static const char *default_name(const struct submission *submission)
{
    if (submission->program)
        return basename(submission->program);
    return submission->components.v[0].values.wrap ? "wrap" : submit_tool_name(submission->tool);
}

int description_begin(struct job_request *request, const struct submission *submission,
                      struct pool *pool, struct error *err)
{
    const struct sbatch_values *first = &submission->components.v[0].values;

    for (int i = 0; i < submission->components.n; i++) {
        struct job job = description_terms(&submission->components.v[i].values, pool);
        struct describer describer = describer_of(&job, &submission->components.v[i], pool);

        if (describe_component(&describer, err) < 0)
            return -1;
        job.name = pool_text(pool, text_or(describer.values->name, default_name(submission)));
        if (submission->script.other_prefix && !first->ignore_pbs)
            setting_note_if(pool, &job.request.unmodelled, KIND_JOB,
                            submission->script.other_prefix, true);
        vec_push(&request->components, job);
    }
    if (first->array.count > 0 && submission->components.n > 1)
        return error_set(err, "sbatch refuses --array for a heterogeneous job");
    request->nice = first->nice;
    request->array_size = first->array.count;
    request->remarks = &submission->remarks;
    return 0;
}

/* --- What depends on the cluster */

static int check_cluster(const struct describer *describer, const struct snapshot *snap,
                         struct error *err)
{
    const char *asked = describer->values->clusters, *own = snap->cluster.name;

    if (!asked || (own && strcasecmp(asked, own) == 0))
        return 0;
    return error_set(err, "--clusters is \"%.80s\", but the state is that of \"%s\"", asked,
                     text_or(own, "a cluster without a name"));
}

/* From Slurm 23.02, a job whose -w lists more nodes than the job can use gets any of those nodes.
 * In earlier releases, sbatch refuses too low an -N, and for too low an -n keeps only the first
 * nodes of the list. */
static int cut_nodelist(const struct describer *describer, const struct snapshot *snap,
                        struct error *err)
{
    struct request *request = describer->request;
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
        request->required = pool_text(describer->pool, kept.data);
    }
    strbuf_release(&kept);
    free(nodes.v);
    return rc;
}

static int check_gpus_named_twice(const struct describer *describer, const struct snapshot *snap,
                                  struct error *err)
{
    const struct sbatch_values *values = describer->values;
    const struct resources *of_gres = NULL;

    if (!values->gpus_per_node || !snapshot_is_since(snap, "26.05"))
        return 0;
    if (gres_option_parse(describer->pool, &of_gres, values->gres, false, err) < 0)
        return -1;
    if (resources_find(of_gres, RESOURCE_GPU))
        return error_set(err,
                         "from Slurm 26.05, --gres=gpu and --gpus-per-node exclude each other");
    return 0;
}

/* --hint=multithread only undoes CR_ONE_TASK_PER_CORE. */
static void allow_all_threads(const struct describer *describer, const struct snapshot *snap)
{
    if (hint_of(describer) && strcasecmp(hint_of(describer), "multithread") == 0 &&
        snap->cluster.terms.select_parameters & SELECT_TASK_PER_CORE)
        describer->request->tasks_per_core = ANY_TASKS_PER_CORE;
}

/* A request has no value for --time-min, and assumes a value within MaxTime. */
static void check_least_time(const struct describer *describer, const struct snapshot *snap)
{
    for (int i = 0; i < snap->partitions.n; i++) {
        const struct partition *partition = &snap->partitions.v[i];

        if (partition->max_time_s > 0 && describer->values->least_limit_s > partition->max_time_s &&
            text_in_list(describer->job->partition, ',', partition->name))
            note_unmodelled(describer, "time-min");
    }
}

static void read_begin_time(const struct describer *describer, struct moment now)
{
    int64_t begin =
        moment_is_known(now) ? begin_time_parse(describer->values->begin, now.local) : NONE;

    if (begin == NONE) {
        note_unmodelled(describer, "begin");
    } else if (begin > now.local) {
        describer->job->reason = "BeginTime";
        describer->job->expected_start = moment_plus(now, begin - now.local);
    }
}

/* The job gets the reason and the dependency that Slurm would show. */
static void read_holds(const struct describer *describer, const struct snapshot *snap)
{
    struct strbuf unfulfilled = { 0 };

    if (describer->values->begin)
        read_begin_time(describer, snap->cluster.time);
    if (describer->values->hold)
        describer->job->reason = "JobHeldUser";
    if (describer->values->dependency &&
        !holds_list_dependency(&unfulfilled, snap, describer->job, describer->values->dependency))
        note_unmodelled(describer, "dependency");
    else
        describer->job->dependency = pool_text(describer->pool, unfulfilled.data);
    strbuf_release(&unfulfilled);
}

int description_finish(struct job_request *request, struct submission *submission,
                       const struct snapshot *snap, struct pool *pool, struct error *err)
{
    if (submission->script.escaped_blank_line > 0 && !snapshot_may_be_since(snap, "24.05"))
        return error_set(
            err,
            "%s:%d: before Slurm 24.05, sbatch ends a word even at an escaped blank; use quotes",
            text_or(submission->program, "standard input"), submission->script.escaped_blank_line);
    for (int i = 0; i < request->components.n; i++) {
        struct describer describer =
            describer_of(&request->components.v[i], &submission->components.v[i], pool);

        if (check_cluster(&describer, snap, err) < 0)
            return -1;
        if (cut_nodelist(&describer, snap, err) < 0)
            return -1;
        if (check_gpus_named_twice(&describer, snap, err) < 0)
            return -1;
        allow_all_threads(&describer, snap);
        check_least_time(&describer, snap);
        read_holds(&describer, snap);
    }
    if (request->array_size > 1)
        notes_add(&submission->remarks,
                  "The answer is for the first of the array's %" PRId64 " tasks.",
                  request->array_size);
    return 0;
}
