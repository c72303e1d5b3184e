/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's rules on which jobs a waiting job may preempt. */
#ifndef LML_ANALYSE_PREEMPT_PREEMPT_RULES_H
#define LML_ANALYSE_PREEMPT_PREEMPT_RULES_H

#include "analyse/placement/job_request.h"
#include "analyse/placement/room.h"

#define DEFAULT_QOS "normal"

/* The cluster's PreemptType. */
enum preempt_type {
    PREEMPT_OFF,
    PREEMPT_BY_PARTITION, /* preempt/partition_prio, also where the input lacks the setting */
    PREEMPT_BY_QOS        /* preempt/qos */
};

enum preempt_type preempt_rules_type(const struct snapshot *snap);

/* For each job of the snapshot, its fate if it is preempted by one of this partition, QOS and
 * priority; FATE_STAYS if the rules forbid that, or it is not among jobs. Those must have all
 * components of a heterogeneous job or none. A priority of NONE is above all others. The caller
 * frees the array. */
enum fate *preempt_rules_fates(const struct snapshot *snap, const struct ints *jobs,
                               const char *partition, const char *qos, int64_t priority);

/* Returns -1 and fills err if the request names no QOS, and the snapshot has some but not the
 * default. Only under preempt/qos does it have any. */
int preempt_check_qos(const struct snapshot *snap, const struct job_request *request,
                      struct error *err);

#endif
