/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/commands.h"
#include "cli/run.h"
#include "cli/topology/check.h"
#include "cli/topology/export.h"
#include "cli/topology/source.h"
#include "cli/topology/update.h"
#include "util/text.h"

struct topology_options {
    const char *format, *check, *update;
    bool no_comments, allow_partial, dry_run;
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

static int check(struct run *run, const struct topology_options *options, bool as_json,
                 struct error *err)
{
    struct check_options own = {
        .path = options->check,
        .as_json = as_json,
        .allow_partial = options->allow_partial,
    };

    return topology_check_file(run, &own, err);
}

static int update(struct run *run, const struct topology_options *options, bool as_json,
                  struct error *err)
{
    struct update_options own = {
        .path = options->update,
        .dry_run = options->dry_run,
        .as_json = as_json,
        .with_comments = !options->no_comments,
        .allow_partial = options->allow_partial,
    };

    return topology_update_file(run, &own, err);
}

static int run_topology(struct run *run, struct error *err)
{
    const struct topology_options *options = args_values(run->args, &topology_group);
    const char *default_format = run->shared->json ? "json" : "conf";
    const char *format_name = text_or(options->format, default_format);
    const struct topology_format *format = topology_format_find(format_name, err);
    struct topology_source wanted = { .allow_partial = options->allow_partial };

    if (!format)
        return -1;
    if (check_format(run, options, err) < 0)
        return -1;
    if (check_update(run, options, err) < 0)
        return -1;
    if (options->check)
        return check(run, options, text_equal(format_name, "json"), err);
    if (options->update)
        return update(run, options, text_equal(format_name, "json"), err);
    if (topology_source_load(run, &wanted, err) < 0)
        return -1;
    return topology_export(run, format, !options->no_comments, err);
}

const struct command topology_command = {
    .name = "topology",
    .summary = "Write, check or update a topology.conf",
    .example = "topology --fabric -o topology.conf",
    .groups = OPTION_GROUPS(&nodelist_group, &topology_group, &source_group, &output_group,
                            &json_group, &general_group),
    .never_shows = PRIVATE_ALL,
    .run = run_topology,
};
