/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/load.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "model/build/builder.h"
#include "read/fabric/ibnetdisc.h"
#include "read/formats.h"
#include "read/libslurm/live.h"
#include "read/slurm/topology.h"
#include "util/text.h"
#include "util/timestamp.h"

struct loader {
    const struct source *source;
    struct builder *builder;
    struct fabric fabric;
    double timeout_s;
    struct input_access access; /* to the files of the state */
    bool topology_name_is_used; /* some input had topologies to choose from */
    bool time_is_stored;        /* some input states the time at which it was made */
};

static bool has_own_switches(const struct source *source)
{
    return source->topologies.n > 0 || source->fabrics.n > 0;
}

bool source_is_saved(const struct source *source)
{
    return source->opened || source->inputs.n > 0;
}

static void note_access(struct input_access *access, mode_t mode)
{
    if (!S_ISREG(mode))
        access->has_pipe = true;
    else if (!(mode & S_IROTH))
        access->has_closed_file = true;
}

static int read_input(struct loader *loader, struct builder *into, struct input *in,
                      struct error *err)
{
    const struct format *format = format_of(in);
    struct destination destination = { .builder = into,
                                       .fabric = &loader->fabric,
                                       .topology_name = loader->source->topology_name,
                                       .timeout_s = loader->timeout_s };
    bool is_state = into == loader->builder;

    if (is_state)
        note_access(&loader->access, input_mode(in));
    if (is_state && !*input_head(in)) /* as a failed scontrol leaves it */
        builder_warn(into, "%s is empty", input_name(in));
    if (is_state && format->is_snapshot)
        loader->time_is_stored = true;
    if (format->has_named_topologies)
        loader->topology_name_is_used = true;
    return format->read(&destination, in, err);
}

static int read_files(struct loader *loader, struct builder *into, const struct names *paths,
                      struct error *err)
{
    for (int i = 0; i < paths->n; i++) {
        struct input *in = input_open(paths->v[i], err);
        int rc = in ? read_input(loader, into, in, err) : -1;

        input_close(in);
        if (rc < 0)
            return -1;
    }
    return 0;
}

static int read_saved_state(struct loader *loader, struct error *err)
{
    const struct source *source = loader->source;

    if (source->opened) {
        if (source->is_cache && !format_of(source->opened)->is_snapshot)
            return error_set(err, "%s: not a snapshot", input_name(source->opened));
        if (read_input(loader, loader->builder, source->opened, err) < 0)
            return -1;
    }
    return read_files(loader, loader->builder, &source->inputs, err);
}

static unsigned unneeded_kinds(const struct source *source)
{
    return source->does_without_jobs ? KIND_BIT(KIND_JOB) : 0;
}

/* Tell the builder what the command needs of the state. */
static void prepare_for_state(struct builder *builder, const struct source *source)
{
    unsigned replaced = has_own_switches(source) ? KIND_BIT(KIND_SWITCH) : 0;

    if (source->with_limits)
        builder_want_limits(builder);
    builder_do_without(builder, unneeded_kinds(source) | replaced);
}

static void try_controller(struct loader *loader, const struct live_options *live)
{
    struct error why;

    if (live_read(loader->builder, live, &why) == 0)
        return;
    builder_destroy(loader->builder); /* it may hold a part of the controller's reply */
    loader->builder = builder_create();
    prepare_for_state(loader->builder, loader->source);
    builder_warn(loader->builder, "going on without Slurm's nodes: %s", why.text);
}

static int read_state(struct loader *loader, struct error *err)
{
    const struct source *source = loader->source;
    struct live_options live = { .timeout_s = loader->timeout_s,
                                 .needs = source->needs,
                                 .user = source->user,
                                 .with_topology = !has_own_switches(source),
                                 .needs_topology = source->needs_topology,
                                 .topology_name = source->topology_name };

    if (source_is_saved(source))
        return read_saved_state(loader, err);
    if (source->switches_suffice && has_own_switches(source)) {
        if (source->tries_controller)
            try_controller(loader, &live);
        return 0;
    }
    loader->topology_name_is_used = live.with_topology;
    return live_read(loader->builder, &live, err);
}

/* The files go into a builder of their own, since such a file may hold nodes and jobs too. */
static int read_topology_files(struct loader *loader, struct error *err)
{
    struct builder *files = builder_create();
    int rc;

    builder_do_without(files, KIND_BIT(KIND_JOB));
    rc = read_files(loader, files, &loader->source->topologies, err);
    if (rc == 0)
        rc = builder_take_switches(loader->builder, files, err);
    builder_destroy(files);
    return rc;
}

static int replace_switches(struct loader *loader, struct error *err)
{
    const struct source *source = loader->source;

    builder_drop_switches(loader->builder);
    fabric_release(&loader->fabric);
    if (read_topology_files(loader, err) < 0)
        return -1;
    for (int i = 0; i < source->fabrics.n; i++) {
        const char *port = source->fabrics.v[i];

        if (ibnetdisc_scan(&loader->fabric, port, source->ibdiag_conf, loader->timeout_s, err) < 0)
            return -1;
    }
    if (builder_count(loader->builder, KIND_SWITCH) == 0 && loader->fabric.devices.n == 0)
        builder_warn(loader->builder, "%s: there are no switches in it", source->topologies.v[0]);
    return 0;
}

static int add_fabric(struct loader *loader, struct error *err)
{
    struct cluster *cluster = builder_cluster(loader->builder);

    cluster->fabric_is_fresh = loader->fabric.devices.n > 0;
    if (cluster->fabric_is_fresh) {
        if (fabric_topology_add(loader->builder, &loader->fabric, &loader->source->fabric, err) < 0)
            return -1;
    }
    if (cluster->fabric_gaps)
        builder_warn(loader->builder, "the fabric is incomplete: %s", cluster->fabric_gaps);
    return 0;
}

static int pin_time(struct loader *loader, struct error *err)
{
    const char *text = getenv("SOURCE_DATE_EPOCH");
    int64_t epoch = text_number(text);
    struct cluster *cluster = builder_cluster(loader->builder);

    if (!text || !*text || loader->time_is_stored)
        return 0;
    if (epoch < 0 || epoch > TIMESTAMP_MAX)
        return error_set(err, "SOURCE_DATE_EPOCH: \"%s\" is not a count of seconds", text);
    cluster->next_job_id = NONE; /* the id rises with time, even if no job is left to see */
    if (source_is_saved(loader->source) || loader->source->switches_suffice)
        cluster->time = (struct moment){ epoch, epoch }; /* ignore the local time zone */
    else
        cluster->time = moment_here(epoch);
    return 0;
}

static void choose_display(struct builder *builder, const struct source *source)
{
    struct cluster *cluster = builder_cluster(builder);

    if (source->switch_order)
        cluster->switch_order = text_equal(source->switch_order, "name") ? "name" : NULL;
    if (text_equal(source->group_by, GROUP_BY_SWITCH))
        cluster->group_by = NULL;
    else if (source->group_by)
        cluster->group_by = pool_text(builder_pool(builder), source->group_by);
}

static int read_all(struct loader *loader, struct error *err)
{
    const struct source *source = loader->source;

    prepare_for_state(loader->builder, source);
    if (read_state(loader, err) < 0)
        return -1;
    builder_do_without(loader->builder, unneeded_kinds(source));
    builder_presume_privacy(loader->builder, loader->access);
    if (has_own_switches(source) && replace_switches(loader, err) < 0)
        return -1;
    if (source->topology_name && !loader->topology_name_is_used && !source->is_cache)
        return error_set(err, "--topology-name: only a topology.yaml has several to choose from");
    if (add_fabric(loader, err) < 0)
        return -1;
    if (topology_move_nodes(loader->builder, err) < 0)
        return -1;
    choose_display(loader->builder, source);
    return pin_time(loader, err);
}

static void explain_no_nodes(const struct source *source, struct error *err)
{
    const struct names *files = source->inputs.n ? &source->inputs : &source->topologies;

    error_format(err, "no nodes in the input; add the output of \"scontrol show node\"");
    if (source->opened)
        error_prepend(err, "%s", input_name(source->opened));
    else if (files->n == 1)
        error_prepend(err, "%s", files->v[0]);
}

struct snapshot *load_snapshot(const struct source *source, struct error *err)
{
    return load_snapshot_onto(builder_create(), source, err);
}

struct snapshot *load_snapshot_onto(struct builder *builder, const struct source *source,
                                    struct error *err)
{
    struct loader loader = {
        .source = source,
        .builder = builder,
        .timeout_s = source->timeout_s > 0 ? source->timeout_s : DEFAULT_TIMEOUT_S,
    };
    struct snapshot *snap = NULL;

    if (read_all(&loader, err) == 0) {
        builder_set_audience(loader.builder, source->audience);
        snap = builder_finish(loader.builder, source->aliases, err);
    }
    builder_destroy(loader.builder);
    fabric_release(&loader.fabric);
    if (snap && snap->nodes.n == 0 && !source->may_lack_nodes) {
        explain_no_nodes(source, err);
        snapshot_destroy(snap);
        return NULL;
    }
    return snap;
}
