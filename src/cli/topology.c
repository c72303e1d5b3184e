/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/topology.h"

#include <stdlib.h>

#include "cli/command.h"
#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/cabling.h"

static const struct format {
    const char *name;
    void (*write)(FILE *stream, const struct topology_report *report);
} formats[] = { { "conf", topology_write_conf },
                { "yaml", topology_write_yaml },
                { "json", topology_write_json },
                { "dot", topology_write_dot } };

static int check_file(struct run *run, bool as_json, struct error *err)
{
    struct source source = { .inputs = { &run->args.check, 1, 1 } };
    struct filter filter = { .hosts = run->args.hosts, .hosts_may_be_absent = true };
    struct snapshot *file = run_read(run, &source, err);
    struct selection in_file = { 0 };
    struct findings findings = { 0 };
    FILE *stream;
    int status = -1;

    if (!file)
        return -1;
    if (hostlist_count(filter.hosts, err) == 0) /* an empty -w leaves nothing out of a check */
        filter.hosts = NULL;
    if (filter_apply(&filter, file, &in_file, err) < 0)
        goto done;
    if (filter_apply(&filter, run->snap, &run->selection, err) < 0)
        goto done;
    stream = run_output(run, err);
    if (!stream)
        goto done;
    cabling_check(&findings, file, &in_file, run->snap, &run->selection);
    (as_json ? findings_write_json : findings_write_text)(stream, &findings);
    status = findings.list.n ? EXIT_DIFFERS : EXIT_DONE;
done:
    findings_release(&findings);
    selection_release(&in_file);
    snapshot_destroy(file);
    return status;
}

/* A host that -w names and the source lacks is worth a warning, but is no reason to stop. */
static int choose_nodes(struct run *run, struct error *err)
{
    struct filter filter = { .hosts = run->args.hosts, .hosts_may_be_absent = true };
    struct notes warnings = { 0 };

    if (filter_apply(&filter, run->snap, &run->selection, err) < 0)
        return -1;
    notes_add_names(&warnings, &run->selection.absent.strings, "host", "of -w not found");
    notes_add_all(&run->notes, "warning: ", &warnings);
    notes_release(&warnings);
    return 0;
}

/* What a sound fabric gives rise to as well, and so is no warning. */
static void summarize(struct run *run, const struct slurm_tree *tree)
{
    const struct network *network = &run->snap->network;

    notes_add_names(&run->notes, &tree->left_out, "switch",
                    "left out, having no hosts or being parallel to another");
    for (int i = 0; i < network->switches.n; i++) {
        if (network->switches.v[i].kind)
            run_note(run, "each %s is written as a leaf switch", network->switches.v[i].kind);
    }
    if (tree->root_count > 1)
        run_note(run, "%d unconnected fabrics, each with a root of its own", tree->root_count);
}

static int write_file(struct run *run, const struct format *format, struct error *err)
{
    struct slurm_tree tree = { 0 };
    struct topology_report report = {
        .snap = run->snap,
        .selection = &run->selection,
        .tree = &tree,
        .comments = !run->args.no_comments,
    };
    FILE *stream = NULL;

    slurm_tree_fill(&tree, run->snap, &run->selection);
    if (tree.switches.n == 0)
        error_format(err, "no switch has %s",
                     run->args.hosts ? "a host that -w names" : "any of the nodes");
    else if (format != formats || topology_check_conf(&report, err) == 0)
        stream = run_output(run, err);
    if (stream)
        format->write(stream, &report);
    if (stream && format->write != topology_write_dot) /* which leaves nothing out */
        summarize(run, &tree);
    slurm_tree_release(&tree);
    return stream ? EXIT_DONE : -1;
}

int cmd_topology(struct run *run, struct error *err)
{
    struct args *args = &run->args;
    const char *name = text_or(args->format, args->json ? "json" : "conf");
    bool as_json = text_equal(name, "json");
    const struct format *format = NULL;

    for (int i = 0; i < ARRAY_LEN(formats); i++)
        format = text_equal(name, formats[i].name) ? &formats[i] : format;
    if (!format)
        return error_set(err, "--format: \"%s\" is none of conf, yaml, json and dot", name);
    if (!as_json && (run_exclude(args->json, args->format, "--json and --format", err) < 0 ||
                     run_exclude(args->check, args->format, "--check and --format", err) < 0))
        return -1;
    args->source.switches_suffice = true;
    args->source.fabric.hosts = args->hosts;
    if (hostlist_count(args->hosts, err) < 0 || run_load(run, err) < 0)
        return -1;
    if (run->snap->network.switches.n == 0)
        return error_set(err,
                         "the source has no switches; use --fabric, or -t FILE for a saved dump");
    if (args->source.fabrics.n && run->snap->cluster.fabric_gaps && !args->allow_partial)
        return error_set(err,
                         "the scan lost part of the fabric (%s); --allow-partial takes the rest",
                         run->snap->cluster.fabric_gaps);
    if (args->check)
        return check_file(run, as_json, err);
    if (choose_nodes(run, err) < 0)
        return -1;
    return write_file(run, format, err);
}
