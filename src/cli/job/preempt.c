/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/preempt.h"

#include <limits.h>

#include "analyse/preempt/rules.h"
#include "cli/command.h"
#include "cli/job/asked_job.h"

struct preempt_options {
    int64_t budget;
};

static const struct option preempt_table[] = {
    { .name = "budget",
      .value_name = "STEPS",
      .type = &option_count,
      .member = offsetof(struct preempt_options, budget),
      .help = "how long to search (default 40000000)" },
    { 0 },
};

static const struct preempt_options defaults = { .budget = PREEMPT_DEFAULT_BUDGET };

static const struct option_group preempt_group = {
    .options = preempt_table,
    .section = SECTION_COMMAND,
    .size = sizeof defaults,
    .defaults = &defaults,
};

static int propose(struct run *run, const struct job_request *request, struct error *err)
{
    const struct preempt_options *options = args_values(run->args, &preempt_group);
    struct proposal proposal = { 0 };
    FILE *stream;
    int status;

    if (preempt_check_qos(run->snap, request, err) < 0)
        return -1;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    preempt_propose(&proposal, run->snap, request, options->budget);
    if (run->shared->json)
        preempt_write_json(stream, run->snap, request, &proposal);
    else
        preempt_write_text(stream, run->snap, request, &proposal);
    status = proposal.options.n > 0 ? EXIT_DONE : EXIT_DIFFERS;
    proposal_release(&proposal);
    return status;
}

/* No option names tasks, CPUs, memory, GPUs or how to share nodes. */
static bool has_only_nodes(const struct request *request)
{
    int64_t tasks = MAX(request->tasks, MAX(request->tasks_per_node, request->tasks_per_gpu));
    int64_t cpus = MAX(request->cpus_per_task, request->cpus_per_node);
    int64_t mib = MAX(request->mib_per_node, request->mib_per_cpu);

    if (request->per_node || request->per_job || request->per_task || request->per_socket)
        return false;
    return tasks == NONE && cpus == NONE && mib == NONE && !(request->options & REQUEST_SHARING);
}

/* What the proposal assumes becomes part of the request, and so of the printed command. */
static void state_defaults(struct asked_job *asked, const struct run *run)
{
    const struct snapshot *snap = run->snap;
    struct job *job = asked->request.components.v;
    bool is_bare = run->args->operands.n == 0; /* a script or a command means just what it says */

    if (is_bare && has_only_nodes(&job->request))
        job->request.options |= REQUEST_EXCLUSIVE;
    if (!job->qos && preempt_rules_type(snap) == PREEMPT_BY_QOS)
        job->qos = preempt_default_qos(snap, &asked->request);
}

static int run_preempt(struct run *run, struct error *err)
{
    struct asked_job asked = { 0 };
    int status = asked_job_load(&asked, run, ASK_WITH_LIMITS, err);

    if (status == 0 && !asked.request.waiting)
        state_defaults(&asked, run);
    if (status == 0)
        status = propose(run, &asked.request, err);
    asked_job_release(&asked);
    return status;
}

const struct command preempt_command = {
    .name = "preempt",
    .usage = "(-j JOB | SBATCH_OPTIONS | SCRIPT | sbatch ...)",
    .summary = "Find the cheapest place to make room for a job",
    .example = "preempt -N 8 -p urgent",
    .max_operands = INT_MAX,
    .groups =
        OPTION_GROUPS(&job_group, &sbatch_group, &more_sbatch_group, &asker_group, &preempt_group,
                      &source_group, &output_group, &json_group, &colour_group, &general_group),
    .check_option = asked_job_check_option,
    .inner_commands = SUBMIT_TOOLS,
    .needs_topology = true,
    .run = run_preempt,
};
