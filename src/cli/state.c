/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdlib.h>

#include "cli/command.h"
#include "cli/run.h"
#include "ptp/cache.h"
#include "read/slurm/own_job.h"
#include "util/text.h"
#include "write/lml/lml.h"

struct state_options {
    bool limits;

    /* For the library: */
    bool only_network, hosts_of_own_job;
    const char *hosts_of_job;
};

#define MEMBER(name) offsetof(struct state_options, name)

static const struct option state_table[] = {
    { .name = "limits",
      .type = &option_flag,
      .member = MEMBER(limits),
      .help = "also store associations and QOS limits" },
    { 0 },
};

static const struct option_group state_group = {
    .options = state_table,
    .section = SECTION_ALSO,
    .size = sizeof(struct state_options),
};

/* A static library may be of an earlier release than the program, so these options have to stay. */
static const struct option library_table[] = {
    { "only-network", .type = &option_flag, .member = MEMBER(only_network) },
    { "hosts-of-job", .value_name = "ID", .type = &option_text, .member = MEMBER(hosts_of_job) },
    { "hosts-of-own-job", .type = &option_flag, .member = MEMBER(hosts_of_own_job) },
    { 0 },
};

static const struct option_group library_group = {
    .options = library_table,
    .section = SECTION_HIDDEN,
    .extends = &state_group,
};

/* id is NULL for the job that we run in. The snapshot has just the nodes that the job names. */
static int print_hosts_of_job(struct run *run, const char *id, struct error *err)
{
    struct filter filter = { .job = id };
    struct strbuf hosts = { 0 };
    FILE *stream;
    int rc;

    run->source.needs = (struct query_needs){ JOBS_ALONE, text_or(id, getenv("SLURM_JOB_ID")) };
    run->source.may_lack_nodes = true;
    run->snap = run_read(run, &run->source, err);
    if (!run->snap)
        return -1;
    rc = id ? filter_apply(&filter, run->snap, &run->selection, err)
            : own_job_select(run->snap, &run->selection, err);
    if (rc < 0)
        return -1;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    snapshot_format(run->snap, KIND_NODE, &run->selection.nodes, &hosts);
    fprintf(stream, "%s\n", strbuf_str(&hosts));
    strbuf_release(&hosts);
    return EXIT_DONE;
}

static void warn_of_missing_limits(struct run *run)
{
    bool has_limits = run->snap->associations.n > 0 || run->snap->qos_limits.n > 0 ||
                      (run->snap->cluster.listings & LISTINGS_OF_LIMITS);

    if (!has_limits && run->source.inputs.n > 0 && !(run->withheld & PRIVATE_USAGE))
        run_note(run,
                 "warning: the input has no limits; add the output of \"scontrol show assoc_mgr\"");
}

static int run_state(struct run *run, struct error *err)
{
    const struct state_options *options = args_values(run->args, &state_group);
    FILE *stream;

    if (options->hosts_of_job || options->hosts_of_own_job)
        return print_hosts_of_job(run, options->hosts_of_job, err);
    if (options->only_network)
        run_load_only(run, NODE_NAMES);
    run->source.with_limits = options->limits;
    if (run_load(run, err) < 0)
        return -1;
    if (options->limits)
        warn_of_missing_limits(run);
    run->out_flags |= OUTFILE_OWNER_WRITES; /* any snapshot may serve as a cache */
    run->may_replace = "input";
    stream = run_output(run, err);
    if (!stream)
        return -1;
    cache_warn_if_distrusted(run->out, run->shared->output, &run->notes);
    lml_write(stream, run->snap, run->display, options->only_network ? LML_RECORDS : LML_SNAPSHOT,
              NULL);
    return EXIT_DONE;
}

const struct command state_command = {
    .name = "",
    .usage = "[COMMAND]",
    .summary = "Write a Slurm cluster's state as LML",
    .example = "-o state.xml",
    .groups = OPTION_GROUPS(&state_group, &library_group, &display_group, &source_group,
                            &output_group, &general_group),
    .run = run_state,
};
