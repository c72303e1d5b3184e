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

/* Whether the scheduler looks at the waiting job: no hold or dependency keeps the job out. */
bool job_is_eligible(const struct job *job);

/* Whether Slurm's reason shows that the job starts in none of its partitions. Slurm gives only the
 * reason of the partition that it has tried last. */
bool job_has_final_reason(const struct job *job);

/* In how many seconds, from 0, Slurm expects the waiting job to start; or NONE. */
int64_t job_expected_in_s(const struct snapshot *snap, const struct job *job);

#endif
