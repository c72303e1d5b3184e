/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/live.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/libslurm/query.h"
#include "read/libslurm/record_pipe.h"
#include "read/scontrol/records.h"
#include "util/subprocess.h"
#include "util/text.h"

#define USE_SAVED_STATE "to read saved state instead, use -i FILE"

struct live {
    struct snapshot *snap;
    const struct live_options *options;
    int64_t deadline;
    bool ask_for_topology, ask_for_cpus;
};

/* libslurm would wait a minute for the file to appear. */
static int check_conf(struct error *err)
{
    const char *path = getenv("SLURM_CONF");
    int fd = path ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1, rc = 0;
    char first;

    if (path && (fd < 0 || (read(fd, &first, 1) < 0 && errno == EISDIR)))
        rc = error_set(err, "SLURM_CONF names \"%s\": %s; " USE_SAVED_STATE, path, strerror(errno));
    if (fd >= 0)
        close(fd);
    return rc;
}

static int read_text(struct snapshot *snap, const char *name, const char *text, struct error *err)
{
    struct input *in = input_from_memory(name, text, strlen(text), err);
    int rc = in ? records_read(snap, in, err) : -1;

    input_close(in);
    return rc;
}

static int exec_scontrol(const void *words)
{
    static const char *const distorting[] = { "SLURM_TOPO_LEN", "SLURM_TIME_FORMAT", "SLURM_JSON",
                                              "SLURM_YAML",     "SLURM_CLUSTERS",    NULL };
    const char *const *rest = words;
    const char *argv[8] = { SLURM_BINDIR "/scontrol" };

    for (int i = 0; distorting[i]; i++)
        unsetenv(distorting[i]);
    for (int i = 0; rest[i]; i++)
        argv[i + 1] = rest[i];
    if (access(argv[0], X_OK) < 0)
        argv[0] = "scontrol";
    return subprocess_exec(argv);
}

static int read_scontrol(const struct live *live, struct snapshot *into, const char *const *words,
                         struct error *err)
{
    struct subprocess child = { 0 };
    int rc = subprocess_call(&child, exec_scontrol, words, live->deadline, err);

    /* It reports some failures only in words. */
    if (rc == 0 && (child.exit_code != 0 || (child.log.len && !child.out.len))) {
        subprocess_describe(&child, err);
        rc = error_at(err, "scontrol");
    }
    if (rc == 0)
        rc = read_text(into, "scontrol's output", strbuf_str(&child.out), err);
    subprocess_release(&child);
    return rc;
}

/* Only a topology that was asked for by name is worth failing for. */
static int topology_failed(struct live *live, struct error *err)
{
    if (live->options->topology_name)
        return error_at(err, "cannot get topology \"%s\"", live->options->topology_name);
    snapshot_drop_switches(live->snap);
    snapshot_warn(live->snap, "no switches are shown, as the topology cannot be had: %s",
                  err->text);
    return 0;
}

/* Take nothing from the text but CPUs, and only for jobs that are where libslurm saw them. */
static void ask_scontrol_for_cpus(struct live *live)
{
    static const char *const words[] = { "--all", "--details", "show", "job", NULL };
    struct snapshot *snap = live->snap, *text = snapshot_create();
    struct error err;

    if (read_scontrol(live, text, words, &err) < 0)
        snapshot_warn(snap, "some jobs' CPUs are counted, not placed: %s", err.text);
    for (int i = 0; i < snap->jobs.n; i++) {
        struct job *job = &snap->jobs.v[i];
        int twin = snapshot_find(text, KIND_JOB, job->id);

        if (job->phase == JOB_ACTIVE && twin >= 0 &&
            text->jobs.v[twin].start_time == job->start_time)
            job->alloc = snapshot_intern(snap, text->jobs.v[twin].alloc);
    }
    snapshot_destroy(text);
}

static void note_no_cpus(struct live *live, const char *why)
{
    live->ask_for_cpus = true;
    snapshot_warn(live->snap, "%s; taking the CPUs of jobs from scontrol", why);
}

static int take_item(struct live *live, const struct record_pipe_item *item, struct error *err)
{
    switch (item->tag) {
    case PIPE_FAILURE:
        return error_set(err, "%s", item->text);
    case PIPE_WARNING:
        snapshot_warn(live->snap, "%s", item->text);
        return 0;
    case PIPE_TOPOLOGY:
        if (read_text(live->snap, "slurmctld's topology", item->text, err) < 0)
            return topology_failed(live, err);
        return 0;
    case PIPE_NO_TOPOLOGY:
        live->ask_for_topology = true;
        return 0;
    case PIPE_NO_CPUS:
        note_no_cpus(live, item->text);
        return 0;
    default:
        return snapshot_add(live->snap, item->tag, &item->record, err);
    }
}

static int explain_end(const struct live *live, const struct subprocess *child, struct error *err)
{
    const char *cause;
    struct error why;

    if (child->timed_out)
        return error_set(err, "slurmctld did not answer within the timeout of %g s",
                         live->options->timeout_s);
    subprocess_describe(child, &why);
    if (child->signal)
        return error_set(err, "libslurm crashed: %s", why.text);
    if (strstr(strbuf_str(&child->log), "configuration source"))
        return error_set(
            err,
            "no Slurm here: there is no slurm.conf and no configless server; " USE_SAVED_STATE);
    cause = strstr(why.text, "error: ");
    cause = cause ? cause + strlen("error: ") : why.text;
    if (strstr(strbuf_str(&child->log), "process configuration file"))
        return error_set(err, "libslurm rejects slurm.conf: %s", cause);
    return error_set(err, "libslurm gave up: %s", cause);
}

static int query(struct live *live, struct subprocess *child, struct error *err)
{
    struct query query = { live->options->topology, !live->ask_for_cpus };

    if (subprocess_call(child, query_run, &query, live->deadline, err) < 0)
        return -1;
    if ((child->signal != SIGSEGV && child->signal != SIGBUS) || !query.cpus)
        return 0;
    /* The likeliest cause is a private record that is not laid out as we think. */
    note_no_cpus(live, "reading libslurm's record of a job crashed");
    subprocess_release(child);
    query.cpus = false;
    return subprocess_call(child, query_run, &query, live->deadline, err);
}

static int read_libslurm(struct live *live, struct error *err)
{
    struct subprocess child = { 0 };
    struct record_pipe_item item = { 0 };
    size_t offset = 0;
    int rc = query(live, &child, err);

    while (rc == 0) {
        if (!record_pipe_get(&child.out, &offset, &item))
            rc = explain_end(live, &child, err);
        else if (item.tag == PIPE_END)
            break;
        else
            rc = take_item(live, &item, err);
    }
    subprocess_release(&child);
    return rc;
}

int live_read(struct snapshot *snap, const struct live_options *options, struct error *err)
{
    const char *name = options->topology ? options->topology_name : NULL;
    const char *const show_topology[] = { "--", "show", "topology", name, NULL };
    struct live live = { .snap = snap,
                         .options = options,
                         .deadline = subprocess_deadline(options->timeout_s),
                         .ask_for_cpus = text_equal(getenv("LML_SLURM_CPUS"), "scontrol") };

    if (name && !query_has_named_topologies())
        return error_set(err, "--topology-name: Slurm %s has only one topology",
                         query_slurm_version());
    if (check_conf(err) < 0 || read_libslurm(&live, err) < 0)
        return -1;
    if (live.ask_for_cpus)
        ask_scontrol_for_cpus(&live);
    if (live.ask_for_topology && read_scontrol(&live, snap, show_topology, err) < 0)
        return topology_failed(&live, err);
    return 0;
}
