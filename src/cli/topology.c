/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/topology.h"

#include <stdlib.h>

#include "cli/command.h"
#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/diff.h"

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
    struct snapshot *file = run_read(run, &source, err);
    FILE *stream = file ? run_output(run, err) : NULL;
    struct findings findings = { 0 };
    int status = -1;

    if (stream) {
        cabling_check(&findings, file, run->snap, run->args.hosts);
        (as_json ? findings_write_json : findings_write_text)(stream, &findings);
        status = findings.list.n ? EXIT_DIFFERS : EXIT_DONE;
    }
    findings_release(&findings);
    snapshot_destroy(file);
    return status;
}

/* A host that -w names and the source lacks is worth a warning, but is no reason to stop. */
static bool *choose_nodes(struct run *run)
{
    bool *chosen = xcalloc((size_t)run->snap->nodes.n, sizeof *chosen);
    struct strtab absent = { 0 };
    struct hostlist_walk walk;

    for (int i = 0; i < run->snap->nodes.n; i++)
        chosen[i] = !run->args.hosts;
    hostlist_begin(&walk, run->args.hosts);
    for (const char *host; (host = hostlist_next(&walk));) {
        int node = snapshot_find(run->snap, KIND_NODE, host);

        if (node >= 0)
            chosen[node] = true;
        else
            strtab_add(&absent, host);
    }
    snapshot_warn_names(run->snap, &absent.strings, "host", "of -w not found");
    for (int i = 0; i < run->snap->warnings.n; i++)
        run_note(run, "warning: %s", run->snap->warnings.v[i]);
    strtab_release(&absent);
    return chosen;
}

/* What a sound fabric gives rise to as well, and so is no warning. */
static void summarize(struct run *run, struct slurm_tree *outline)
{
    struct snapshot *snap = run->snap;
    int first = snap->warnings.n;

    snapshot_warn_names(snap, &outline->left_out, "switch",
                        "left out, having no hosts or being parallel to another");
    for (int i = first; i < snap->warnings.n; i++)
        run_note(run, "%s", snap->warnings.v[i]);
    for (int i = 0; i < snap->switches.n; i++) {
        if (snap->switches.v[i].kind)
            run_note(run, "each %s is written as a leaf switch", snap->switches.v[i].kind);
    }
    if (outline->roots > 1)
        run_note(run, "%d unconnected fabrics, each with a root of its own", outline->roots);
}

static int write_file(struct run *run, const struct format *format, struct error *err)
{
    bool *chosen = choose_nodes(run);
    struct slurm_tree outline = { 0 };
    struct topology_report report = { run->snap, &outline, chosen, !run->args.no_comments };
    FILE *stream = NULL;

    slurm_tree_fill(&outline, run->snap, chosen);
    if (outline.list.n == 0)
        error_format(err, "no switch has %s",
                     run->args.hosts ? "a host that -w names" : "any of the nodes");
    else if (format != formats || topology_check_conf(&report, err) == 0)
        stream = run_output(run, err);
    if (stream)
        format->write(stream, &report);
    if (stream && format->write != topology_write_dot) /* which leaves nothing out */
        summarize(run, &outline);
    slurm_tree_release(&outline);
    free(chosen);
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
    if (run->snap->switches.n == 0)
        return error_set(err,
                         "the source has no switches; use --fabric, or -t FILE for a saved dump");
    if (args->source.fabrics.n && run->snap->cluster.fabric_gaps && !args->allow_partial)
        return error_set(err,
                         "the scan lost part of the fabric (%s); --allow-partial takes the rest",
                         run->snap->cluster.fabric_gaps);
    return args->check ? check_file(run, as_json, err) : write_file(run, format, err);
}
