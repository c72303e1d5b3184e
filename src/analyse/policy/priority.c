/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/priority.h"

#include "analyse/policy/tres_use.h"
#include "util/text.h"
#include "util/timestamp.h"

#define ANY_PRIORITY ((struct priority_range){ 1, UINT32_MAX })

/* A sum of weighted factors, each of which is known to lie in a range. */
struct estimate {
    const struct snapshot *snap;
    const struct component *component;
    const struct job_accounts *accounts;
    const struct priority_weights *weights;
    int64_t flags;
    struct tres_use asked;
    double low, high;
};

static void add_range(struct estimate *estimate, double weight, double low, double high)
{
    if (weight <= 0)
        return;
    estimate->low += weight * low;
    estimate->high += weight * high;
}

static void add_factor(struct estimate *estimate, double weight, double factor)
{
    add_range(estimate, weight, factor, factor);
}

/* Slurm divides a value by the highest of its kind, unless PriorityFlags has raw_flag. */
static double normalized(const struct estimate *estimate, enum priority_flag raw_flag,
                         int64_t value, int64_t highest)
{
    if (value <= 0)
        return 0;
    return estimate->flags & raw_flag ? (double)value : (double)value / (double)MAX(highest, value);
}

static void add_unknown(struct estimate *estimate, int64_t weight, enum priority_flag raw_flag)
{
    add_range(estimate, (double)weight, 0, estimate->flags & raw_flag ? UINT32_MAX : 1);
}

/* Without Fair Tree, older releases work the factor out for each job, and publish none. */
static void add_fairshare(struct estimate *estimate)
{
    const struct association *own = estimate->accounts->own;
    double factor = own ? (double)own->fairshare / (double)FACTOR_ONE : 0;
    double rounding = own && own->unknown & UNKNOWN_EXACT_FAIRSHARE ? 0.005 : 0.5 / FACTOR_ONE;

    if (!own || own->fairshare == NONE ||
        (own->fairshare == 0 && estimate->flags & PRIORITY_NO_FAIR_TREE))
        add_unknown(estimate, estimate->weights->fairshare, 0);
    else
        add_range(estimate, (double)estimate->weights->fairshare, MAX(factor - rounding, 0),
                  MIN(factor + rounding, 1));
}

/* The highest priority of an association may be hidden from us. */
static void add_association(struct estimate *estimate)
{
    const struct snapshot *snap = estimate->snap;
    const struct association *own = estimate->accounts->own;
    bool may_be_less =
        snap->cluster.private_data & PRIVATE_USAGE && !(estimate->flags & PRIORITY_RAW_ASSOCIATION);
    int64_t highest = 0;
    double factor;

    if (!own) {
        add_unknown(estimate, estimate->weights->association, PRIORITY_RAW_ASSOCIATION);
        return;
    }
    for (int i = 0; i < snap->associations.n && own->priority > 0; i++)
        highest = MAX(highest, snap->associations.v[i].priority);
    factor = normalized(estimate, PRIORITY_RAW_ASSOCIATION, own->priority, highest);
    add_range(estimate, (double)estimate->weights->association, may_be_less ? 0 : factor, factor);
}

static void add_qos(struct estimate *estimate)
{
    const struct snapshot *snap = estimate->snap;
    const struct qos_limits *own = estimate->accounts->qos;
    int64_t highest = 0;

    for (int i = 0; i < snap->qos_limits.n; i++)
        highest = MAX(highest, snap->qos_limits.v[i].priority);
    if (own)
        add_factor(estimate, (double)estimate->weights->qos,
                   normalized(estimate, PRIORITY_RAW_QOS, own->priority, highest));
    else
        add_unknown(estimate, estimate->weights->qos, PRIORITY_RAW_QOS);
}

static void add_partition(struct estimate *estimate)
{
    const struct snapshot *snap = estimate->snap;
    const struct partition *own = estimate->component->resolved.partition;
    int64_t highest = 0;

    for (int i = 0; i < snap->partitions.n; i++)
        highest = MAX(highest, snap->partitions.v[i].job_factor);
    if (own && own->job_factor != NONE)
        add_factor(estimate, (double)estimate->weights->partition,
                   normalized(estimate, PRIORITY_RAW_PARTITION, own->job_factor, highest));
    else
        add_unknown(estimate, estimate->weights->partition, PRIORITY_RAW_PARTITION);
}

static void add_job_size(struct estimate *estimate)
{
    const struct snapshot *snap = estimate->snap;
    double minutes = (double)estimate->component->resolved.limit_s / MINUTE_S;
    double all_cpus = 0, of_nodes, of_cpus, factor;

    if (estimate->weights->job_size <= 0)
        return;
    for (int i = 0; i < snap->nodes.n; i++)
        all_cpus += (double)node_total(&snap->nodes.v[i], RESOURCE_CPU);
    of_nodes = (double)estimate->asked.node_count / snap->nodes.n;
    of_cpus = (double)tres_use_count(&estimate->asked, "cpu") / MAX(all_cpus, 1);
    if (estimate->flags & PRIORITY_SIZE_RELATIVE_TO_TIME)
        factor = MAX(of_nodes, of_cpus) / MAX(minutes, 1);
    else
        factor = (of_nodes + of_cpus) / 2;
    factor = MIN(factor, 1);
    add_factor(estimate, (double)estimate->weights->job_size,
               estimate->flags & PRIORITY_FAVORS_SMALL ? 1 - factor : factor);
}

/* Each TRES counts by its share of what the partition has. */
static void add_tres(struct estimate *estimate)
{
    const char *weights = estimate->weights->tres;
    struct tres_weight item;

    while (tres_weight_next(&weights, &item)) {
        int64_t count = tres_use_count(&estimate->asked, item.name);
        int64_t total =
            tres_count_on_nodes(estimate->snap, &estimate->component->members, item.name);

        if (count > 0 && total == NONE && !(estimate->flags & PRIORITY_RAW_TRES))
            add_range(estimate, item.weight, 0, 1);
        else
            add_factor(estimate, item.weight,
                       normalized(estimate, PRIORITY_RAW_TRES, count, total));
    }
}

static int64_t as_priority(double sum)
{
    return (int64_t)MIN(MAX(sum, 1), UINT32_MAX);
}

static struct priority_range estimate_multifactor(const struct placer *placer,
                                                  const struct job_accounts *accounts)
{
    const struct scheduling *scheduling = &placer->snap->cluster.scheduling;
    struct estimate estimate = { placer->snap, placer->components.v, accounts, &scheduling->weights,
                                 .flags = scheduling->priority_flags };
    struct pool pool = { 0 };

    estimate.asked = tres_use_of_request(&pool, placer->snap, &estimate.component->resolved);
    if (estimate.component->resolved.job->id)
        add_unknown(&estimate, scheduling->weights.age, 0);
    add_association(&estimate);
    add_fairshare(&estimate);
    add_job_size(&estimate);
    add_partition(&estimate);
    add_qos(&estimate);
    add_tres(&estimate);
    pool_release(&pool);
    return (struct priority_range){ as_priority(estimate.low), as_priority(estimate.high) };
}

/* A change of only the time limit leaves a job's priority as it is. */
static bool keeps_priority(const struct job *job, const struct job *waiting,
                           const struct scheduling *scheduling)
{
    if (!job->id || !waiting || job->priority <= 0)
        return false;
    if (text_equal(scheduling->priority_type, "basic"))
        return true;
    return text_equal(job->partition, waiting->partition) &&
           (!waiting->qos || text_equal(job->qos, waiting->qos)) &&
           (!waiting->account || text_equal(job->account, waiting->account));
}

struct priority_range priority_of(const struct placer *placer, const struct job_accounts *accounts)
{
    const struct scheduling *scheduling = &placer->snap->cluster.scheduling;
    const struct job *job = placer->components.v[0].resolved.job;

    if (keeps_priority(job, placer->request->waiting, scheduling))
        return (struct priority_range){ job->priority, job->priority };
    if (text_equal(scheduling->priority_type, "multifactor"))
        return estimate_multifactor(placer, accounts);
    if (text_equal(scheduling->priority_type, "basic")) /* first in, first out */
        return (struct priority_range){ 1, 1 };
    return ANY_PRIORITY;
}
