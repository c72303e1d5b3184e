/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/load.h"

#include <stdlib.h>
#include <string.h>

#include "read/libslurm/live.h"
#include "read/lml/lml.h"
#include "read/scontrol/records.h"
#include "read/slurm/topology_yaml.h"
#include "read/text/pasted.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

enum format {
    FORMAT_UNKNOWN,
    FORMAT_LISTING,
    FORMAT_XML,
    FORMAT_YAML,
    FORMAT_JSON,
    FORMAT_FABRIC,
    FORMAT_FABRIC_CACHE
};

struct loader {
    const struct source *source;
    double timeout_s;
    struct snapshot *snap;
    struct fabric fabric;
    bool name_used;   /* some input had topologies to choose from */
    bool time_stored; /* some input was LML, which states its time */
};

static enum format format_of_line(const char *line)
{
    if (*line == '<' && (text_is_alpha(line[1]) || line[1] == '?' || line[1] == '!'))
        return FORMAT_XML;
    if (*line == '{' || (*line == '[' && line[1 + strspn(line + 1, "\r" TEXT_BLANKS)] == '{'))
        return FORMAT_JSON;
    if (records_recognizes(line))
        return FORMAT_LISTING;
    if (fabric_text_recognizes(line))
        return FORMAT_FABRIC;
    return topology_yaml_recognizes(line) ? FORMAT_YAML : FORMAT_UNKNOWN;
}

/* The first line that only one format has decides, so prompts and titles do not matter.
 * Nothing but comments is an empty topology.conf. */
static enum format format_of(const char *head)
{
    enum format format = FORMAT_LISTING;
    char *copy;

    if (fabric_is_cache(head))
        return FORMAT_FABRIC_CACHE;
    copy = xstrdup(text_or(text_after(head, "\xef\xbb\xbf"), head));
    pasted_restore(copy);
    for (const char *at = copy; *(at += strspn(at, "\r" TEXT_BLANKS)); at += strcspn(at, "\r\n")) {
        if (*at != '#' && (format = format_of_line(at)) != FORMAT_UNKNOWN)
            break;
    }
    free(copy);
    return format;
}

static int read_input(struct loader *loader, struct snapshot *into, struct input *in,
                      struct error *err)
{
    switch (format_of(input_head(in))) {
    case FORMAT_LISTING:
        if (!*input_head(in) && into == loader->snap) /* as a failed scontrol leaves it */
            snapshot_warn(into, "%s is empty", input_name(in));
        return records_read(into, in, err);
    case FORMAT_XML:
        loader->time_stored = loader->time_stored || into == loader->snap;
        return lml_read(into, in, err);
    case FORMAT_YAML:
        loader->name_used = true;
        return topology_yaml_read(into, in, loader->source->topology_name, err);
    case FORMAT_FABRIC:
        return fabric_text_read(&loader->fabric, in, err);
    case FORMAT_FABRIC_CACHE:
        return fabric_cache_read(&loader->fabric, in, loader->timeout_s, err);
    case FORMAT_JSON:
        return error_set(err, "%s:1: JSON is not read; save scontrol's plain text, without --json",
                         input_name(in));
    default:
        return error_set(err,
                         "%s:1: not a kind of input that we read: scontrol's text, "
                         "topology.conf or .yaml, ibnetdiscover's output, or LML",
                         input_name(in));
    }
}

static int read_files(struct loader *loader, struct snapshot *into, const struct names *paths,
                      struct error *err)
{
    int rc = 0;

    for (int i = 0; i < paths->n && rc == 0; i++) {
        struct input *in = input_open(paths->v[i], err);

        rc = in ? read_input(loader, into, in, err) : -1;
        input_close(in);
    }
    return rc;
}

static int read_state(struct loader *loader, bool with_switches, struct error *err)
{
    const struct source *source = loader->source;
    struct live_options live = { loader->timeout_s, with_switches, source->topology_name };

    if (source->is_cache && source->opened && format_of(input_head(source->opened)) != FORMAT_XML)
        return error_set(err, "%s: not a snapshot", input_name(source->opened));
    if (source->opened && read_input(loader, loader->snap, source->opened, err) < 0)
        return -1;
    if (source->opened || source->inputs.n)
        return read_files(loader, loader->snap, &source->inputs, err);
    if (source->switches_suffice && !with_switches)
        return 0;
    loader->name_used = with_switches;
    return live_read(loader->snap, &live, err);
}

static int take_switches(struct snapshot *snap, const struct snapshot *from, struct error *err)
{
    for (enum kind kind = KIND_SWITCH; kind <= KIND_PHYSICAL_SWITCH; kind++) {
        for (int i = 0; i < snapshot_count(from, kind); i++) {
            if (snapshot_add(snap, kind, snapshot_record(from, kind, i), err) < 0)
                return -1;
        }
    }
    for (int i = 0; i < from->warnings.n; i++)
        snapshot_warn(snap, "%s", from->warnings.v[i]);
    snap->cluster.fabric_gaps = snapshot_intern(snap, from->cluster.fabric_gaps);
    return 0;
}

static int replace_switches(struct loader *loader, struct error *err)
{
    const struct source *source = loader->source;
    struct snapshot *donor = snapshot_create();
    int rc;

    snapshot_drop_switches(loader->snap);
    fabric_release(&loader->fabric);
    loader->fabric = (struct fabric){ 0 };
    rc = read_files(loader, donor, &source->topologies, err);
    if (rc == 0)
        rc = take_switches(loader->snap, donor, err);
    for (int i = 0; i < source->fabrics.n && rc == 0; i++)
        rc = fabric_scan(&loader->fabric, source->fabrics.v[i], loader->timeout_s, err);
    if (rc == 0 && donor->switches.n == 0 && loader->fabric.devices.n == 0)
        snapshot_warn(loader->snap, "%s: there are no switches in it", source->topologies.v[0]);
    snapshot_destroy(donor);
    return rc;
}

static int pin_time(struct loader *loader, struct error *err)
{
    const char *text = getenv("SOURCE_DATE_EPOCH");
    bool saved =
        loader->source->opened || loader->source->inputs.n || loader->source->switches_suffice;
    int64_t epoch = text_number(text);

    if (!text || !*text || loader->time_stored)
        return 0;
    if (epoch < 0 || epoch > TIMESTAMP_MAX)
        return error_set(err, "SOURCE_DATE_EPOCH: \"%s\" is not a count of seconds", text);
    /* Saved input takes nothing from this host, not even its time zone. */
    loader->snap->cluster.time = saved ? epoch : timestamp_from_epoch(epoch);
    return 0;
}

static int load(struct loader *loader, struct error *err)
{
    const struct source *source = loader->source;
    struct snapshot *snap = loader->snap;
    bool replacing = source->topologies.n || source->fabrics.n;
    const struct names *files = source->inputs.n ? &source->inputs : &source->topologies;

    if (read_state(loader, !replacing, err) < 0 || (replacing && replace_switches(loader, err) < 0))
        return -1;
    if (source->topology_name && !loader->name_used && !source->is_cache)
        return error_set(err, "--topology-name: only a topology.yaml has several to choose from");
    if (loader->fabric.devices.n &&
        fabric_to_switches(&loader->fabric, &source->fabric, snap, err) < 0)
        return -1;
    if (snap->cluster.fabric_gaps)
        snapshot_warn(snap, "the fabric is incomplete: %s", snap->cluster.fabric_gaps);
    if (pin_time(loader, err) < 0)
        return -1;
    if (snapshot_finish(snap, err) == 0)
        return 0;
    return snap->nodes.n == 0 && files->n == 1 && text_after(err->text, "no nodes")
               ? error_at(err, "%s", files->v[0])
               : -1;
}

struct snapshot *load_snapshot(const struct source *source, struct error *err)
{
    struct loader loader = { .source = source,
                             .timeout_s =
                                 source->timeout_s > 0 ? source->timeout_s : DEFAULT_TIMEOUT_S,
                             .snap = snapshot_create() };

    if (load(&loader, err) < 0) {
        snapshot_destroy(loader.snap);
        loader.snap = NULL;
    }
    fabric_release(&loader.fabric);
    return loader.snap;
}
