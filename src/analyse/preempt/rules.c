/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/rules.h"

#include "util/text.h"
#include "util/xalloc.h"

/* The waiting job. */
struct preemptor {
    const struct snapshot *snap;
    enum preempt_type type;
    const struct partition *partition; /* NULL if the input lacks the partition's record */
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

/* GANG, WITHIN and PRIORITY are only flags on a mode. A partition or QOS whose mode has nothing but
 * flags does not fall back on the cluster's mode. */
static enum freed freed_by_mode(const struct preemptor *preemptor, const char *own_mode)
{
    const char *mode = text_or(own_mode, preemptor->snap->cluster.preempt_mode);

    if (text_in_list(mode, ',', "CANCEL") || text_in_list(mode, ',', "REQUEUE"))
        return FREED_ALL;
    return text_in_list(mode, ',', "SUSPEND") ? FREED_CPUS : FREED_NOTHING;
}

/* libslurm spells WITHIN together with PRIORITY as "WITHIN,UNKNOWN". */
static bool mode_has_flag(const char *mode, const char *flag)
{
    return text_in_list(text_equal(mode, "WITHIN,UNKNOWN") ? "WITHIN,PRIORITY" : mode, ',', flag);
}

/* A flag counts if the preemptor's partition or QOS has it in its PreemptMode, or the cluster
 * has. */
static bool has_flag(const struct preemptor *preemptor, const char *own_mode, const char *flag)
{
    return mode_has_flag(own_mode, flag) ||
           mode_has_flag(preemptor->snap->cluster.preempt_mode, flag);
}

static enum freed freed_by_partition(const struct preemptor *preemptor, const struct job *job)
{
    const struct partition *ours = preemptor->partition;
    const struct partition *theirs =
        snapshot_lookup(preemptor->snap, KIND_PARTITION, job->partition);

    if (!ours || !theirs)
        return FREED_NOTHING;
    if (theirs->tier < 0 || theirs->tier >= ours->tier)
        return FREED_NOTHING;
    if (has_flag(preemptor, ours->preempt_mode, "PRIORITY") && job->priority > preemptor->priority)
        return FREED_NOTHING;
    return freed_by_mode(preemptor, theirs->preempt_mode);
}

static bool outranks_by_qos(const struct preemptor *preemptor, const struct job *job,
                            const struct qos *theirs)
{
    const struct qos *ours = preemptor->qos;
    bool has_lower_priority = job->priority < preemptor->priority;

    if (theirs == ours)
        return has_lower_priority && has_flag(preemptor, ours->preempt_mode, "WITHIN");
    if (!has_lower_priority && has_flag(preemptor, ours->preempt_mode, "PRIORITY"))
        return false;
    return text_in_list(ours->preempts, ',', theirs->name);
}

static enum freed freed_by_qos(const struct preemptor *preemptor, const struct job *job)
{
    const struct qos *theirs = snapshot_lookup(preemptor->snap, KIND_QOS, job->qos);

    if (!preemptor->qos || !theirs || !outranks_by_qos(preemptor, job, theirs))
        return FREED_NOTHING;
    return freed_by_mode(preemptor, theirs->preempt_mode);
}

/* By PreemptExemptTime, or by min_exempt_priority. */
static bool is_exempt(const struct cluster *cluster, const struct job *job)
{
    if (moment_is_known(cluster->time) && moment_is_known(job->preemptable_time) &&
        moment_minus(job->preemptable_time, cluster->time) > 0)
        return true;
    return cluster->exempt_priority != NONE && job->priority > cluster->exempt_priority;
}

static enum freed freed_of(const struct preemptor *preemptor, const struct job *job)
{
    if (job->allocations.n == 0 || !job_is_on_nodes(job) ||
        is_exempt(&preemptor->snap->cluster, job))
        return FREED_NOTHING;
    if (preemptor->type == PREEMPT_BY_PARTITION)
        return freed_by_partition(preemptor, job);
    if (preemptor->type == PREEMPT_BY_QOS)
        return freed_by_qos(preemptor, job);
    return FREED_NOTHING;
}

/* A heterogeneous job is preempted as a whole, and so only if each of its components may be
 * preempted. */
static void spare_heterogeneous_jobs(const struct snapshot *snap, const struct ints *jobs,
                                     enum freed *freed)
{
    struct strtab spared = { 0 };

    for (int i = 0; i < jobs->n; i++) {
        const struct job *job = &snap->jobs.v[jobs->v[i]];

        if (job->het_id && job->allocations.n > 0 && freed[jobs->v[i]] == FREED_NOTHING)
            strtab_add(&spared, job->het_id);
    }
    for (int i = 0; i < jobs->n; i++) {
        const struct job *job = &snap->jobs.v[jobs->v[i]];

        if (job->het_id && strtab_find(&spared, job->het_id) >= 0)
            freed[jobs->v[i]] = FREED_NOTHING;
    }
    strtab_release(&spared);
}

enum freed *preempt_rules_freed(const struct snapshot *snap, const struct ints *jobs,
                                const char *partition, const char *qos, int64_t priority)
{
    struct preemptor preemptor = {
        .snap = snap,
        .type = preempt_rules_type(snap),
        .partition = snapshot_lookup(snap, KIND_PARTITION, partition),
        .qos = snapshot_lookup(snap, KIND_QOS, qos),
        .priority = priority < 0 ? INT64_MAX : priority,
    };
    enum freed *freed = xcalloc((size_t)snap->jobs.n, sizeof *freed);

    for (int i = 0; i < jobs->n; i++)
        freed[jobs->v[i]] = freed_of(&preemptor, &snap->jobs.v[jobs->v[i]]);
    spare_heterogeneous_jobs(snap, jobs, freed);
    return freed;
}

bool preempt_rules_may_miss_victims(const struct snapshot *snap, const char *partition,
                                    const char *qos)
{
    struct preemptor preemptor = { snap, preempt_rules_type(snap),
                                   snapshot_lookup(snap, KIND_PARTITION, partition),
                                   snapshot_lookup(snap, KIND_QOS, qos), INT64_MAX };
    bool may_preempt = false;

    if (preemptor.type == PREEMPT_BY_QOS && !preemptor.qos)
        return true;
    if (preemptor.type == PREEMPT_BY_QOS)
        may_preempt =
            preemptor.qos->preempts || has_flag(&preemptor, preemptor.qos->preempt_mode, "WITHIN");
    for (int i = 0; preemptor.type == PREEMPT_BY_PARTITION && i < snap->partitions.n; i++) {
        struct job job = { .partition = snap->partitions.v[i].name };

        may_preempt |= freed_by_partition(&preemptor, &job) != FREED_NOTHING;
    }
    return may_preempt && snapshot_count_nodes_with_hidden_jobs(snap) > 0;
}

int64_t preempt_rules_grace_s(const struct snapshot *snap, const struct job *victim)
{
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, victim->partition);
    const struct qos *qos = snapshot_lookup(snap, KIND_QOS, victim->qos);
    int64_t grace_s = partition ? partition->grace_s : 0;

    if (preempt_rules_type(snap) == PREEMPT_BY_QOS)
        grace_s = qos ? qos->grace_s : 0;
    if (moment_is_known(victim->preempted_time) && moment_is_known(snap->cluster.time))
        grace_s -= moment_minus(snap->cluster.time, victim->preempted_time);
    return MAX(grace_s, 0);
}

int preempt_check_qos(const struct snapshot *snap, const struct job_request *request,
                      struct error *err)
{
    if (preempt_rules_type(snap) == PREEMPT_BY_QOS && snapshot_require(snap, KIND_QOS, err) < 0)
        return -1;
    if (request->components.v[0].qos || snap->qos.n == 0 ||
        snapshot_lookup(snap, KIND_QOS, DEFAULT_QOS))
        return 0;
    return error_set(err, "unknown QOS \"" DEFAULT_QOS "\"; name one with --qos");
}
