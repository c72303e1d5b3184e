/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/preempt.h"

#include "cli/commands.h"
#include "cli/run.h"

struct preempt_options {
    int64_t node_count; /* 0 if not given */
    const char *partition, *qos;
    int64_t budget;
};

#define MEMBER(name) offsetof(struct preempt_options, name)

static const struct option preempt_table[] = {
    { .name = "nodes",
      .letter = 'N',
      .value_name = "N",
      .type = &option_count,
      .member = MEMBER(node_count),
      .help = "room for this many whole nodes" },
    { .name = "partition",
      .letter = 'p',
      .value_name = "NAME",
      .type = &option_text,
      .member = MEMBER(partition),
      .help = "in this partition" },
    { .name = "qos",
      .value_name = "NAME",
      .type = &option_text,
      .member = MEMBER(qos),
      .help = "with this QOS (default: the job's, or normal)" },
    { .name = "budget",
      .value_name = "STEPS",
      .type = &option_count,
      .member = MEMBER(budget),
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

static int fill_request(struct job_request *request, const struct run *run,
                        const struct preempt_options *options, struct error *err)
{
    const char *job = run->shared->filter.job;

    *request = (struct job_request){
        .node_count = options->node_count,
        .partitions = options->partition,
        .qos = "normal",
        .priority = NONE,
    };
    if (job && job_request_of_job(request, run->snap, job, options->partition, err) < 0)
        return -1;
    if (options->qos)
        request->qos = options->qos;
    return job_request_check(request, run->snap, err);
}

static int propose(const struct run *run, const struct job_request *request, int64_t budget,
                   FILE *stream)
{
    struct proposal proposal = { 0 };
    int status;

    preempt_propose(&proposal, run->snap, request, budget);
    if (run->shared->json)
        preempt_write_json(stream, run->snap, &proposal);
    else
        preempt_write_text(stream, run->snap, &proposal);
    status = proposal.options.n > 0 ? EXIT_DONE : EXIT_DIFFERS;
    proposal_release(&proposal);
    return status;
}

static int run_preempt(struct run *run, struct error *err)
{
    const struct preempt_options *options = args_values(run->args, &preempt_group);
    const char *job = run->shared->filter.job;
    bool has_size = options->node_count > 0 && options->partition;
    struct job_request request;
    FILE *stream;

    if (!job && !has_size)
        return error_set(err, "name a pending job with -j, or a size with -N NODES -p PARTITION");
    if (job && options->node_count > 0)
        return run_refuse_both("-j and -N", err);
    if (run_load(run, err) < 0)
        return -1;
    if (fill_request(&request, run, options, err) < 0)
        return -1;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    return propose(run, &request, options->budget, stream);
}

const struct command preempt_command = {
    .name = "preempt",
    .usage = "(-j PENDING_JOB | -N NODES -p PARTITION)",
    .summary = "Find the cheapest place to make room for a job",
    .example = "preempt -N 8 -p urgent",
    .groups = OPTION_GROUPS(&job_group, &preempt_group, &source_group, &output_group, &json_group,
                            &general_group),
    .run = run_preempt,
};
