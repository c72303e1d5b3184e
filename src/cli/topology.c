/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/commands.h"
#include "cli/run.h"
#include "cli/topology_check.h"
#include "cli/topology_export.h"
#include "util/hostlist.h"
#include "util/text.h"

struct topology_options {
    const char *format, *check;
    bool no_comments, allow_partial;
};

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
    { .name = "allow-partial",
      .type = &option_flag,
      .member = MEMBER(allow_partial),
      .help = "go on after a scan lost part of the fabric" },
    { 0 },
};

static const struct option_group topology_group = {
    .options = topology_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct topology_options),
};

/* "--format json" is another way to say --json, and so goes with everything. */
static int check_format(const struct run *run, const struct topology_options *options,
                        struct error *err)
{
    if (!options->format || text_equal(options->format, "json"))
        return 0;
    if (run->shared->json)
        return run_refuse_both("--json and --format", err);
    if (options->check)
        return run_refuse_both("--check and --format", err);
    return 0;
}

static int load_switches(struct run *run, const struct topology_options *options, struct error *err)
{
    const char *hosts = run->shared->filter.hosts;
    struct source source = run->source;
    const char *gaps;

    if (hostlist_count(hosts, err) < 0)
        return -1;
    source.switches_suffice = true;
    source.fabric.hosts = hosts;
    if (run_load_from(run, &source, err) < 0)
        return -1;
    if (run->snap->network.switches.n == 0 && run->snap->fabric.switches.n > 0)
        return error_set(err, NO_HOST_MATCHES);
    if (run->snap->network.switches.n == 0)
        return error_set(err,
                         "the source has no switches; use --fabric, or -t FILE for a saved dump");
    gaps = run->snap->cluster.fabric_gaps;
    if (source.fabrics.n > 0 && gaps && !options->allow_partial)
        return error_set(
            err, "the scan lost part of the fabric (%s); --allow-partial takes the rest", gaps);
    return 0;
}

static int run_topology(struct run *run, struct error *err)
{
    const struct topology_options *options = args_values(run->args, &topology_group);
    const char *default_format = run->shared->json ? "json" : "conf";
    const char *format_name = text_or(options->format, default_format);
    const struct topology_format *format = topology_format_find(format_name, err);

    if (!format)
        return -1;
    if (check_format(run, options, err) < 0)
        return -1;
    if (load_switches(run, options, err) < 0)
        return -1;
    if (options->check)
        return topology_check_file(run, options->check, text_equal(format_name, "json"), err);
    return topology_export(run, format, !options->no_comments, err);
}

const struct command topology_command = {
    .name = "topology",
    .summary = "Write or check a topology.conf",
    .example = "topology --fabric -o topology.conf",
    .groups = OPTION_GROUPS(&nodelist_group, &topology_group, &source_group, &output_group,
                            &json_group, &general_group),
    .run = run_topology,
};
