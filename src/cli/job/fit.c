/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/fit/fit.h"

#include <limits.h>

#include "cli/command.h"
#include "cli/job/asked_job.h"
#include "cli/job/list.h"

struct own_options {
    bool room, queue, no_test, all;
};

static const struct option fit_table[] = {
    { .name = "room",
      .type = &option_flag,
      .member = offsetof(struct own_options, room),
      .help = "ask only for room, not for limits or the queue" },
    { .name = "queue",
      .type = &option_flag,
      .member = offsetof(struct own_options, queue),
      .help = "a line for every waiting job; \"fit\" alone lists yours" },
    { 0 },
};

static const struct option more_table[] = {
    { .name = "no-test", .type = &option_flag, .member = offsetof(struct own_options, no_test) },
    { .name = "all", .type = &option_flag, .member = offsetof(struct own_options, all) },
    { 0 },
};

static const struct option_group fit_group = {
    .options = fit_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct own_options),
};

static const struct option_group more_group = {
    .options = more_table,
    .section = SECTION_ALSO,
    .extends = &fit_group,
};

static enum verdict report_room(FILE *stream, const struct run *run, struct fit_report report)
{
    struct room room = { 0 };
    enum verdict verdict;

    room_find(&room, run->snap, report.request, !report.start);
    report.room = &room;
    if (run->shared->json)
        fit_write_json(stream, &report);
    else
        fit_write_room(stream, &report);
    verdict = room.verdict;
    room_release(&room);
    return verdict;
}

/* The JSON of a start has the members for room too, so report_room() writes that JSON. */
static enum verdict report_start(FILE *stream, const struct run *run, struct fit_report report,
                                 const struct submit_test *test)
{
    const struct job_request *request = report.request;
    struct forecaster forecaster = forecaster_create(run->snap);
    struct start start = { 0 };
    enum verdict verdict;

    start_find(&start, &forecaster, request, test);
    report.start = &start;
    if (job_request_is_as_listed(request) && start.forecast.verdict != VERDICT_NEVER)
        report.place = line_find_place(run->snap, request->waiting, start.partition);
    if (run->shared->json)
        report_room(stream, run, report);
    else
        fit_write_start(stream, &report);
    verdict = start.forecast.verdict;
    start_release(&start);
    forecaster_release(&forecaster);
    return verdict;
}

static int answer(struct run *run, const struct asked_job *asked, struct error *err)
{
    const struct own_options *options = args_values(run->args, &fit_group);
    struct fit_report report = { run->snap, &asked->request, .with_all_options = options->all };
    FILE *stream = run_output(run, err);
    enum verdict verdict;

    if (!stream)
        return -1;
    if (options->room)
        verdict = report_room(stream, run, report);
    else
        verdict = report_start(stream, run, report, &asked->test);
    return verdict == VERDICT_NOW ? EXIT_DONE : EXIT_DIFFERS;
}

static int answer_for_one(struct run *run, struct error *err)
{
    const struct own_options *options = args_values(run->args, &fit_group);
    enum asked_depth depth = options->no_test ? ASK_WITH_LIMITS : ASK_SBATCH_TOO;
    struct asked_job asked = { 0 };
    int status = asked_job_load(&asked, run, options->room ? ASK_FOR_ROOM : depth, err);

    if (status == 0)
        status = answer(run, &asked, err);
    asked_job_release(&asked);
    return status;
}

static int run_fit(struct run *run, struct error *err)
{
    const struct own_options *options = args_values(run->args, &fit_group);

    if (options->queue || (list_is_asked_for(run) && !options->room))
        return list_run(run, options->queue, err);
    return answer_for_one(run, err);
}

const struct command fit_command = {
    .name = "fit",
    .usage = "[-j JOBS | SBATCH_OPTIONS | SCRIPT | sbatch ...]",
    .summary = "Tell whether a job starts, where and when, and if not, why",
    .example = "fit -N 4 --gres=gpu:h100:8 --mem=500G --switches=1",
    .max_operands = INT_MAX,
    .groups = OPTION_GROUPS(&job_group, &sbatch_group, &more_sbatch_group, &asker_group, &fit_group,
                            &more_group, &source_group, &output_group, &json_group, &colour_group,
                            &general_group),
    .check_option = asked_job_check_option,
    .inner_commands = SUBMIT_TOOLS,
    .needs_topology = true,
    .run = run_fit,
};
