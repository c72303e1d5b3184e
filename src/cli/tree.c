/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/tree.h"

#include "cli/commands.h"
#include "cli/run.h"
#include "write/text/tree_gpus.h"
#include "write/text/tree_jobs.h"

struct tree_options {
    bool with_nodes, jobs, gpus;
};

#define MEMBER(name) offsetof(struct tree_options, name)

static const struct option tree_table[] = {
    { .name = "long",
      .letter = 'l',
      .type = &option_flag,
      .member = MEMBER(with_nodes),
      .help = "add a line for each node" },
    { .name = "jobs",
      .type = &option_flag,
      .member = MEMBER(jobs),
      .help = "list the running jobs, most scattered first" },
    { .name = "gpus",
      .type = &option_flag,
      .member = MEMBER(gpus),
      .help = "list what is free of each type of GPU, by leaf" },
    { 0 },
};

static const struct option_group tree_group = {
    .options = tree_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct tree_options),
};

static void write_jobs(struct run *run, FILE *stream)
{
    struct job_localities localities = { 0 };

    job_localities_add_running(&localities, run->snap, &run->selection);
    for (int i = 0; i < localities.list.n; i++)
        run_check_job_topology(run, localities.list.v[i].job);
    if (run->shared->json)
        tree_write_jobs_json(stream, run->snap, &localities);
    else
        tree_write_jobs_text(stream, run->snap, &localities);
    job_localities_release(&localities);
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

    if (run_has_filter(run)) {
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

static int run_tree(struct run *run, struct error *err)
{
    const struct tree_options *options = args_values(run->args, &tree_group);
    FILE *stream;

    if (options->jobs && options->with_nodes)
        return run_refuse_both("--jobs and --long", err);
    if (options->gpus && (options->jobs || options->with_nodes))
        return run_refuse_both(options->jobs ? "--gpus and --jobs" : "--gpus and --long", err);
    if (run_load(run, err) < 0)
        return -1;
    if (run_select(run, err) < 0)
        return -1;
    for (int i = 0; i < run->selection.jobs.n; i++)
        run_check_job_topology(run, run->selection.jobs.v[i]);
    stream = run_output(run, err);
    if (!stream)
        return -1;
    if (options->jobs)
        write_jobs(run, stream);
    else
        write_switches(run, options, stream);
    return EXIT_DONE;
}

const struct command tree_command = {
    .name = "tree",
    .usage = "[-j JOB | -w HOSTS]",
    .summary = "Show switches, nodes and jobs on the terminal",
    .example = "tree -j 4711",
    .groups = OPTION_GROUPS(&job_group, &nodelist_group, &tree_group, &source_group, &output_group,
                            &json_group, &general_group),
    .run = run_tree,
};
