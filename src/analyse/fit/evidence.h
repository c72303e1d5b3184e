/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What Slurm itself says of a job, weighed against our forecast. */
#ifndef LML_ANALYSE_FIT_EVIDENCE_H
#define LML_ANALYSE_FIT_EVIDENCE_H

#include "analyse/fit/forecast.h"

/* What "sbatch --test-only" has said of a job that is yet to be submitted. */
struct submit_test {
    enum submit_outcome {
        TEST_NOT_RUN,
        TEST_FAILED, /* sbatch has not judged the job */
        TEST_ACCEPTED,
        TEST_FOUND_BUSY,     /* the job would be accepted, but the test has not looked for nodes */
        TEST_FOUND_NO_NODES, /* among those that are in service and not reserved */
        TEST_REFUSED
    } outcome;
    struct error said; /* unless the job was accepted: Slurm's words, or the cause of the failure */
    bool stands_in;    /* for salloc or srun */
};

void evidence_weigh_test(struct forecast *forecast, const struct job_request *request,
                         const struct submit_test *test, const struct snapshot *snap);

/* For a waiting job that is not changed: Slurm's reason, and Slurm's plan. */
void evidence_weigh_reason(struct forecast *forecast, const struct job *job,
                           const struct snapshot *snap);

#endif
