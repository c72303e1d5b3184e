/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's rules on which jobs a waiting job may preempt. */
#ifndef LML_ANALYSE_PLACEMENT_PREEMPT_RULES_H
#define LML_ANALYSE_PLACEMENT_PREEMPT_RULES_H

#include "model/snapshot.h"

/* The cluster's PreemptType. */
enum preempt_type {
    PREEMPT_OFF,
    PREEMPT_BY_PARTITION, /* preempt/partition_prio, also where the input lacks the setting */
    PREEMPT_BY_QOS        /* preempt/qos */
};

enum preempt_type preempt_rules_type(const struct snapshot *snap);

/* For each job, whether one in this partition and QOS, with this priority, may preempt it.
 * A priority of NONE is above all others. The caller frees the array. */
bool *preempt_rules_jobs(const struct snapshot *snap, const char *partition, const char *qos,
                         int64_t priority);

#endif
