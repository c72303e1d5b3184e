/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/tree.h"
#include "cli/command.h"
#include "write/text/tree_jobs.h"

static void write_jobs(struct run *run, FILE *stream, struct job_localities *spreads)
{
    job_localities_add_running(spreads, run->snap, run->display, &run->selection);
    (run->args.json ? tree_write_jobs_json : tree_write_jobs_text)(stream, run->snap, spreads);
}

static void write_switches(struct run *run, FILE *stream, struct job_localities *spreads)
{
    struct switch_usage *survey = switch_usage_create(run->snap, run->display, &run->selection);
    struct tree_report report = { run->snap, run->display, &run->selection, survey,
                                  .with_nodes = run->args.with_nodes };

    if (run->args.job || run->args.hosts) {
        job_localities_add(spreads, run->snap, run->display, &run->selection);
        report.locality = spreads->list.v;
    }
    (run->args.json ? tree_write_json : tree_write_text)(stream, &report);
    switch_usage_destroy(survey);
}

int cmd_tree(struct run *run, struct error *err)
{
    struct job_localities spreads = { 0 };
    FILE *stream;

    if (run_exclude(run->args.jobs, run->args.with_nodes, "--jobs and --long", err) < 0 ||
        run_load(run, err) < 0 || run_select(run, false, err) < 0 ||
        !(stream = run_output(run, err)))
        return -1;
    (run->args.jobs ? write_jobs : write_switches)(run, stream, &spreads);
    job_localities_release(&spreads);
    return EXIT_DONE;
}
