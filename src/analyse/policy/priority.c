/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/priority.h"

#include <stdlib.h>

#include "analyse/policy/tres_use.h"
#include "util/text.h"
#include "util/timestamp.h"

#define ANY_PRIORITY ((struct priority_range){ 1, UINT32_MAX })

enum factor {
    FACTOR_ASSOCIATION,
    FACTOR_FAIRSHARE,
    FACTOR_JOB_SIZE,
    FACTOR_PARTITION,
    FACTOR_QOS,
    FACTOR_TRES,
    FACTOR_COUNT
};

/* A factor with its weight is known to lie in this range. */
struct points {
    double low, high;
};

struct estimate {
    const struct snapshot *snap;
    const struct resolved_request *resolved;
    const struct ints *nodes; /* of the partition */
    const struct job_accounts *accounts;
    const struct priority_weights *weights;
    int64_t flags;
    struct tres_use asked;
    struct points points; /* of the factor at hand */
};

static void add_range(struct estimate *estimate, double weight, double low, double high)
{
    if (weight <= 0)
        return;
    estimate->points.low += weight * low;
    estimate->points.high += weight * high;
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
    const struct partition *own = estimate->resolved->partition;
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
    double minutes = (double)estimate->resolved->limit_s / MINUTE_S;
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
        int64_t total = tres_count_on_nodes(estimate->snap, estimate->nodes, item.name);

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

static const struct {
    const char *name;
    void (*add)(struct estimate *estimate);
} factors[FACTOR_COUNT] = {
    [FACTOR_ASSOCIATION] = { "association", add_association },
    [FACTOR_FAIRSHARE] = { "fair share", add_fairshare },
    [FACTOR_JOB_SIZE] = { "job size", add_job_size },
    [FACTOR_PARTITION] = { "partition", add_partition },
    [FACTOR_QOS] = { "QOS", add_qos },
    [FACTOR_TRES] = { "TRES", add_tres },
};

/* All factors but age. The caller fills in snap, resolved, nodes and accounts of the estimate. */
static void estimate_factors(struct points points[FACTOR_COUNT], struct estimate estimate)
{
    const struct scheduling *scheduling = &estimate.snap->cluster.scheduling;
    struct pool pool = { 0 };

    estimate.weights = &scheduling->weights;
    estimate.flags = scheduling->priority_flags;
    estimate.asked = tres_use_of_request(&pool, estimate.snap, estimate.resolved);
    for (enum factor factor = 0; factor < FACTOR_COUNT; factor++) {
        estimate.points = (struct points){ 0 };
        factors[factor].add(&estimate);
        points[factor] = estimate.points;
    }
    pool_release(&pool);
}

static struct priority_range estimate_multifactor(const struct placer *placer,
                                                  const struct job_accounts *accounts)
{
    const struct component *component = placer->components.v;
    double low = -(double)placer->request->nice, high = low;
    struct points points[FACTOR_COUNT];

    estimate_factors(points, (struct estimate){ placer->snap, &component->resolved,
                                                &component->members, .accounts = accounts });
    if (component->job->id)
        high += (double)MAX(placer->snap->cluster.scheduling.weights.age, 0);
    for (enum factor factor = 0; factor < FACTOR_COUNT; factor++) {
        low += points[factor].low;
        high += points[factor].high;
    }
    return (struct priority_range){ as_priority(low), as_priority(high) };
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

/* --- One waiting job against another */

static void find_points(struct points points[FACTOR_COUNT], const struct snapshot *snap,
                        const struct job *job, const char *partition)
{
    struct job_request request = { .waiting = job, .is_accepted = true };
    struct assumption assumption = { ASSUME_WORST, 0 };
    struct resolved_request resolved = request_resolve(
        job, snap, (struct submitted_to){ partition, job->partition }, 0, &assumption);
    struct findings unwanted = { 0 };
    struct job_accounts accounts = job_accounts_find(snap, &request, job, partition, &unwanted);
    struct ints nodes = { 0 };

    snapshot_partition_nodes(snap, partition, &nodes);
    estimate_factors(points, (struct estimate){ snap, &resolved, &nodes, .accounts = &accounts });
    free(nodes.v);
    job_accounts_release(&accounts);
    findings_release(&unwanted);
}

/* Whether rounding alone explains the range: scontrol shows fair share with two decimals. */
static bool is_known(struct points points, double weight)
{
    return points.high - points.low <= MAX(weight, 0) / 50 + 1;
}

/* Slurm lists only the sum of the factors. What the other factors leave of that sum is put down to
 * age or --nice. Fair share is the one factor that the input often lacks for other users. */
static struct priority_lead lead_by_factors(const struct snapshot *snap, const struct job *ahead,
                                            const struct job *job, const char *partition)
{
    double share_weight = (double)snap->cluster.scheduling.weights.fairshare;
    struct points of_ahead[FACTOR_COUNT], of_job[FACTOR_COUNT];
    struct priority_lead largest = { NULL, 0 },
                         rest = { "age or --nice", ahead->priority - job->priority };

    find_points(of_ahead, snap, ahead, partition);
    find_points(of_job, snap, job, partition);
    for (enum factor factor = 0; factor < FACTOR_COUNT; factor++) {
        double weight = factor == FACTOR_FAIRSHARE ? share_weight : 0;
        struct points a = of_ahead[factor], b = of_job[factor];
        int64_t lead = (int64_t)(a.low + a.high) / 2 - (int64_t)(b.low + b.high) / 2;

        if (!is_known(a, weight) || !is_known(b, weight)) {
            if (factor != FACTOR_FAIRSHARE)
                return (struct priority_lead){ NULL, NONE };
            rest.factor = "fair share or age";
            continue;
        }
        rest.points -= lead;
        if (lead > largest.points)
            largest = (struct priority_lead){ factors[factor].name, lead };
    }
    return rest.points > largest.points ? rest : largest;
}

struct priority_lead priority_lead_of(const struct snapshot *snap, const struct job *ahead,
                                      const struct job *job, const char *partition)
{
    const char *type = snap->cluster.scheduling.priority_type;

    if (ahead->priority == job->priority || (text_equal(type, "basic") && ahead < job))
        return (struct priority_lead){ "an earlier submission", NONE };
    if (text_equal(type, "multifactor"))
        return lead_by_factors(snap, ahead, job, partition);
    return (struct priority_lead){ NULL, NONE };
}
