/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/metrics.h"

#include <stdlib.h>

#include "analyse/network/job_locality.h"
#include "analyse/network/link_check.h"
#include "cli/commands.h"
#include "cli/run_select.h"

static int run_metrics(struct run *run, struct error *err)
{
    struct link_problems links = { 0 };
    struct switch_usage *usage;
    struct ints jobs_by_leaves;
    FILE *stream;

    if (run_load(run, err) < 0)
        return -1;
    if (run_select(run, err) < 0)
        return -1;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    usage = switch_usage_create(run->snap, run->display, &run->selection);
    jobs_by_leaves = job_locality_count_by_leaves(run->snap);
    link_check(&links, run->snap);
    metrics_write(stream, &(struct metrics_report){ run->snap, run->display, usage, &jobs_by_leaves,
                                                    run->snap->cables.n > 0 ? &links : NULL });
    link_problems_release(&links);
    free(jobs_by_leaves.v);
    switch_usage_destroy(usage);
    return EXIT_DONE;
}

const struct command metrics_command = {
    .name = "metrics",
    .summary = "Write the use of each leaf switch for Prometheus",
    .example = "metrics -o /var/lib/node_exporter/lml_slurm.prom",
    .groups = OPTION_GROUPS(&display_group, &source_group, &output_group, &general_group),
    .run = run_metrics,
};
