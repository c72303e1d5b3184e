/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/links.h"

#include "cli/command.h"
#include "cli/run.h"
#include "util/text.h"
#include "write/text/topology/topology.h"

#define USE_A_FABRIC "use --fabric, or -t FILE for a saved dump"

struct links_options {
    bool all;
    const char *format;
};

#define MEMBER(name) offsetof(struct links_options, name)

static const struct option links_table[] = {
    { .name = "all",
      .type = &option_flag,
      .member = MEMBER(all),
      .help = "also list every cable, and each leaf's oversubscription" },
    { .name = "format",
      .value_name = "FORMAT",
      .type = &option_text,
      .member = MEMBER(format),
      .help = "text (the default), json or dot" },
    { 0 },
};

static const struct option_group links_group = {
    .options = links_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct links_options),
};

static int check_format(const struct run *run, const char *format, struct error *err)
{
    if (!text_in_list("text json dot", ' ', format))
        return error_set(err, "--format: \"%s\" is none of text, json and dot", format);
    if (run->shared->json && !text_equal(format, "json"))
        return run_refuse_both("--json and --format", err);
    return 0;
}

/* Fail if the cables are unknown: an empty report would pass them as sound. */
static int load_cables(struct run *run, struct error *err)
{
    struct source source = run->source;

    if (source.inputs.n == 0 && source.topologies.n == 0 && source.fabrics.n == 0)
        return error_set(err, "Slurm does not know the cables; " USE_A_FABRIC);
    source.switches_suffice = true;
    if (run_load_from(run, &source, err) < 0)
        return -1;
    if (run->snap->cables.n > 0)
        return 0;
    if (run->snap->fabric.switches.n > 0)
        return error_set(err, "the cables are unknown, as the snapshot has none; " USE_A_FABRIC);
    return error_set(err, "the cables are unknown, as the source is no fabric; " USE_A_FABRIC);
}

static void warn_of_unknown_rates(struct run *run)
{
    int count = 0;

    for (int i = 0; i < run->snap->cables.n; i++) {
        if (link_rate_mbps(run->snap->cables.v[i].rate) == 0)
            count++;
    }
    if (count > 0)
        run_note(run, "warning: the width or speed of %d cable%s is unknown, and was not checked",
                 count, text_plural(count));
}

static void write_report(FILE *stream, const struct run *run, const char *format,
                         const struct links_report *report)
{
    struct topology_report graph = {
        .snap = run->snap,
        .selection = &run->selection,
        .faults = report->problems,
    };

    if (text_equal(format, "dot"))
        topology_write_dot(stream, &graph);
    else if (text_equal(format, "json"))
        links_write_json(stream, report);
    else
        links_write_text(stream, report);
}

static int run_links(struct run *run, struct error *err)
{
    const struct links_options *options = args_values(run->args, &links_group);
    const char *format = text_or(options->format, run->shared->json ? "json" : "text");
    struct link_problems problems = { 0 };
    struct switch_cables *switches;
    FILE *stream;
    int status;

    if (check_format(run, format, err) < 0)
        return -1;
    if (load_cables(run, err) < 0)
        return -1;
    if (run_select(run, err) < 0)
        return -1;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    warn_of_unknown_rates(run);
    link_check(&problems, run->snap);
    switches = options->all ? switch_cables_find(run->snap) : NULL;
    write_report(stream, run, format, &(struct links_report){ run->snap, &problems, switches });
    status = problems.list.n > 0 ? EXIT_DIFFERS : EXIT_DONE;
    switch_cables_destroy(switches, run->snap);
    link_problems_release(&problems);
    return status;
}

const struct command links_command = {
    .name = "links",
    .summary = "List the InfiniBand cables that are slow or missing",
    .example = "links --fabric",
    .groups = OPTION_GROUPS(&links_group, &source_group, &output_group, &json_group, &colour_group,
                            &general_group),
    .does_without_jobs = true,
    .never_shows = PRIVATE_ALL,
    .run = run_links,
};
