/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A batch script. It is refused with one clean line, or becomes a job that can be printed. */
#include <stdlib.h>
#include <string.h>

#include "cli/job/description.h"
#include "common/fuzz.h"

static const char state[] = "Configuration data as of 2026-03-10T12:00:00\n"
                            "ClusterName = c\n"
                            "SLURM_VERSION = 22.05.8\n"
                            "NodeName=n1 CPUTot=4 State=IDLE Partitions=p\n"
                            "NodeName=n2 CPUTot=4 State=IDLE Partitions=p\n"
                            "PartitionName=p Default=YES Nodes=n[1-2] MaxTime=01:00:00\n"
                            "JobId=1 JobName=x UserId=ann(1) JobState=PENDING Partition=p\n";

static int describe(struct job_request *request, struct submission *submission,
                    const struct snapshot *snap, struct pool *pool, struct error *err)
{
    if (submission_read_components(submission, err) < 0)
        return -1;
    if (description_begin(request, submission, pool, err) < 0)
        return -1;
    if (job_request_complete(request, snap, err) < 0)
        return -1;
    return description_finish(request, submission, snap, pool, err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err = { "" };
    struct snapshot *snap = fuzz_load(state, strlen(state), &err);
    struct submission submission = { .program = "job.sh" };
    struct job_request request = { 0 };
    struct pool pool = { 0 };

    fuzz_require(snap, "the state is good", err.text);
    if (batch_script_parse(&submission.script, "job.sh", (const char *)data, size, &err) < 0 ||
        describe(&request, &submission, snap, &pool, &err) < 0) {
        fuzz_check_error(&err);
    } else {
        char *text = job_request_text(&request, snap);

        fuzz_require(!strchr(text, '\n'), "a request is one line", text);
        fuzz_require(request.components.n == submission.script.components.n,
                     "each component is a job", text);
        free(text);
    }
    job_request_release(&request);
    submission_release(&submission);
    pool_release(&pool);
    snapshot_destroy(snap);
    return 0;
}
