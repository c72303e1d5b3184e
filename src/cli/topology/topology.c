/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "lml_slurm topology": its options, and writing the switches in one of the formats. */
#include "cli/topology/topology.h"

#include "analyse/links/links.h"
#include "cli/command.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/topology/topology.h"

#define MEMBER(name) offsetof(struct topology_options, name)

static const struct option topology_table[] = {
    { .name = "format",
      .value_name = "FORMAT",
      .type = &option_text,
      .member = MEMBER(format),
      .help = "conf (the default), yaml, json or dot" },
    { .name = "no-comments",
      .type = &option_flag,
      .member = MEMBER(no_comments),
      .help = "leave out descriptions and GUIDs" },
    { .name = "check",
      .value_name = "FILE",
      .type = &option_text,
      .member = MEMBER(check),
      .help = "list where FILE is wrong, and exit 1 if so" },
    { .name = "update",
      .value_name = "FILE",
      .type = &option_text,
      .member = MEMBER(update),
      .help = "mend FILE, and keep its names and comments" },
    { .name = "dry-run",
      .type = &option_flag,
      .member = MEMBER(dry_run),
      .help = "only print what an update would change" },
    { .name = "allow-partial",
      .type = &option_flag,
      .member = MEMBER(allow_partial),
      .help = "go on if a scan or dump lost part of the fabric" },
    { 0 },
};

static const struct option_group topology_group = {
    .options = topology_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct topology_options),
};

struct topology_format {
    const char *name;
    void (*write)(FILE *stream, const struct topology_report *report);

    /* Fails if the format cannot hold the report. NULL if the format can hold every report. */
    int (*check)(const struct topology_report *report, struct error *err);
    bool is_for_slurm;  /* -t reads such a file too */
    bool shows_cabling; /* every switch and the faulty cables, in place of the tree for Slurm */
};

static const struct topology_format formats[] = {
    { .name = "conf",
      .write = topology_write_conf,
      .check = topology_check_conf,
      .is_for_slurm = true },
    { .name = "yaml", .write = topology_write_yaml, .is_for_slurm = true },
    { .name = "json", .write = topology_write_json },
    { .name = "dot", .write = topology_write_dot, .shows_cabling = true },
};

static const struct topology_format *find_format(const char *name, struct error *err)
{
    for (int i = 0; i < ARRAY_LEN(formats); i++) {
        if (text_equal(formats[i].name, name))
            return &formats[i];
    }
    error_format(err, "--format: \"%s\" is none of conf, yaml, json and dot", name);
    return NULL;
}

/* A host that -w names and the source lacks gets a warning, but is no reason to stop. */
static int select_hosts(struct run *run, struct error *err)
{
    struct filter filter = { .hosts = run->shared->filter.hosts, .hosts_may_be_absent = true };

    if (filter_apply(&filter, run->snap, &run->selection, err) < 0)
        return -1;
    run_warn_of_names(run, &run->selection.absent.strings, "host", "of -w not found");
    return 0;
}

/* Say how the written tree differs from the network. These notes are no warnings, since a sound
 * fabric gets them too. */
static void note_differences(struct run *run, const struct slurm_tree *tree)
{
    const struct network *network = &run->snap->network;

    notes_add_whole_names(&run->notes, &tree->left_out, "switch",
                          "left out, having no hosts or being parallel to another");
    for (int i = 0; i < network->switches.n; i++) {
        if (network->switches.v[i].kind)
            run_note(run, "each %s is written as a leaf switch", network->switches.v[i].kind);
    }
    if (tree->root_count > 1 && network_has_blocks(network))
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
    if (format->is_for_slurm)
        run->may_replace = "topology";
    stream = run_output(run, err);
    if (!stream)
        return -1;
    format->write(stream, report);
    if (!format->shows_cabling)
        note_differences(run, report->tree);
    return EXIT_DONE;
}

static int export_topology(struct run *run, const struct topology_format *format,
                           bool with_comments, struct error *err)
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

/* "--format json" is another way to say --json, and so is allowed with --check and --update. */
static int check_format(const struct run *run, const struct topology_options *options,
                        struct error *err)
{
    if (!options->format || text_equal(options->format, "json"))
        return 0;
    if (run->shared->json)
        return run_refuse_both("--json and --format", err);
    if (options->check)
        return run_refuse_both("--check and --format", err);
    if (options->update && !text_equal(options->format, "conf"))
        return run_refuse_both("--update and --format", err);
    return 0;
}

static int check_update(const struct run *run, const struct topology_options *options,
                        struct error *err)
{
    if (!options->update)
        return options->dry_run ? error_set(err, "--dry-run needs --update FILE") : 0;
    if (options->check)
        return run_refuse_both("--check and --update", err);
    if (run->shared->output)
        return run_refuse_both("--update and -o", err);
    if (text_equal(options->update, "-"))
        return error_set(err, "--update needs a file, not standard input");
    return 0;
}

static int run_topology(struct run *run, struct error *err)
{
    const struct topology_options *options = args_values(run->args, &topology_group);
    const char *default_format = run->shared->json ? "json" : "conf";
    const char *format_name = text_or(options->format, default_format);
    const struct topology_format *format = find_format(format_name, err);
    bool as_json = text_equal(format_name, "json");

    if (!format)
        return -1;
    if (check_format(run, options, err) < 0)
        return -1;
    if (check_update(run, options, err) < 0)
        return -1;
    if (options->check)
        return topology_check_file(run, options, as_json, err);
    if (options->update)
        return topology_update_file(run, options, as_json, err);
    if (topology_source_load(run, options, NULL, err) < 0)
        return -1;
    return export_topology(run, format, !options->no_comments, err);
}

const struct command topology_command = {
    .name = "topology",
    .summary = "Write, check or update a topology.conf",
    .example = "topology --fabric -o topology.conf",
    .groups = OPTION_GROUPS(&nodelist_group, &topology_group, &source_group, &output_group,
                            &json_group, &general_group),
    .does_without_jobs = true,
    .never_shows = PRIVATE_ALL,
    .run = run_topology,
};
