/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What rules a job out in a partition, whatever the partition's nodes are doing. */
#ifndef LML_ANALYSE_PLACEMENT_PARTITION_LIMITS_H
#define LML_ANALYSE_PLACEMENT_PARTITION_LIMITS_H

#include "analyse/placement/resolved_request.h"
#include "model/wait_reason.h"

struct breach {
    enum wait_cause cause;
    struct error why; /* a sentence */

    /* Of WAIT_LIMIT: */
    const char *name;     /* "MaxTime" */
    int64_t limit, asked; /* in nodes, minutes or MiB */
    int64_t lifted_by;    /* the one of enum qos_flag that would lift the limit; or 0 */
};

/* Returns -1 and fills breach if the request breaks a rule of the partition, or contradicts
 * itself. */
int partition_limits_check(const struct resolved_request *resolved, const struct snapshot *snap,
                           struct breach *breach);

/* By AllowQos and DenyQos. */
bool partition_takes_qos(const struct partition *partition, const char *qos);

/* Whether Slurm sees at submission that the partition lacks the job's nodes or CPUs. */
bool partition_is_too_small(const struct partition *partition, const struct snapshot *snap,
                            const struct request *request);

/* Whether the partition starts the jobs that wait in it. A partition in the state DRAIN does. */
bool partition_runs_queue(const struct partition *partition);

/* The same for this job, which may be yet to be submitted. */
bool partition_starts_job(const struct resolved_request *resolved);

#endif
