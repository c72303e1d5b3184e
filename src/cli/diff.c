/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff/diff.h"

#include <limits.h>

#include "cli/command.h"
#include "cli/run.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "write/lml/value.h"
#include "write/text/diff.h"

#define LIVE_NAME "the live cluster"

struct diff_command_options {
    bool all;
    struct strbuf ignored;
};

#define MEMBER(name) offsetof(struct diff_command_options, name)

static const struct option diff_table[] = {
    { .name = "all",
      .type = &option_flag,
      .member = MEMBER(all),
      .help = "also what changes with the clock alone" },
    { .name = "ignore",
      .value_name = "KEYS",
      .type = &option_list,
      .member = MEMBER(ignored),
      .help = "drop keys (reason, node.state), kinds (jobs), times" },
    { 0 },
};

static const struct option_group diff_group = {
    .options = diff_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct diff_command_options),
};

/* A walk through the snapshots, with only two in memory at once. */
struct series {
    struct run *run;
    struct strtab ignored;
    struct diff_options options;
    struct diff_filter seen;
    struct diff_report *report;
    struct snapshot *old;
    const char *old_name;
    bool has_changes;
};

/* path is NULL for the live cluster. */
static struct snapshot *read_state(struct series *series, const char *path, struct error *err)
{
    struct source source = series->run->source;
    struct snapshot *snap;

    source.inputs = (struct names){ .v = &path, .n = path ? 1 : 0 };
    source.switch_order = NULL; /* each file's own order is compared */
    source.with_limits = path || (series->old->cluster.listings & LISTINGS_OF_LIMITS);
    snap = run_read(series->run, &source, err);
    if (snap)
        diff_filter_note_seen(&series->options.filter, snap, &series->seen);
    return snap;
}

/* A listing that was not saved is unknown, so the other file's records of that kind are no
 * change. */
static void note_unlisted(struct run *run, unsigned kinds, const char *path,
                          const struct snapshot *other)
{
    /* scontrol's text has the limits whether or not they are wanted; a snapshot only on request. */
    if (other->nodes.n > 0 && !other->nodes.v[0].is_from_snapshot)
        kinds &= ~(KIND_BIT(KIND_ASSOCIATION) | KIND_BIT(KIND_QOS_LIMITS) | KIND_BIT(KIND_QOS_USE));
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (kinds & KIND_BIT(kind))
            notes_add(&run->notes, "warning: %s are not compared, as %s does not list them",
                      record_types[kind].plural, path);
    }
}

static void note_order(struct series *series, const struct snapshot *new, const char *name)
{
    struct moment before = series->old->cluster.time, after = new->cluster.time;

    if (moment_is_known(before) && moment_is_known(after) && moment_minus(after, before) < 0)
        run_note(series->run, "warning: %s is older than %s, which comes before it", name,
                 series->old_name);
}

static int advance(struct series *series, const char *path, struct error *err)
{
    const char *name = text_or(path, LIVE_NAME);
    bool is_history = series->run->args->operands.n > 2;
    struct snapshot *new = read_state(series, path, err);
    struct changes changes = { 0 };

    if (!new)
        return -1;
    diff_snapshots(&changes, series->old, new, &series->options, lml_format_value);
    note_unlisted(series->run, changes.unlisted_in_old, series->old_name, new);
    note_unlisted(series->run, changes.unlisted_in_new, name, series->old);
    if (is_history)
        note_order(series, new, name);
    diff_report_add(series->report, &changes, is_history ? name : NULL, new->cluster.time);
    series->has_changes |= changes.list.n > 0;
    changes_release(&changes);
    snapshot_destroy(series->old);
    series->old = new;
    series->old_name = name;
    return 0;
}

static int compare_all(struct series *series, struct error *err)
{
    const struct names *paths = &series->run->args->operands;
    FILE *stream;

    series->old_name = paths->v[0];
    series->old = read_state(series, paths->v[0], err);
    if (!series->old)
        return -1;
    if (paths->n == 1 && advance(series, NULL, err) < 0)
        return -1;
    for (int i = 1; i < paths->n; i++) {
        if (advance(series, paths->v[i], err) < 0)
            return -1;
    }
    if (diff_filter_check_seen(&series->options.filter, &series->seen, err) < 0)
        return -1;
    stream = run_output(series->run, err);
    if (!stream)
        return -1;
    if (!series->run->quiet)
        diff_report_write(stream, series->report);
    return series->has_changes ? EXIT_DIFFERS : EXIT_DONE;
}

static int read_options(struct series *series, struct error *err)
{
    const struct diff_command_options *own = args_values(series->run->args, &diff_group);
    const struct filter *filter = &series->run->shared->filter;
    const struct names *paths = &series->run->args->operands;
    int stdin_count = 0;

    for (int i = 0; i < paths->n; i++)
        stdin_count += text_equal(paths->v[i], "-");
    if (stdin_count > 1)
        return error_set(err, "only one of OLD and NEW can be standard input");
    if (hostlist_count(filter->hosts, err) < 0)
        return -1;
    hostlist_expand(filter->hosts, &series->options.filter.hosts);
    strtab_add_items(&series->options.filter.job_ids, filter->job);
    if (!filter_is_empty(filter) && !diff_filter_is_set(&series->options.filter))
        return error_set(err, "the list of hosts or jobs is empty");
    strtab_add_items(&series->ignored, own->ignored.data);
    series->options.all = own->all;
    series->options.ignored = series->ignored.strings;
    return diff_check_options(&series->options, err);
}

static int run_diff(struct run *run, struct error *err)
{
    struct series series = { .run = run, .report = diff_report_create(run->shared->json) };
    int status = read_options(&series, err);

    if (status == 0)
        status = compare_all(&series, err);
    snapshot_destroy(series.old);
    diff_report_destroy(series.report);
    diff_filter_release(&series.seen);
    diff_filter_release(&series.options.filter);
    strtab_release(&series.ignored);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .usage = "OLD [NEW...]",
    .summary = "Say what changed between snapshots, or since one",
    .example = "diff yesterday.xml today.xml",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .groups = OPTION_GROUPS(&job_group, &nodelist_group, &diff_group, &topology_file_group,
                            &output_group, &json_group, &general_group),
    .needs_topology = true,
    .run = run_diff,
};
