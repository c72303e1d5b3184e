/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/commands.h"
#include "cli/poll_options.h"
#include "cli/run.h"
#include "ptp/poll.h"

/* Options of PTP's Perl server that mean nothing to us. */
static const struct option ignored_table[] = {
    { .name = "tmpdir", .one_dash = true, .value_name = "DIR" },
    { .name = "permdir", .one_dash = true, .value_name = "DIR" },
    { .name = "rms", .one_dash = true, .value_name = "NAME" },
    { .name = "keeptmp", .one_dash = true },
    { .name = "keepperm", .one_dash = true },
    { .name = "test", .one_dash = true },
    { .name = "dump", .one_dash = true },
    { 0 },
};

static const struct option_group ignored_group = {
    .options = ignored_table,
    .section = SECTION_HIDDEN,
    .extends = &poll_group,
};

static int answer(struct run *run, struct poll *poll, const char *output, struct error *err)
{
    FILE *stream;
    int rc;

    if (poll_is_quiet(poll))
        run->quiet = true;
    run_show_progress(run, &run->source);
    rc = poll_load(poll, err);
    run_clear_progress(run, &run->source);
    if (rc < 0)
        return -1;
    run_guard_output(run, poll_snapshot(poll)); /* PTP needs the caller's jobs in any case */
    stream = run_output_to(run, output, err);
    if (!stream)
        return -1;
    poll_write_answer(poll, stream);
    return EXIT_DONE;
}

static int run_driver(struct run *run, struct error *err)
{
    const struct poll_options *options = args_values(run->args, &poll_group);
    const struct names *operands = &run->args->operands;
    const char *request = "-", *output = "-";
    struct poll *poll;
    int status;

    if (operands->n == 1)
        return command_refuse_operands(&driver_command, err);
    if (operands->n == 2) {
        request = operands->v[0];
        output = operands->v[1];
    }
    poll = poll_create(request, options, &run->source, &run->notes, err);
    if (!poll)
        return -1;
    status = answer(run, poll, output, err);
    poll_destroy(poll);
    return status;
}

static void pause_after_failure(const struct args *args)
{
    poll_pause(args_values(args, &poll_group));
}

const struct command driver_command = {
    .name = "driver",
    .usage = "[REQUEST OUTPUT]",
    .summary = "Answer one poll of Eclipse PTP",
    .example = "driver request.xml answer.xml",
    .max_operands = 2,
    .groups = OPTION_GROUPS(&poll_group, &display_group, &source_group, &general_group, &perl_group,
                            &ignored_group),
    .run = run_driver,
    .after_failure = pause_after_failure,
};
