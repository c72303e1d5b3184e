/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/fit.h"

#include <limits.h>

#include "cli/command.h"
#include "cli/request_options.h"

struct own_options {
    bool all;
};

static const struct option fit_table[] = {
    { .name = "all",
      .type = &option_flag,
      .member = offsetof(struct own_options, all),
      .help = "list every place, not the best five" },
    { 0 },
};

static const struct option_group fit_group = {
    .options = fit_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct own_options),
};

static int report_fit(struct run *run, const struct job_request *request, struct error *err)
{
    const struct own_options *options = args_values(run->args, &fit_group);
    FILE *stream = run_output(run, err);
    struct fit fit = { 0 };
    struct fit_report report = { run->snap, request, &fit, options->all };
    int status;

    if (!stream)
        return -1;
    fit_find(&fit, run->snap, request);
    if (run->shared->json)
        fit_write_json(stream, &report);
    else
        fit_write_text(stream, &report);
    status = fit.verdict == FITS_NOW ? EXIT_DONE : EXIT_DIFFERS;
    fit_release(&fit);
    return status;
}

static int run_fit(struct run *run, struct error *err)
{
    struct asked_job asked = { 0 };
    int status = asked_job_load(&asked, run, err);

    if (status == 0)
        status = report_fit(run, &asked.request, err);
    asked_job_release(&asked);
    return status;
}

const struct command fit_command = {
    .name = "fit",
    .usage = "(-j PENDING_JOB | SBATCH_OPTIONS)",
    .summary = "Tell whether a job fits, where, and if not, why",
    .example = "fit -N 4 --gres=gpu:h100:8 --mem=500G --switches=1",
    .max_operands = INT_MAX, /* to be refused with a hint */
    .groups = OPTION_GROUPS(&job_group, &request_group, &fit_group, &source_group, &output_group,
                            &json_group, &general_group),
    .check_option = request_check_option,
    .needs_topology = true,
    .never_shows = PRIVATE_USAGE,
    .run = run_fit,
};
