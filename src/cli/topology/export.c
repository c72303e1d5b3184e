/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/topology/export.h"

#include "analyse/links/links.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/topology/topology.h"

struct topology_format {
    const char *name;
    void (*write)(FILE *stream, const struct topology_report *report);

    /* Fails if the format cannot hold the report. NULL if it can hold any. */
    int (*check)(const struct topology_report *report, struct error *err);
    bool shows_cabling; /* every switch and the faulty cables, in place of the tree for Slurm */
};

static const struct topology_format formats[] = {
    { .name = "conf", .write = topology_write_conf, .check = topology_check_conf },
    { .name = "yaml", .write = topology_write_yaml },
    { .name = "json", .write = topology_write_json },
    { .name = "dot", .write = topology_write_dot, .shows_cabling = true },
};

const struct topology_format *topology_format_find(const char *name, struct error *err)
{
    for (int i = 0; i < ARRAY_LEN(formats); i++) {
        if (text_equal(formats[i].name, name))
            return &formats[i];
    }
    error_format(err, "--format: \"%s\" is none of conf, yaml, json and dot", name);
    return NULL;
}

/* A host that -w names and the source lacks is worth a warning, but is no reason to stop. */
static int select_hosts(struct run *run, struct error *err)
{
    struct filter filter = { .hosts = run->shared->filter.hosts, .hosts_may_be_absent = true };

    if (filter_apply(&filter, run->snap, &run->selection, err) < 0)
        return -1;
    run_warn_of_names(run, &run->selection.absent.strings, "host", "of -w not found");
    return 0;
}

/* Say how the tree differs from the network. These are no warnings: a sound fabric has them too. */
static void note_differences(struct run *run, const struct slurm_tree *tree)
{
    const struct network *network = &run->snap->network;

    notes_add_whole_names(&run->notes, &tree->left_out, "switch",
                          "left out, having no hosts or being parallel to another");
    for (int i = 0; i < network->switches.n; i++) {
        if (network->switches.v[i].kind)
            run_note(run, "each %s is written as a leaf switch", network->switches.v[i].kind);
    }
    if (tree->root_count > 1 && netswitch_is_block(&network->switches.v[0]))
        run_note(run, "no switch joins these leaves, so a job could no longer span them");
    else if (tree->root_count > 1)
        run_note(run, "%d unconnected fabrics, each with a root of its own", tree->root_count);
}

static int write_report(struct run *run, const struct topology_format *format,
                        const struct topology_report *report, struct error *err)
{
    FILE *stream;

    if (report->tree->switches.n == 0)
        return error_set(err, "no switch has %s",
                         run_has_filter(run) ? "a host that -w names" : "any of the nodes");
    if (format->check && format->check(report, err) < 0)
        return -1;
    run->out_flags |= OUTFILE_KEEP_IF_SAME; /* a change of the file may make Slurm reconfigure */
    stream = run_output(run, err);
    if (!stream)
        return -1;
    format->write(stream, report);
    if (!format->shows_cabling)
        note_differences(run, report->tree);
    return EXIT_DONE;
}

int topology_export(struct run *run, const struct topology_format *format, bool with_comments,
                    struct error *err)
{
    struct slurm_tree tree = { 0 };
    struct link_problems faults = { 0 };
    struct topology_report report = {
        .snap = run->snap,
        .selection = &run->selection,
        .tree = &tree,
        .faults = &faults,
        .comments = with_comments,
    };
    int status;

    if (select_hosts(run, err) < 0)
        return -1;
    slurm_tree_fill(&tree, run->snap, &run->selection);
    if (format->shows_cabling)
        link_check(&faults, run->snap);
    status = write_report(run, format, &report, err);
    link_problems_release(&faults);
    slurm_tree_release(&tree);
    return status;
}
