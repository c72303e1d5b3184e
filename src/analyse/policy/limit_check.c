/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a job is within a limit, and if not, when running jobs have freed enough of the limit. */
#include "analyse/policy/limits.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/timestamp.h"

enum excess {
    IS_WITHIN,
    EXCEEDS_WITH_OTHERS,
    EXCEEDS_ALONE
};

/* One limit, and the job. */
struct check {
    const struct limit *limit;
    const struct limits *limits;
    const struct demand *demand;
    const struct snapshot *snap;
    int64_t asked;
};

/* --- The running jobs that count against a limit */

static bool runs_under_qos(const struct check *check, const struct job *job)
{
    const struct partition *partition =
        snapshot_lookup(check->snap, KIND_PARTITION, job->partition);
    const char *name = check->limit->qos->name;

    return text_equal(job->qos, name) || (partition && text_equal(partition->qos, name));
}

static bool counts_against(const struct check *check, const struct job *job)
{
    const struct limit *limit = check->limit;
    const struct association *association = limit->association;
    const struct job_accounts *accounts = check->limits->accounts;

    if (!job_is_on_nodes(job))
        return false;
    if (association && !association->user)
        return account_is_within(check->snap, job->account, association->account);
    if (association)
        return text_equal(job->owner, accounts->user) &&
               association_find(check->snap, job->account, job->owner, job->partition) ==
                   association;
    if (limit->scope == LIMIT_OF_USER && !text_equal(job->owner, accounts->user))
        return false;
    if (limit->scope == LIMIT_OF_ACCOUNT && !text_equal(job->account, accounts->account))
        return false;
    return runs_under_qos(check, job);
}

/* What a job gives back to the limit when the job ends; of running minutes, in each minute. */
struct refund {
    int64_t end_s;
    double amount;
    int job;
    int node; /* under a limit on nodes; else -1 */
};

struct refunds VEC_OF(struct refund);

static bool counts_nodes(const struct limit *limit)
{
    return limit->quantity == LIMIT_TRES && text_equal(limit->tres, "node");
}

/* A node counts once, however many of the jobs are on it, and comes back with the last of them. */
static void find_refunds_of_nodes(const struct check *check, struct refunds *refunds)
{
    const struct timeline *timeline = check->demand->placer->timeline;

    for (int node = 0; node < check->snap->nodes.n; node++) {
        const struct allocations *allocations = &check->snap->nodes.v[node].allocations;
        struct refund last = { .amount = 1, .job = -1, .node = node };

        for (int i = 0; i < allocations->n; i++) {
            int job = allocations->v[i].job;

            if (timeline->jobs[job].end_s <= last.end_s ||
                !counts_against(check, &check->snap->jobs.v[job]))
                continue;
            last.end_s = timeline->jobs[job].end_s;
            last.job = job;
        }
        if (last.job >= 0)
            vec_push(refunds, last);
    }
}

static double amount_of(const struct check *check, const struct job *job)
{
    const struct qos_limits *qos = snapshot_lookup(check->snap, KIND_QOS_LIMITS, job->qos);
    struct tres_use use = tres_use_of_running(check->snap, job);
    double amount = check->limit->tres ? (double)tres_use_count(&use, check->limit->tres) : 1;

    if (check->limit->quantity == LIMIT_TRES_RUN_MINUTES && qos && qos->usage_factor != NONE)
        amount *= (double)qos->usage_factor / (double)FACTOR_ONE;
    return amount;
}

static struct refunds find_refunds(const struct check *check)
{
    const struct timeline *timeline = check->demand->placer->timeline;
    struct refunds refunds = { 0 };

    if (counts_nodes(check->limit)) {
        find_refunds_of_nodes(check, &refunds);
        return refunds;
    }
    for (int i = 0; i < check->snap->jobs.n; i++) {
        const struct job *job = &check->snap->jobs.v[i];
        double amount = counts_against(check, job) ? amount_of(check, job) : 0;

        if (amount > 0)
            vec_push(&refunds, (struct refund){ timeline->jobs[i].end_s, amount, i, -1 });
    }
    return refunds;
}

static double refunded_by(const struct check *check, const struct refunds *refunds, int64_t time_s)
{
    double sum = 0;

    for (int i = 0; i < refunds->n; i++) {
        const struct refund *refund = &refunds->v[i];

        if (check->limit->quantity == LIMIT_TRES_RUN_MINUTES)
            sum += refund->amount * (double)MIN(time_s, refund->end_s) / MINUTE_S;
        else if (refund->end_s <= time_s)
            sum += refund->amount;
    }
    return sum;
}

/* The first time by which so much has come back; NONE if the jobs that we see do not bring that. */
static int64_t time_of_refund(const struct check *check, const struct refunds *refunds,
                              double needed)
{
    int64_t too_early_s = 0, enough_s = YEAR_S;

    if (!moment_is_known(check->snap->cluster.time) ||
        refunded_by(check, refunds, enough_s) < needed)
        return NONE;
    while (enough_s - too_early_s > 1) {
        int64_t middle_s = (too_early_s + enough_s) / 2;

        if (refunded_by(check, refunds, middle_s) >= needed)
            enough_s = middle_s;
        else
            too_early_s = middle_s;
    }
    return enough_s;
}

static void tell_when(const struct check *check, struct blocker *blocker)
{
    const struct limit *limit = check->limit;
    struct refunds refunds = find_refunds(check);
    int64_t needed = limit->used + check->asked - limit->value;

    /* Running minutes in use are counted in whole minutes, and only every few minutes. */
    if (limit->quantity == LIMIT_TRES_RUN_MINUTES)
        needed = MIN(needed, (int64_t)refunded_by(check, &refunds, YEAR_S));
    blocker->lifts_s = refunds.n > 0 ? time_of_refund(check, &refunds, (double)needed) : NONE;
    for (int i = 0; i < refunds.n && limit->quantity != LIMIT_TRES_RUN_MINUTES; i++) {
        if (refunds.v[i].end_s == blocker->lifts_s)
            vec_push(&blocker->jobs, refunds.v[i].job);
    }
    ints_sort_unique(&blocker->jobs);
    blocker_tell_when(blocker, check->snap, "frees enough", "free enough");
    free(refunds.v);
}

/* --- Judging the job */

static bool has_no_time_limit(const struct demand *demand)
{
    const struct resolved_request *resolved = &demand->placer->components.v[0].resolved;
    bool gets_default =
        !resolved->job->id && resolved->partition && resolved->partition->default_time_s > 0;

    return resolved->job->limit_s <= 0 && !gets_default;
}

/* Against a limit on minutes, Slurm counts a job without a time limit as endless, whatever MaxTime
 * is. Under DenyOnLimit, sbatch gives such a job the longest time that the limit allows. */
static int64_t count_tres_minutes(const struct limit *limit, const struct limits *limits,
                                  const struct demand *demand, int64_t count, int64_t minutes)
{
    if (count > 0 && has_no_time_limit(demand))
        return limits->is_denying && !demand->placer->request->waiting
                   ? MAX(limit->value - limit->value % count, count)
                   : ENDLESS;
    return (int64_t)MIN((double)count * (double)minutes, (double)ENDLESS / 2);
}

/* At best, --time-min lets Slurm cut the job's time to what a limit allows. */
static int64_t count_minutes(const struct limit *limit, struct placer *placer)
{
    const struct resolved_request *resolved = &placer->components.v[0].resolved;
    bool counts_time = limit->quantity == LIMIT_WALL || limit->quantity == LIMIT_TRES_MINUTES ||
                       limit->quantity == LIMIT_TRES_RUN_MINUTES;

    if (counts_time && resolved->job->request.options & REQUEST_TIME_MIN &&
        assume_best(&placer->assumption, UNKNOWN_TIME_MIN))
        return 1;
    return howmany(resolved->limit_s, MINUTE_S);
}

static int64_t count_asked(const struct limit *limit, const struct limits *limits,
                           const struct demand *demand)
{
    const struct placer *placer = demand->placer;
    int64_t minutes = count_minutes(limit, demand->placer);
    int64_t count = limit->tres ? tres_use_count(&demand->use, limit->tres) : 0;

    minutes = (int64_t)MIN((double)minutes * limits->time_factor, UINT32_MAX);
    switch (limit->quantity) {
    case LIMIT_SUBMITTED_JOBS:
        return MAX(placer->components.n, placer->request->array_size);
    case LIMIT_RUNNING_JOBS:
        return placer->components.n;
    case LIMIT_WALL:
        return minutes;
    case LIMIT_TRES_MINUTES:
    case LIMIT_TRES_RUN_MINUTES:
        return count_tres_minutes(limit, limits, demand, count, minutes);
    case LIMIT_TRES_PER_NODE:
        return count / MAX(demand->node_count, 1);
    default:
        return count;
    }
}

static bool is_budget(const struct limit *limit)
{
    return limit->scope == LIMIT_OF_GROUP &&
           (limit->quantity == LIMIT_WALL || limit->quantity == LIMIT_TRES_MINUTES);
}

/* Without "safe", a job starts as long as any of the budget is left. */
static enum excess judge_budget(const struct check *check)
{
    const struct limit *limit = check->limit;
    const struct limits *limits = check->limits;
    int64_t needed = limits->is_safe ? check->asked : 1;
    bool never_decays = limit->qos && limit->qos->flags & QOS_NO_DECAY;

    if (needed + (never_decays ? limit->used : 0) > limit->value)
        return EXCEEDS_ALONE;
    if (limits->is_denying && check->asked > limit->value &&
        !check->demand->placer->request->is_accepted)
        return EXCEEDS_ALONE;
    return limit->used + limit->committed + needed > limit->value ? EXCEEDS_WITH_OTHERS : IS_WITHIN;
}

/* Nodes on which the other jobs already run do not count again. Slurm prefers such nodes, but only
 * among the nodes of one NodeName line of slurm.conf, and no listing shows the lines. For a job
 * that must preempt, Slurm may check the limit before it knows the job's nodes. */
static bool may_share_enough_nodes(const struct check *check)
{
    struct placer *placer = check->demand->placer;
    struct component *component = placer->components.v;
    struct refunds nodes = find_refunds(check);
    int64_t lacking = check->limit->used + check->asked - check->limit->value;
    int64_t usable_count = 0, shared_count = 0;
    bool preempts = false;

    for (int i = 0; i < nodes.n; i++)
        shared_count += component_node_fit(component, nodes.v[i].node).cause == CAUSE_NONE;
    for (int i = 0; i < component->members.n; i++) {
        int node = component->members.v[i];

        if (component_node_fit(component, node).cause != CAUSE_NONE)
            continue;
        usable_count++;
        preempts |= component_node_has_lost_job(component, node);
    }
    free(nodes.v);
    if (placer->is_idle || shared_count < lacking)
        return false;
    if (!preempts && usable_count - shared_count <= check->asked - lacking)
        return true;
    return assume_best(&placer->assumption, UNKNOWN_TRES);
}

static enum excess judge(const struct check *check)
{
    const struct limit *limit = check->limit;
    const struct job_request *request = check->demand->placer->request;
    bool is_over = limit->used + check->asked > limit->value;

    if (limit->scope == LIMIT_OF_JOB && limit->tres && request->components.n > 1)
        return IS_WITHIN; /* the demand is that of all components; Slurm's reason must tell */
    if (limit->quantity == LIMIT_LEAST_TRES)
        return check->asked < limit->value ? EXCEEDS_ALONE : IS_WITHIN;
    if (limit->quantity == LIMIT_SUBMITTED_JOBS)
        return is_over && !request->waiting && !request->is_accepted ? EXCEEDS_ALONE : IS_WITHIN;
    if (check->asked == 0)
        return IS_WITHIN;
    if (is_budget(limit))
        return judge_budget(check);
    if (check->asked > limit->value)
        return EXCEEDS_ALONE;
    if (!is_over || (counts_nodes(limit) && may_share_enough_nodes(check)))
        return IS_WITHIN;
    return EXCEEDS_WITH_OTHERS;
}

static struct check begin_check(const struct limits *limits, int index, const struct demand *demand)
{
    const struct limit *limit = &limits->list.v[index];

    return (struct check){ limit, limits, demand, demand->placer->snap,
                           count_asked(limit, limits, demand) };
}

bool limits_allow(const struct limits *limits, const struct demand *demand)
{
    for (int i = 0; i < limits->list.n; i++) {
        struct check check = begin_check(limits, i, demand);

        if (judge(&check) != IS_WITHIN)
            return false;
    }
    return true;
}

static void add_blocker(const struct check *check, bool is_alone, struct findings *findings)
{
    const struct limit *limit = check->limit;
    struct strbuf text = { 0 };
    struct blocker *blocker;

    limit_describe(&text, limit, check->limits, check->asked, is_alone);
    blocker = findings_block(findings, WAIT_LIMIT, is_alone ? NEVER_LIFTS : NONE, "%s", text.data);
    blocker->figures = (struct limit_figures){ limit->name, limit->tres, limit->value,
                                               limit->used + limit->committed, check->asked };
    if (!is_alone && !is_budget(limit) && !check->demand->skips_times)
        tell_when(check, blocker);
    strbuf_release(&text);
}

void limits_check(const struct limits *limits, const struct demand *demand, bool with_use,
                  struct findings *findings)
{
    for (int i = 0; i < limits->list.n; i++) {
        struct check check = begin_check(limits, i, demand);
        enum excess excess = judge(&check);

        if (excess == EXCEEDS_ALONE || (excess == EXCEEDS_WITH_OTHERS && with_use))
            add_blocker(&check, excess == EXCEEDS_ALONE, findings);
    }
}
