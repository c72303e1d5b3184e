/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What keeps a job out of the queue: a hold, a begin time, a dependency, or the throttle of
 * its array. */
#ifndef LML_ANALYSE_POLICY_HOLDS_H
#define LML_ANALYSE_POLICY_HOLDS_H

#include "analyse/placement/job_request.h"
#include "analyse/policy/findings.h"

void holds_check(const struct timeline *timeline, const struct job_request *request,
                 struct findings *findings);

/* For a job that is yet to be submitted: append those terms of its --dependency that are not met,
 * as Slurm would show them. Returns false if the snapshot does not tell of some term. */
bool holds_list_dependency(struct strbuf *out, const struct snapshot *snap, const struct job *job,
                           const char *asked);

/* Whether the scheduler looks at the waiting job: nothing above keeps the job out. */
bool job_is_eligible(const struct job *job);

/* In how many seconds Slurm expects to start the waiting job, from 0; NONE if Slurm does not say.
 */
int64_t job_expected_in_s(const struct snapshot *snap, const struct job *job);

#endif
