/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/tree/tree.h"

#include "cli/command.h"
#include "cli/run.h"

struct tree_options {
    bool with_nodes, jobs, with_ends, gpus, backfill, problems;
};

#define MEMBER(name) offsetof(struct tree_options, name)

static const struct option tree_table[] = {
    { .name = "long",
      .letter = 'l',
      .type = &option_flag,
      .member = MEMBER(with_nodes),
      .help = "add each node; with --gpus, who strands GPUs" },
    { .name = "jobs",
      .type = &option_flag,
      .member = MEMBER(jobs),
      .help = "list the running jobs, most scattered first" },
    { .name = "ends",
      .type = &option_flag,
      .member = MEMBER(with_ends),
      .help = "list the running jobs, and when they end" },
    { .name = "gpus",
      .type = &option_flag,
      .member = MEMBER(gpus),
      .help = "list what is free of each type of GPU, by leaf" },
    { .name = "backfill",
      .type = &option_flag,
      .member = MEMBER(backfill),
      .help = "list what a new job could have now, and for how long" },
    { .name = "problems",
      .type = &option_flag,
      .member = MEMBER(problems),
      .help = "list what is out of service; silent if nothing is" },
    { 0 },
};

static const struct option_group tree_group = {
    .options = tree_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct tree_options),
};

static int check_one_report(const struct tree_options *options, struct error *err)
{
    const char *reports[5];
    int count = 0;

    if (options->problems)
        reports[count++] = "--problems";
    if (options->backfill)
        reports[count++] = "--backfill";
    if (options->gpus)
        reports[count++] = "--gpus";
    if (options->jobs || options->with_ends)
        reports[count++] = options->jobs ? "--jobs" : "--ends";
    if (options->with_nodes && !options->gpus)
        reports[count++] = "--long";
    if (count > 1)
        return error_set(err, "%s and %s exclude each other", reports[0], reports[1]);
    return 0;
}

static void write_jobs(struct run *run, const struct tree_options *options, FILE *stream)
{
    struct job_localities localities = { 0 };
    struct job_ends ends = job_ends_find(run->snap, &run->selection);
    struct jobs_report report = { run->snap, &localities, options->with_ends ? &ends : NULL };

    job_localities_add_running(&localities, run->snap, &run->selection);
    for (int i = 0; i < localities.list.n; i++)
        run_check_job_topology(run, localities.list.v[i].job);
    if (localities.list.n == 0 && run_has_filter(run) && run->selection.nodes.n > 0)
        run_note(run, "no running job matches the filter");
    if (run->shared->json)
        tree_write_jobs_json(stream, &report);
    else
        tree_write_jobs_text(stream, &report);
    job_localities_release(&localities);
}

static int write_problems(const struct run *run, FILE *stream)
{
    struct problems problems = { 0 };
    int status;

    problems_find(&problems, run->snap, &run->selection);
    if (run->shared->json)
        tree_write_problems_json(stream, run->snap, &problems);
    else
        tree_write_problems_text(stream, run->snap, &problems);
    status = problems_exist(&problems) ? EXIT_DIFFERS : EXIT_DONE;
    problems_release(&problems);
    return status;
}

/* How scattered the nodes are matters only if -j or -w chose them. */
static bool wants_locality(const struct run *run)
{
    return (run->filter.job || run->filter.hosts) && run->selection.nodes.n > 0;
}

static void write_switches(const struct run *run, const struct tree_options *options, FILE *stream)
{
    struct switch_usage *usage = switch_usage_create(run->snap, run->display, &run->selection);
    struct job_localities localities = { 0 };
    struct tree_report report = {
        .snap = run->snap,
        .display = run->display,
        .selection = &run->selection,
        .usage = usage,
        .with_nodes = options->with_nodes,
    };

    if (wants_locality(run)) {
        job_localities_add(&localities, run->snap, &run->selection);
        report.locality = localities.list.v;
    }
    if (options->gpus && run->shared->json)
        tree_write_gpus_json(stream, &report);
    else if (options->gpus)
        tree_write_gpus_text(stream, &report);
    else if (run->shared->json)
        tree_write_json(stream, &report);
    else
        tree_write_text(stream, &report);
    job_localities_release(&localities);
    switch_usage_destroy(usage);
}

/* A node whose state was withheld keeps its size, and so is not bare. */
static bool knows_any_state(const struct snapshot *snap)
{
    bool may_be_withheld = snap->cluster.private_data & PRIVATE_NODES;

    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];

        if (may_be_withheld && node->state.base == NODE_BASE_UNKNOWN)
            continue;
        if (!node_is_bare(node))
            return true;
    }
    return false;
}

static int refuse_without_states(const struct run *run, struct error *err)
{
    const char *fault = "--problems: the input has neither the states of nodes nor a fabric";

    if (run->withheld & PRIVATE_NODES) /* run_explain_failure() adds the cause */
        return error_set(err, "--problems needs the states of nodes");
    if (run->snap->cluster.private_data & PRIVATE_NODES)
        return error_set(err, "%s; PrivateData keeps the states out of a public snapshot", fault);
    return error_set(err, "%s; add the output of \"scontrol show node\"", fault);
}

static int refuse_without_jobs(const struct run *run, struct error *err)
{
    const char *fault = "the input does not list the jobs";

    if (run->withheld & PRIVATE_JOBS) /* run_explain_failure() adds the cause */
        return error_set(err, "the jobs cannot be listed");
    if (run->snap->cluster.private_data & PRIVATE_JOBS)
        return error_set(err, "%s; PrivateData keeps the jobs out of a public snapshot", fault);
    return error_set(err, "%s; add the output of \"scontrol -d show job\"", fault);
}

/* An empty report would pass for "no problems" or "no jobs". */
static int check_input(const struct run *run, const struct tree_options *options, struct error *err)
{
    const struct snapshot *snap = run->snap;

    if (options->problems && !knows_any_state(snap) && snap->fabric.switches.n == 0)
        return refuse_without_states(run, err);
    if ((options->jobs || options->with_ends) && !snapshot_lists(snap, KIND_JOB))
        return refuse_without_jobs(run, err);
    return 0;
}

/* The windows tell of jobs, partitions and reservations alike, and need all three. */
static int load_for_backfill(struct run *run, struct error *err)
{
    run->may_show = PRIVATE_ALL & ~PRIVATE_USAGE;
    run->shows_groups = false;
    run->source.needs_topology = true;
    if (run_load(run, err) < 0)
        return -1;
    if (run->withheld) /* run_explain_failure() adds the cause */
        return error_set(err, "--backfill needs the whole state");
    if (run->snap->partitions.n > 0)
        return run_select(run, err);
    if (snapshot_require(run->snap, KIND_PARTITION, err) < 0)
        return -1;
    if (run->snap->cluster.private_data & PRIVATE_PARTITIONS)
        return error_set(err, "--backfill needs the partitions, which PrivateData hides");
    return error_set(err, "--backfill: the input has no partitions; add the output of "
                          "\"scontrol show partition\"");
}

static int run_backfill(struct run *run, struct error *err)
{
    struct backfill backfill = { 0 };
    FILE *stream = NULL;

    if (load_for_backfill(run, err) < 0)
        return -1;
    if (backfill_find(&backfill, run->snap, &run->selection, run->filter.partitions, err) == 0)
        stream = run_output(run, err);
    if (stream && run->shared->json)
        tree_write_backfill_json(stream, run->snap, &backfill);
    else if (stream)
        tree_write_backfill_text(stream, run->snap, &backfill);
    backfill_release(&backfill);
    return stream ? EXIT_DONE : -1;
}

static int run_tree(struct run *run, struct error *err)
{
    const struct tree_options *options = args_values(run->args, &tree_group);
    FILE *stream;

    if (check_one_report(options, err) < 0)
        return -1;
    if (options->backfill)
        return run_backfill(run, err);
    if (options->jobs || options->with_ends || options->with_nodes) {
        run_load_only(run, NODES_AND_JOBS);
    } else {
        run_load_only(run, options->problems ? NODES : NODES_AND_USE);
        run->may_show &= ~PRIVATE_JOBS;
    }
    if (run_load_and_select(run, err) < 0)
        return -1;
    if (check_input(run, options, err) < 0)
        return -1;
    for (int i = 0; i < run->selection.jobs.n; i++)
        run_check_job_topology(run, run->selection.jobs.v[i]);
    stream = run_output(run, err);
    if (!stream)
        return -1;
    if (options->problems)
        return write_problems(run, stream);
    if (options->jobs || options->with_ends)
        write_jobs(run, options, stream);
    else
        write_switches(run, options, stream);
    return EXIT_DONE;
}

const struct command tree_command = {
    .name = "tree",
    .summary = "Show switches, nodes and jobs on the terminal",
    .example = "tree --switch leaf3 --ends",
    .groups =
        OPTION_GROUPS(&job_group, &nodelist_group, &filter_group, &tree_group, &display_group,
                      &source_group, &output_group, &json_group, &colour_group, &general_group),
    .never_shows = PRIVATE_PARTITIONS | PRIVATE_RESERVATIONS | PRIVATE_USAGE,
    .shows_groups = true,
    .run = run_tree,
};
