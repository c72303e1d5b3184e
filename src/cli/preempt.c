/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/preempt.h"
#include "cli/command.h"
#include "util/text.h"

int cmd_preempt(struct run *run, struct error *err)
{
    const struct args *args = &run->args;
    struct job_request request = {
        .node_count = args->node_count,
        .partitions = args->partition,
        .qos = "normal",
        .priority = NONE,
    };
    struct proposal proposal = { 0 };
    FILE *stream;
    int status;

    if (!args->job && (!args->node_count || !args->partition))
        return error_set(err, "name a pending job with -j, or a size with -N NODES -p PARTITION");
    if (run_exclude(args->job, args->node_count, "-j and -N", err) < 0 || run_load(run, err) < 0 ||
        (args->job && job_request_of_job(&request, run->snap, args->job, args->partition, err) < 0))
        return -1;
    request.qos = text_or(args->qos, request.qos);
    if (job_request_check(&request, run->snap, err) < 0 || !(stream = run_output(run, err)))
        return -1;
    preempt_propose(&proposal, run->snap, &request,
                    args->budget ? args->budget : PREEMPT_DEFAULT_BUDGET);
    (args->json ? preempt_write_json : preempt_write_text)(stream, run->snap, &proposal);
    status = proposal.options.n ? EXIT_DONE : EXIT_DIFFERS;
    proposal_release(&proposal);
    return status;
}
