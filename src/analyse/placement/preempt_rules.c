/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/preempt_rules.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

/* The waiting job. */
struct preemptor {
    const struct snapshot *snap;
    enum preempt_type type;
    const struct partition *partition; /* NULL if the input lacks its record */
    const struct qos *qos;             /* likewise */
    int64_t priority;
};

enum preempt_type preempt_rules_type(const struct snapshot *snap)
{
    const char *plugin = snap->cluster.preempt_type;

    if (text_equal(snap->cluster.preempt_mode, "OFF"))
        return PREEMPT_OFF;
    if (!plugin || text_equal(plugin, "partition_prio"))
        return PREEMPT_BY_PARTITION;
    if (text_equal(plugin, "qos"))
        return PREEMPT_BY_QOS;
    return PREEMPT_OFF;
}

/* Whether a PreemptMode stops jobs. GANG, WITHIN and PRIORITY are only flags on a mode. */
static bool stops_jobs(const char *mode)
{
    return text_in_list(mode, ',', "CANCEL") || text_in_list(mode, ',', "REQUEUE") ||
           text_in_list(mode, ',', "SUSPEND");
}

/* A flag counts if it is on the mode of the preemptor's partition or QOS, or on the cluster's. */
static bool has_flag(const struct preemptor *preemptor, const char *own_mode, const char *flag)
{
    return text_in_list(own_mode, ',', flag) ||
           text_in_list(preemptor->snap->cluster.preempt_mode, ',', flag);
}

static bool may_preempt_by_partition(const struct preemptor *preemptor, const struct job *job)
{
    const struct partition *ours = preemptor->partition;
    const struct partition *theirs =
        snapshot_lookup(preemptor->snap, KIND_PARTITION, job->partition);

    if (!ours || !theirs)
        return false;
    if (theirs->tier < 0 || theirs->tier >= ours->tier)
        return false;
    if (has_flag(preemptor, ours->preempt_mode, "PRIORITY") && job->priority > preemptor->priority)
        return false;
    return stops_jobs(text_or(theirs->preempt_mode, preemptor->snap->cluster.preempt_mode));
}

/* A QOS whose mode has only flags takes the cluster's. */
static bool qos_stops_jobs(const struct qos *qos, const struct cluster *cluster)
{
    if (text_equal(qos->preempt_mode, "OFF"))
        return false;
    return stops_jobs(qos->preempt_mode) || stops_jobs(cluster->preempt_mode);
}

static bool may_preempt_by_qos(const struct preemptor *preemptor, const struct job *job)
{
    const struct qos *ours = preemptor->qos;
    const struct qos *theirs = snapshot_lookup(preemptor->snap, KIND_QOS, job->qos);
    bool has_lower_priority = job->priority < preemptor->priority;

    if (!ours || !theirs)
        return false;
    if (!qos_stops_jobs(theirs, &preemptor->snap->cluster))
        return false;
    if (theirs == ours)
        return has_lower_priority && has_flag(preemptor, ours->preempt_mode, "WITHIN");
    if (!has_lower_priority && has_flag(preemptor, ours->preempt_mode, "PRIORITY"))
        return false;
    return text_in_list(ours->preempts, ',', theirs->name);
}

/* By PreemptExemptTime, or by min_exempt_priority. */
static bool is_exempt(const struct cluster *cluster, const struct job *job)
{
    if (moment_is_known(cluster->time) && moment_is_known(job->preemptable_time) &&
        moment_minus(job->preemptable_time, cluster->time) > 0)
        return true;
    return cluster->exempt_priority != NONE && job->priority > cluster->exempt_priority;
}

static bool may_preempt(const struct preemptor *preemptor, const struct job *job)
{
    if (job->allocations.n == 0 || !job_is_on_nodes(job) ||
        is_exempt(&preemptor->snap->cluster, job))
        return false;
    if (preemptor->type == PREEMPT_BY_PARTITION)
        return may_preempt_by_partition(preemptor, job);
    if (preemptor->type == PREEMPT_BY_QOS)
        return may_preempt_by_qos(preemptor, job);
    return false;
}

/* A heterogeneous job is preempted as a whole, so only if all of its components may be. */
static void spare_heterogeneous_jobs(const struct snapshot *snap, bool *preemptable)
{
    struct strtab spared = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (job->het_id && job->allocations.n > 0 && !preemptable[i])
            strtab_add(&spared, job->het_id);
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (job->het_id && strtab_find(&spared, job->het_id) >= 0)
            preemptable[i] = false;
    }
    strtab_release(&spared);
}

bool *preempt_rules_jobs(const struct snapshot *snap, const char *partition, const char *qos,
                         int64_t priority)
{
    struct preemptor preemptor = {
        .snap = snap,
        .type = preempt_rules_type(snap),
        .partition = snapshot_lookup(snap, KIND_PARTITION, partition),
        .qos = snapshot_lookup(snap, KIND_QOS, qos),
        .priority = priority < 0 ? INT64_MAX : priority,
    };
    bool *preemptable = xcalloc((size_t)snap->jobs.n, sizeof *preemptable);

    for (int i = 0; i < snap->jobs.n; i++)
        preemptable[i] = may_preempt(&preemptor, &snap->jobs.v[i]);
    spare_heterogeneous_jobs(snap, preemptable);
    return preemptable;
}
