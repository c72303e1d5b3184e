/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/preempt_rules.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

struct preemptor {
    const struct snapshot *snap;
    const struct partition *partition; /* either may be NULL, if the input lacks its record */
    const struct qos *qos;
    int64_t priority;
};

static const void *find(const struct snapshot *snap, enum kind kind, const char *name)
{
    int index = snapshot_find(snap, kind, name);

    return index < 0 ? NULL : snapshot_record(snap, kind, index);
}

const char *preempt_rules_type(const struct snapshot *snap)
{
    if (text_equal(snap->cluster.preempt_mode, "OFF"))
        return "none";
    return text_or(snap->cluster.preempt_type, "partition_prio");
}

/* GANG, WITHIN and PRIORITY only qualify a mode. */
static bool acts(const char *mode)
{
    return text_in_list(mode, ',', "CANCEL") || text_in_list(mode, ',', "REQUEUE") ||
           text_in_list(mode, ',', "SUSPEND");
}

static bool has_flag(const struct preemptor *preemptor, const char *own_mode, const char *flag)
{
    return text_in_list(own_mode, ',', flag) ||
           text_in_list(preemptor->snap->cluster.preempt_mode, ',', flag);
}

static bool yields_by_partition(const struct preemptor *preemptor, const struct job *job)
{
    const struct partition *ours = preemptor->partition;
    const struct partition *its = find(preemptor->snap, KIND_PARTITION, job->partition);

    if (!ours || !its || its->tier < 0 || its->tier >= ours->tier)
        return false;
    if (has_flag(preemptor, ours->preempt_mode, "PRIORITY") && job->priority > preemptor->priority)
        return false;
    return acts(text_or(its->preempt_mode, preemptor->snap->cluster.preempt_mode));
}

static bool yields_by_qos(const struct preemptor *preemptor, const struct job *job)
{
    const struct qos *ours = preemptor->qos, *its = find(preemptor->snap, KIND_QOS, job->qos);
    bool is_lower = job->priority < preemptor->priority;

    if (!ours || !its)
        return false;
    if (its == ours ? !has_flag(preemptor, ours->preempt_mode, "WITHIN") || !is_lower
                    : !text_in_list(ours->preempts, ',', its->name))
        return false;
    if (has_flag(preemptor, ours->preempt_mode, "PRIORITY") && !is_lower)
        return false;
    return acts(its->preempt_mode) ||
           (!text_equal(its->preempt_mode, "OFF") && acts(preemptor->snap->cluster.preempt_mode));
}

static bool is_exempt(const struct cluster *cluster, const struct job *job)
{
    return (cluster->time >= 0 && job->preemptable_time > cluster->time) ||
           (cluster->exempt_priority > 0 && job->priority > cluster->exempt_priority);
}

/* A heterogeneous job goes as a whole, so only if all of it may. */
static void spare_partial_jobs(const struct snapshot *snap, bool *eligible)
{
    struct strtab spared = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].het_id && snap->jobs.v[i].allocations.n && !eligible[i])
            strtab_add(&spared, snap->jobs.v[i].het_id);
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].het_id && strtab_find(&spared, snap->jobs.v[i].het_id) >= 0)
            eligible[i] = false;
    }
    strtab_release(&spared);
}

bool *preempt_rules_jobs(const struct snapshot *snap, const char *partition, const char *qos,
                         int64_t priority)
{
    struct preemptor preemptor = { snap, find(snap, KIND_PARTITION, partition),
                                   find(snap, KIND_QOS, qos), priority < 0 ? INT64_MAX : priority };
    bool by_qos = text_equal(preempt_rules_type(snap), "qos");
    bool by_partition = text_equal(preempt_rules_type(snap), "partition_prio");
    bool *eligible = xcalloc((size_t)snap->jobs.n, sizeof *eligible);

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        eligible[i] = job->allocations.n && !is_exempt(&snap->cluster, job) &&
                      ((by_qos && yields_by_qos(&preemptor, job)) ||
                       (by_partition && yields_by_partition(&preemptor, job)));
    }
    spare_partial_jobs(snap, eligible);
    return eligible;
}
