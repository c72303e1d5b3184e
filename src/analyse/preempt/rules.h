/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's rules on which jobs a waiting job may preempt. */
#ifndef LML_ANALYSE_PREEMPT_RULES_H
#define LML_ANALYSE_PREEMPT_RULES_H

#include "analyse/placement/job_request.h"
#include "analyse/placement/timeline.h"

/* The cluster's PreemptType. */
enum preempt_type {
    PREEMPT_OFF,
    PREEMPT_BY_PARTITION, /* preempt/partition_prio, also where the input lacks the setting */
    PREEMPT_BY_QOS        /* preempt/qos */
};

enum preempt_type preempt_rules_type(const struct snapshot *snap);

/* For each job of the snapshot, what the job frees if a job of this partition, QOS and priority
 * preempts it. That is FREED_NOTHING if the rules forbid the preemption, or the job is not in the
 * list jobs. The list must have all components of a heterogeneous job or none. A priority of NONE
 * is above all others. The caller frees the array. */
enum freed *preempt_rules_freed(const struct snapshot *snap, const struct ints *jobs,
                                const char *partition, const char *qos, int64_t priority);

/* Whether a job of this partition and QOS may be able to preempt some job that we do not see, or by
 * rules that the input lacks. */
bool preempt_rules_may_miss_victims(const struct snapshot *snap, const char *partition,
                                    const char *qos);

/* How long a job that is preempted now may still run. */
int64_t preempt_rules_grace_s(const struct snapshot *snap, const struct job *victim);

/* Returns -1 and fills err if the request names no QOS, and the snapshot lists QOS but not the
 * default one. A snapshot lists QOS only under preempt/qos. */
int preempt_check_qos(const struct snapshot *snap, const struct job_request *request,
                      struct error *err);

#endif
