/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/tree.h"
#include "cli/command.h"

static void write_jobs(struct run *run, FILE *stream, struct spreads *spreads)
{
    spreads_add_running(spreads, run->snap, run->display, &run->selection);
    (run->args.json ? tree_write_jobs_json : tree_write_jobs_text)(stream, run->snap, spreads);
}

static void write_switches(struct run *run, FILE *stream, struct spreads *spreads)
{
    struct survey *survey = survey_create(run->snap, run->display, &run->selection);
    struct tree_report report = { run->snap, run->display, &run->selection, survey,
                                  .with_nodes = run->args.with_nodes };

    if (run->args.job || run->args.hosts) {
        spreads_add(spreads, run->snap, run->display, &run->selection);
        report.spread = spreads->list.v;
    }
    (run->args.json ? tree_write_json : tree_write_text)(stream, &report);
    survey_destroy(survey);
}

int cmd_tree(struct run *run, struct error *err)
{
    struct spreads spreads = { 0 };
    FILE *stream;

    if (run_exclude(run->args.jobs, run->args.with_nodes, "--jobs and --long", err) < 0 ||
        run_load(run, err) < 0 || run_select(run, false, err) < 0 ||
        !(stream = run_output(run, err)))
        return -1;
    (run->args.jobs ? write_jobs : write_switches)(run, stream, &spreads);
    spreads_release(&spreads);
    return EXIT_DONE;
}
