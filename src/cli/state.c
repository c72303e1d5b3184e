/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/command.h"
#include "cli/run.h"
#include "ptp/cache.h"
#include "write/lml/lml.h"

static int run_state(struct run *run, struct error *err)
{
    FILE *stream;

    if (run_load(run, err) < 0)
        return -1;
    run->out_flags |= OUTFILE_OWNER_WRITES; /* any snapshot may serve as a cache */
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
    .groups = OPTION_GROUPS(&display_group, &source_group, &output_group, &general_group),
    .run = run_state,
};
