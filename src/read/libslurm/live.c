/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parent's side of a query to slurmctld: start the child of query.c, take the child's records,
 * and ask scontrol for what libslurm does not show. */
#include "read/libslurm/live.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "read/libslurm/id_names.h"
#include "read/libslurm/query.h"
#include "read/libslurm/record_pipe.h"
#include "read/scontrol/records.h"
#include "util/subprocess.h"
#include "util/text.h"
#include "util/xalloc.h"

#define USE_SAVED_STATE "to read saved state instead, use -i FILE"
#define CLUSTER_SEPARATORS ",\"'" TEXT_BLANKS /* Slurm drops quotes */

struct live {
    struct builder *builder;
    const struct live_options *options;
    int64_t deadline;
    bool topology_from_scontrol, cpus_from_scontrol;
    bool topology_is_lost;
};

/* errno for a file that cannot be read, else 0. */
static int why_unreadable(const char *path)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    char first;
    bool is_directory;

    if (fd < 0)
        return errno;
    is_directory = read(fd, &first, 1) < 0 && errno == EISDIR;
    close(fd);
    return is_directory ? EISDIR : 0;
}

/* libslurm would wait a minute for a missing slurm.conf to appear. */
static int check_slurm_conf(struct error *err)
{
    const char *path = getenv("SLURM_CONF");
    int code = path ? why_unreadable(path) : 0;

    if (code)
        return error_set(err, "SLURM_CONF names \"%s\": %s; " USE_SAVED_STATE, path,
                         strerror(code));
    return 0;
}

/* SLURM_CLUSTERS sends Slurm's commands to other clusters by way of slurmdbd, but we only ever ask
 * the controller of slurm.conf, whose cluster the builder must have by now. Fail if the user means
 * another cluster instead, and warn if the user means other clusters too. */
static int check_slurm_clusters(struct builder *builder, struct error *err)
{
    const char *list = text_or(getenv("SLURM_CLUSTERS"), "");
    const char *local = text_or(builder_cluster(builder)->name, "");
    /* A job inherits SLURM_CLUSTERS even if sbatch -M has sent the job to another cluster. */
    bool is_in_local_job = text_equal(getenv("SLURM_CLUSTER_NAME"), local);
    bool names_local = false, names_others = false;
    char *copy = xstrdup(list);
    char *rest;

    for (char *name = strtok_r(copy, CLUSTER_SEPARATORS, &rest); name;
         name = strtok_r(NULL, CLUSTER_SEPARATORS, &rest)) {
        bool is_local = strcasecmp(name, local) == 0;

        if (is_local || strcasecmp(name, "all") == 0)
            names_local = true;
        if (!is_local)
            names_others = true;
    }
    free(copy);
    if (!names_others)
        return 0;
    if (!names_local && !is_in_local_job)
        return error_set(err,
                         "SLURM_CLUSTERS is \"%.100s\", but slurm.conf is that of \"%s\"; unset "
                         "it, set SLURM_CONF to the other cluster's, or save scontrol's output and "
                         "use -i FILE",
                         list, local);
    builder_warn(builder, "SLURM_CLUSTERS is \"%.100s\", but only \"%s\" is shown", list, local);
    return 0;
}

/* A picture of the nodes is of use without the switches. */
static int give_up_topology(struct live *live, struct error *err)
{
    if (live->options->topology_name)
        return error_at(err, "cannot get topology \"%s\"", live->options->topology_name);
    if (live->options->needs_topology)
        return error_at(err, "the answer needs the topology, which -t FILE can give");
    live->topology_is_lost = true;
    builder_drop_switches(live->builder);
    builder_warn(live->builder, "no switches are shown, as the topology cannot be had: %s",
                 err->text);
    return 0;
}

static void give_up_cpus(struct live *live, const char *why)
{
    live->cpus_from_scontrol = true;
    builder_warn(live->builder, "%s; taking the CPUs of jobs from scontrol", why);
}

static int take_switch(struct live *live, const struct netswitch *sw, struct error *err)
{
    if (live->topology_is_lost)
        return 0;
    if (builder_add(live->builder, KIND_SWITCH, sw, err) == 0)
        return 0;
    error_prepend(err, "%s", sw->origin);
    return give_up_topology(live, err);
}

static int take_item(struct live *live, const struct pipe_item *item, struct error *err)
{
    switch (item->tag) {
    case PIPE_FAILURE:
        return error_set(err, "%s", item->text);
    case PIPE_WARNING:
        builder_warn(live->builder, "%s", item->text);
        return 0;
    case PIPE_NO_TOPOLOGY:
        live->topology_from_scontrol = true;
        return 0;
    case PIPE_TOPOLOGY_FAILURE:
        error_format(err, "%s", item->text);
        return give_up_topology(live, err);
    case PIPE_NO_CPUS:
        give_up_cpus(live, item->text);
        return 0;
    case KIND_SWITCH:
        return take_switch(live, &item->record.netswitch, err);
    case KIND_JOB:
        return builder_add_job(live->builder, &item->record.job, item->groups, err);
    default:
        return builder_add(live->builder, item->tag, &item->record, err);
    }
}

/* A line of libslurm's log without the program's name and the level. */
static const char *log_message(const char *line)
{
    const char *level = strstr(line, "error: ");

    return level ? level + strlen("error: ") : line;
}

/* Why the child stopped before it had sent everything. libslurm tells the cause only in words. */
static int explain_early_end(const struct live *live, const struct subprocess *child,
                             struct error *err)
{
    const char *log = strbuf_str(&child->log);
    const char *cause;
    struct error why;

    if (child->timed_out)
        return error_set(err, "slurmctld did not answer within the timeout of %g s",
                         live->options->timeout_s);
    subprocess_describe(child, &why);
    if (child->signal)
        return error_set(err, "libslurm crashed: %s", why.text);
    if (strstr(log, "configuration source"))
        return error_set(
            err,
            "no Slurm here: there is no slurm.conf and no configless server; " USE_SAVED_STATE);
    cause = log_message(why.text);
    if (strstr(log, "process configuration file"))
        return error_set(err, "libslurm rejects slurm.conf: %s", cause);
    return error_set(err, "libslurm gave up: %s", cause);
}

/* Without its plugins, libslurm rejects slurm.conf, exits or fails the first RPC, depending on the
 * release and on whether PluginDir exists. Only the log has the cause, which replaces err. */
static void explain_missing_plugins(const struct subprocess *child, struct error *err)
{
    const char *log = strbuf_str(&child->log);
    struct error why;

    if (!strstr(log, "for PluginDir") && !strstr(log, "cannot create auth context"))
        return;
    subprocess_describe(child, &why);
    error_format(err,
                 "libslurm %s cannot load Slurm's plugins; install them (Debian: "
                 "slurm-wlm-basic-plugins), or rebuild lml_slurm if Slurm was upgraded: %s",
                 query_slurm_version(), log_message(why.text));
}

static int take_items(struct live *live, const struct subprocess *child, struct error *err)
{
    struct pipe_reader reader = { .bytes = &child->out, .pool = builder_pool(live->builder) };
    struct pipe_item item = { 0 };
    int rc = 0;

    while (rc == 0) {
        if (!pipe_get(&reader, &item))
            rc = explain_early_end(live, child, err);
        else if (item.tag == PIPE_END)
            break;
        else
            rc = take_item(live, &item, err);
    }
    if (rc < 0)
        explain_missing_plugins(child, err);
    pipe_reader_release(&reader);
    return rc;
}

static int run_query(struct live *live, struct subprocess *child, struct error *err)
{
    struct query query = { .needs = live->options->needs,
                           .with_limits = builder_wants_limits(live->builder),
                           .user = live->options->user,
                           .with_topology = live->options->with_topology,
                           .with_cpus = !live->cpus_from_scontrol };
    bool has_crashed;

    if (subprocess_call(child, query_run, &query, live->deadline, err) < 0)
        return -1;
    has_crashed = child->signal == SIGSEGV || child->signal == SIGBUS;
    if (!has_crashed || !query.with_cpus)
        return 0;
    /* The likeliest cause is a private record that is not laid out as we think. */
    give_up_cpus(live, "reading libslurm's record of a job crashed");
    subprocess_release(child);
    query.with_cpus = false;
    return subprocess_call(child, query_run, &query, live->deadline, err);
}

static int read_libslurm(struct live *live, struct error *err)
{
    struct subprocess child = { 0 };
    int rc = run_query(live, &child, err);

    if (rc == 0)
        rc = take_items(live, &child, err);
    subprocess_release(&child);
    return rc;
}

int live_exec_command(const char *command, const char *const *arguments)
{
    static const char *const output_variables[] = { "SLURM_TOPO_LEN", "SLURM_TIME_FORMAT",
                                                    "SLURM_JSON", "SLURM_YAML", "SLURM_CLUSTERS" };
    struct names argv = { 0 };

    for (int i = 0; i < ARRAY_LEN(output_variables); i++)
        unsetenv(output_variables[i]);
    vec_push(&argv, command);
    for (const char *const *argument = arguments; *argument; argument++)
        vec_push(&argv, *argument);
    vec_push(&argv, NULL);
    return subprocess_exec(argv.v);
}

static int exec_scontrol(const void *arguments)
{
    static const char own[] = SLURM_BINDIR "/scontrol"; /* of the release that we were built for */

    return live_exec_command(access(own, X_OK) == 0 ? own : "scontrol", arguments);
}

static int read_scontrol_output(struct builder *builder, const struct subprocess *scontrol,
                                struct error *err)
{
    /* scontrol reports some failures only in words. */
    bool has_only_complained = scontrol->log.len > 0 && scontrol->out.len == 0;
    const char *text = strbuf_str(&scontrol->out);
    struct input *in;
    int rc;

    if (scontrol->exit_code != 0 || has_only_complained) {
        subprocess_describe(scontrol, err);
        return error_at(err, "scontrol");
    }
    in = input_from_memory("scontrol's output", text, strlen(text), err);
    rc = in ? records_read(builder, in, err) : -1;
    input_close(in);
    return rc;
}

/* Add the records that scontrol prints. The arguments end in a NULL. */
static int run_scontrol(struct builder *builder, const char *const *arguments, int64_t deadline,
                        struct error *err)
{
    struct subprocess scontrol = { 0 };
    int rc = subprocess_call(&scontrol, exec_scontrol, arguments, deadline, err);

    if (rc == 0)
        rc = read_scontrol_output(builder, &scontrol, err);
    subprocess_release(&scontrol);
    return rc;
}

/* A job's name can forge the rest of scontrol's text, so only the allocations are taken from that
 * text. */
static void read_cpus_from_scontrol(struct live *live)
{
    static const char *const arguments[] = { "--all", "--details", "show", "job", NULL };
    struct builder *listing = builder_create();
    struct error why;

    if (run_scontrol(listing, arguments, live->deadline, &why) < 0)
        builder_warn(live->builder, "some jobs' CPUs are counted, not placed: %s", why.text);
    builder_take_allocations(live->builder, listing);
    builder_destroy(listing);
}

static int read_topology_from_scontrol(struct live *live, struct error *err)
{
    const char *const arguments[] = { "--", "show", "topology", live->options->topology_name,
                                      NULL };

    if (run_scontrol(live->builder, arguments, live->deadline, err) < 0)
        return give_up_topology(live, err);
    builder_cluster(live->builder)->topology =
        pool_text(builder_pool(live->builder), live->options->topology_name);
    return 0;
}

int live_read(struct builder *builder, const struct live_options *options, struct error *err)
{
    struct live live = {
        .builder = builder,
        .options = options,
        .deadline = subprocess_deadline(options->timeout_s),
        .cpus_from_scontrol = text_equal(getenv("LML_SLURM_CPUS"), "scontrol"),
    };

    if (options->with_topology && options->topology_name && !query_has_named_topologies())
        return error_set(err, "--topology-name: Slurm %s has only one topology",
                         query_slurm_version());
    if (check_slurm_conf(err) < 0)
        return -1;
    if (read_libslurm(&live, err) < 0)
        return -1;
    if (options->needs.part >= JOBS_ALONE)
        return 0;
    if (check_slurm_clusters(builder, err) < 0)
        return -1;
    if (live.cpus_from_scontrol && options->needs.part <= NODES_AND_USE &&
        builder_count(builder, KIND_JOB) > 0)
        read_cpus_from_scontrol(&live);
    if (live.topology_from_scontrol)
        return read_topology_from_scontrol(&live, err);
    return 0;
}

struct builder *own_jobs_load(double timeout_s, struct error *err)
{
    struct live_options options = { .timeout_s = timeout_s, .needs.part = OWN_JOBS_ALONE };
    struct builder *builder = builder_create();

    if (live_read(builder, &options, err) < 0) {
        builder_destroy(builder);
        return NULL;
    }
    builder_mark_jobs_current(builder, user_name(getuid()));
    return builder;
}
