/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/hops.h"

#include <stdlib.h>

#include "cli/command.h"
#include "cli/run.h"
#include "read/slurm/own_job.h"
#include "util/bounds.h"

struct hops_options {
    bool pairs, matrix, hostfile;
    int64_t per_node; /* 0 if not given */
};

#define MEMBER(name) offsetof(struct hops_options, name)

static const struct option hops_table[] = {
    { .name = "pairs",
      .type = &option_flag,
      .member = MEMBER(pairs),
      .help = "print HOST HOST HOPS for each pair" },
    { .name = "matrix",
      .type = &option_flag,
      .member = MEMBER(matrix),
      .help = "print the hops as a CSV matrix" },
    { .name = "hostfile",
      .type = &option_flag,
      .member = MEMBER(hostfile),
      .help = "print the hosts in switch order, one a line" },
    { .name = "per-node",
      .value_name = "N",
      .type = &option_count,
      .member = MEMBER(per_node),
      .help = "print each host of the hostfile N times" },
    { 0 },
};

static const struct option_group hops_group = {
    .options = hops_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct hops_options),
};

static void find_paths(const struct run *run, struct switch_paths *paths)
{
    struct spanning_tree *tree = spanning_tree_create(run->snap);
    struct ints nodes = display_sorted(run->display, &run->selection.nodes);

    switch_paths_fill(paths, tree, &nodes);
    free(nodes.v);
    spanning_tree_destroy(tree);
}

static void write_report(const struct run *run, const struct hops_options *options, FILE *stream)
{
    struct switch_paths paths = { 0 };
    struct hops_report report = {
        .snap = run->snap,
        .display = run->display,
        .paths = &paths,
        .hops = hops_create(run->snap),
        .json = run->shared->json,
    };

    find_paths(run, &paths);
    if (options->hostfile)
        hops_write_hostfile(stream, &report, MAX(options->per_node, 1));
    else if (options->pairs)
        hops_write_pairs(stream, &report);
    else if (options->matrix)
        hops_write_matrix(stream, &report);
    else
        hops_write_paths(stream, &report);
    hops_destroy(report.hops);
    switch_paths_release(&paths);
}

/* Inside a job, the nodes are chosen by its host list, and so the selection has no job. */
static void check_topology(struct run *run)
{
    int own_job = snapshot_find(run->snap, KIND_JOB, getenv("SLURM_JOB_ID"));

    for (int i = 0; i < run->selection.jobs.n; i++)
        run_check_job_topology(run, run->selection.jobs.v[i]);
    if (own_job >= 0 && !run_has_filter(run))
        run_check_job_topology(run, own_job);
}

static void check_block_sizes(struct run *run)
{
    const struct network *network = &run->snap->network;
    bool has_many_blocks = network->switches.n > 2 && network_has_blocks(network);

    if (has_many_blocks && !run->snap->cluster.block_sizes)
        run_note(run, "warning: the input has no BlockSizes, so blocks may be more than 3 hops "
                      "apart; give topology.conf with -t");
}

static int check_options(const struct hops_options *options, struct error *err)
{
    if (options->pairs && options->matrix)
        return run_refuse_both("--pairs and --matrix", err);
    if (options->hostfile && (options->pairs || options->matrix))
        return run_refuse_both(
            options->pairs ? "--hostfile and --pairs" : "--hostfile and --matrix", err);
    if (options->per_node > 0 && !options->hostfile)
        return error_set(err, "--per-node goes with --hostfile");
    if (options->per_node > MAX_CPUS)
        return error_set(err, "--per-node: no node has more than %d CPUs", MAX_CPUS);
    return 0;
}

/* The groups of --group-by say nothing of distance, so the display always follows the switches. */
static int load_by_switches(struct run *run, struct error *err)
{
    run_load_own_job(run);
    run->snap = run_read(run, &run->source, err);
    if (!run->snap)
        return -1;
    run->display = display_create(run->snap, display_order_of(run->snap));
    return 0;
}

/* Ranks are started on the hosts of a hostfile. So if a stale input lacks the nodes of the job that
 * we run in, --hostfile fails, where other reports fall back to all nodes. */
static int select_nodes(struct run *run, const struct hops_options *options, struct error *err)
{
    if (options->hostfile && !run_has_filter(run))
        return own_job_select(run->snap, &run->selection, err);
    return run_select_or_own_job(run, err);
}

static int run_hops(struct run *run, struct error *err)
{
    const struct hops_options *options = args_values(run->args, &hops_group);
    FILE *stream;

    if (check_options(options, err) < 0)
        return -1;
    if (load_by_switches(run, err) < 0)
        return -1;
    if (select_nodes(run, options, err) < 0)
        return -1;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    if (run->snap->network.switches.n == 0)
        run_note(run, "warning: there are no switches, so no distances; give them with -t FILE");
    check_topology(run);
    if (options->pairs || options->matrix)
        check_block_sizes(run);
    write_report(run, options, stream);
    return EXIT_DONE;
}

const struct command hops_command = {
    .name = "hops",
    .summary = "Show the network distance between nodes",
    .example = "hops -w 'node[1-4]' --pairs",
    .groups = OPTION_GROUPS(&job_group, &nodelist_group, &filter_group, &hops_group, &source_group,
                            &output_group, &json_group, &colour_group, &general_group),
    .does_without_jobs = true,
    .never_shows = PRIVATE_ALL,
    .needs_topology = true,
    .run = run_hops,
};
