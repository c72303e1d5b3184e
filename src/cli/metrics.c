/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/metrics.h"

#include <stdlib.h>

#include "analyse/links/links.h"
#include "analyse/network/job_locality.h"
#include "analyse/policy/line.h"
#include "cli/command.h"
#include "cli/run.h"

static void write_report(const struct run *run, FILE *stream)
{
    struct switch_usage *usage = switch_usage_create(run->snap, run->display, &run->selection);
    struct ints jobs_by_leaves = job_locality_count_by_leaves(run->snap);
    struct waiting_counts waiting = waiting_count(run->snap);
    bool knows_queue = snapshot_lists(run->snap, KIND_JOB) && !line_may_have_hidden_jobs(run->snap);
    struct link_problems links = { 0 };
    struct metrics_report report = {
        .snap = run->snap,
        .display = run->display,
        .usage = usage,
        .jobs_by_leaves = &jobs_by_leaves,
        .waiting = knows_queue ? &waiting : NULL,
        .links = run->snap->cables.n > 0 ? &links : NULL,
    };

    link_check(&links, run->snap);
    metrics_write(stream, &report);
    link_problems_release(&links);
    free(waiting.v);
    free(jobs_by_leaves.v);
    switch_usage_destroy(usage);
}

static int run_metrics(struct run *run, struct error *err)
{
    FILE *stream;

    run_load_only(run, NODES_AND_JOBS);
    if (run_load_and_select(run, err) < 0)
        return -1;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    write_report(run, stream);
    return EXIT_DONE;
}

const struct command metrics_command = {
    .name = "metrics",
    .summary = "Write the use of each leaf switch for Prometheus",
    .example = "metrics -o /var/lib/node_exporter/lml_slurm.prom",
    .groups = OPTION_GROUPS(&display_group, &source_group, &output_group, &general_group),
    .never_shows = PRIVATE_ALL & ~PRIVATE_NODES, /* jobs are only counted */
    .shows_groups = true,
    .run = run_metrics,
};
