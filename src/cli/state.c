/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/command.h"
#include "cli/run.h"
#include "ptp/cache.h"
#include "write/lml/lml.h"

struct own_options {
    bool limits;
};

static const struct option state_table[] = {
    { .name = "limits",
      .type = &option_flag,
      .member = offsetof(struct own_options, limits),
      .help = "also store associations and QOS limits" },
    { 0 },
};

static const struct option_group state_group = {
    .options = state_table,
    .section = SECTION_ALSO,
    .size = sizeof(struct own_options),
};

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
    const struct own_options *options = args_values(run->args, &state_group);
    FILE *stream;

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
    lml_write(stream, run->snap, run->display, LML_SNAPSHOT, NULL);
    return EXIT_DONE;
}

const struct command state_command = {
    .name = "",
    .usage = "[COMMAND]",
    .summary = "Write a Slurm cluster's state as LML",
    .example = "-o state.xml",
    .groups =
        OPTION_GROUPS(&state_group, &display_group, &source_group, &output_group, &general_group),
    .run = run_state,
};
