/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which limits bind a job. The partition's QOS comes first, then the job's, then the associations
 * from the user's up to the root. A QOS that sets a limit hides the same limit further on, even a
 * stricter one. */
#include "analyse/policy/limits.h"

#include <stddef.h>
#include <stdlib.h>

#include "util/text.h"
#include "util/timestamp.h"

struct rule {
    const char *name;
    enum limit_scope scope;
    enum limit_quantity quantity;
    size_t member;              /* in struct job_limits for LIMIT_OF_JOB; else in struct job_sums */
    const char *of_association; /* the limit's name in an association, if that differs */
};

#define SUM(name) .member = offsetof(struct job_sums, name)
#define OWN(name) .member = offsetof(struct job_limits, name)

/* Slurm checks each of these three lists for every QOS and association, before it goes on. */
static const struct rule at_submission[] = {
    { "GrpSubmitJobs", LIMIT_OF_GROUP, LIMIT_SUBMITTED_JOBS, SUM(submitted_jobs) },
    { "MaxSubmitJobsPerAccount", LIMIT_OF_ACCOUNT, LIMIT_SUBMITTED_JOBS, SUM(submitted_jobs) },
    { "MaxSubmitJobsPerUser", LIMIT_OF_USER, LIMIT_SUBMITTED_JOBS, SUM(submitted_jobs),
      "MaxSubmitJobs" },
    { 0 },
};

static const struct rule before_nodes_are_picked[] = {
    { "GrpJobs", LIMIT_OF_GROUP, LIMIT_RUNNING_JOBS, SUM(jobs) },
    { "GrpWall", LIMIT_OF_GROUP, LIMIT_WALL, SUM(wall_s) },
    { "MaxJobsPerAccount", LIMIT_OF_ACCOUNT, LIMIT_RUNNING_JOBS, SUM(jobs) },
    { "MaxJobsPerUser", LIMIT_OF_USER, LIMIT_RUNNING_JOBS, SUM(jobs), "MaxJobs" },
    { "MaxWall", LIMIT_OF_JOB, LIMIT_WALL, OWN(wall_s) },
    { 0 },
};

static const struct rule after_nodes_are_picked[] = {
    { "GrpTRESMins", LIMIT_OF_GROUP, LIMIT_TRES_MINUTES, SUM(tres_mins) },
    { "GrpTRES", LIMIT_OF_GROUP, LIMIT_TRES, SUM(tres) },
    { "GrpTRESRunMins", LIMIT_OF_GROUP, LIMIT_TRES_RUN_MINUTES, SUM(tres_run_mins) },
    { "MaxTRESMinsPerJob", LIMIT_OF_JOB, LIMIT_TRES_MINUTES, OWN(tres_mins) },
    { "MaxTRESPerJob", LIMIT_OF_JOB, LIMIT_TRES, OWN(tres) },
    { "MaxTRESPerNode", LIMIT_OF_JOB, LIMIT_TRES_PER_NODE, OWN(tres_per_node) },
    { "MinTRESPerJob", LIMIT_OF_JOB, LIMIT_LEAST_TRES, OWN(min_tres) },
    { "MaxTRESPerAccount", LIMIT_OF_ACCOUNT, LIMIT_TRES, SUM(tres) },
    { "MaxTRESPerUser", LIMIT_OF_USER, LIMIT_TRES, SUM(tres) },
    { "MaxTRESRunMinsPerAccount", LIMIT_OF_ACCOUNT, LIMIT_TRES_RUN_MINUTES, SUM(tres_run_mins) },
    { "MaxTRESRunMinsPerUser", LIMIT_OF_USER, LIMIT_TRES_RUN_MINUTES, SUM(tres_run_mins) },
    { 0 },
};

/* A QOS or an association, with its limits and their use for each scope; NULL where it has none. */
struct holder {
    const struct qos_limits *qos;
    const struct association *association;
    const void *limits[LIMIT_OF_JOB + 1];
    const struct job_sums *used[LIMIT_OF_JOB + 1];
};

struct search {
    struct limits *limits;
    struct VEC_OF(struct holder) holders;
    double limit_factor; /* of the QOS, for the TRES of associations */
    bool is_free;        /* with UsageFactor=0, the minutes of other jobs do not count */
};

static const struct job_sums *use_of_qos(const struct snapshot *snap, const struct qos_limits *qos,
                                         const char *user, const char *account)
{
    struct qos_use key = { .qos = qos->name, .user = user, .account = account };
    struct pool pool = { 0 };
    const struct qos_use *use = NULL;

    if (user || account)
        use = snapshot_lookup(snap, KIND_QOS_USE, qos_use_name(&pool, &key));
    pool_release(&pool);
    return use ? &use->used : NULL;
}

static struct holder holder_of_qos(const struct snapshot *snap, const struct qos_limits *qos,
                                   const struct job_accounts *accounts)
{
    return (struct holder){
        .qos = qos,
        .limits = { &qos->group, &qos->per_user, &qos->per_account, &qos->per_job },
        .used = { &qos->used, use_of_qos(snap, qos, accounts->user, NULL),
                  use_of_qos(snap, qos, NULL, accounts->account) },
    };
}

/* A user's association has inherited the limits for each user and job from the accounts. */
static struct holder holder_of_association(const struct association *association)
{
    struct holder holder = { .association = association };

    holder.limits[LIMIT_OF_GROUP] = &association->group;
    holder.used[LIMIT_OF_GROUP] = &association->used;
    if (association->user) {
        holder.limits[LIMIT_OF_USER] = &association->own;
        holder.limits[LIMIT_OF_JOB] = &association->per_job;
        holder.used[LIMIT_OF_USER] = &association->used;
    }
    return holder;
}

static int64_t number_in(const void *record, const struct rule *rule)
{
    int64_t number = record ? *(const int64_t *)((const char *)record + rule->member) : NONE;

    return rule->quantity == LIMIT_WALL && number != NONE ? number / MINUTE_S : number;
}

static const struct tres_list *list_in(const void *record, const struct rule *rule)
{
    return record ? *(const struct tres_list *const *)((const char *)record + rule->member) : NULL;
}

/* A QOS's count of jobs for each account hides an association's count too. */
static bool hides(const struct limit *earlier, const struct limit *limit)
{
    bool is_of_same_jobs =
        earlier->scope == limit->scope ||
        (limit->association && limit->scope == LIMIT_OF_USER && earlier->scope == LIMIT_OF_ACCOUNT);

    return earlier->qos && is_of_same_jobs && earlier->quantity == limit->quantity &&
           text_equal(earlier->tres, limit->tres);
}

static void add_limit(struct limits *limits, struct limit limit)
{
    for (int i = 0; i < limits->list.n; i++) {
        if (hides(&limits->list.v[i], &limit))
            return;
    }
    limit.used = MAX(limit.used, 0);
    vec_push(&limits->list, limit);
}

static void add_tres_limit(const struct search *search, const struct job_sums *used,
                           struct limit limit)
{
    bool is_budget = limit.quantity == LIMIT_TRES_MINUTES && used;

    if (is_budget && search->limits->is_safe)
        limit.committed = MAX(tres_count(used->tres_run_mins, limit.tres), 0);
    if (limit.quantity != LIMIT_TRES && search->is_free) {
        limit.used = 0;
        limit.committed = 0;
    }
    if (limit.quantity == LIMIT_TRES && limit.association && search->limit_factor > 0)
        limit.value =
            (int64_t)MIN((double)limit.value * search->limit_factor, (double)INT64_MAX / 4);
    add_limit(search->limits, limit);
}

static void apply_rule(const struct search *search, const struct holder *holder,
                       const struct rule *rule)
{
    const void *record = holder->limits[rule->scope];
    const struct job_sums *used = holder->used[rule->scope];
    struct limit limit = {
        .name = holder->association ? text_or(rule->of_association, rule->name) : rule->name,
        .scope = rule->scope,
        .quantity = rule->quantity,
        .qos = holder->qos,
        .association = holder->association,
    };

    if (rule->quantity < LIMIT_TRES) {
        limit.value = number_in(record, rule);
        limit.used = number_in(used, rule);
        if (limit.value != NONE)
            add_limit(search->limits, limit);
        return;
    }
    for (int i = 0; i < tres_length(list_in(record, rule)); i++) {
        limit.tres = list_in(record, rule)->v[i].name;
        limit.value = list_in(record, rule)->v[i].count;
        limit.used = tres_count(list_in(used, rule), limit.tres);
        add_tres_limit(search, used, limit);
    }
}

static void apply_rules(const struct search *search, const struct rule *rules)
{
    for (int i = 0; i < search->holders.n; i++) {
        for (const struct rule *rule = rules; rule->name; rule++)
            apply_rule(search, &search->holders.v[i], rule);
    }
}

static void add_qos(struct search *search, const struct snapshot *snap,
                    const struct qos_limits *qos, struct findings *findings)
{
    if (!qos || (search->holders.n > 0 && search->holders.v[0].qos == qos))
        return;
    vec_push(&search->holders, holder_of_qos(snap, qos, search->limits->accounts));
    if (qos->flags & QOS_DENY_ON_LIMIT)
        search->limits->is_denying = true;
    if (search->limit_factor == 0 && qos->limit_factor != NONE)
        search->limit_factor = (double)qos->limit_factor / (double)FACTOR_ONE;
    if (qos->unknown & (UNKNOWN_PER_USER | UNKNOWN_PER_ACCOUNT))
        notes_add(&findings->unknowns,
                  "scontrol does not list the limits of QOS %s for each user and account, until a "
                  "job has used the QOS. Save the state with \"lml_slurm --limits\".",
                  qos->name);
}

struct limits limits_find(const struct snapshot *snap, const struct job_accounts *accounts,
                          struct findings *findings)
{
    const struct qos_limits *qos = accounts->qos;
    int64_t enforced = snap->cluster.scheduling.enforced;
    struct limits limits = { .accounts = accounts, enforced & ENFORCE_SAFE, .time_factor = 1 };
    struct search search = { &limits, .is_free = qos && qos->usage_factor == 0 };
    bool job_qos_is_first = qos && qos->flags & QOS_OVER_PARTITION_QOS;

    if (!(enforced & ENFORCE_LIMITS))
        return limits;
    if (qos && qos->flags & QOS_USAGE_FACTOR_SAFE && qos->usage_factor != NONE)
        limits.time_factor = (double)qos->usage_factor / (double)FACTOR_ONE;
    add_qos(&search, snap, job_qos_is_first ? qos : accounts->partition_qos, findings);
    add_qos(&search, snap, job_qos_is_first ? accounts->partition_qos : qos, findings);
    if (search.holders.n == 2 && qos && qos->unknown & UNKNOWN_FLAGS)
        notes_add(&findings->caveats,
                  "The input lacks the flags of QOS %s; this takes it that OverPartQOS is not set.",
                  qos->name);
    for (int i = 0; i < accounts->associations.n; i++)
        vec_push(&search.holders, holder_of_association(accounts->associations.v[i]));
    apply_rules(&search, at_submission);
    apply_rules(&search, before_nodes_are_picked);
    apply_rules(&search, after_nodes_are_picked);
    free(search.holders.v);
    return limits;
}

void limits_release(struct limits *limits)
{
    free(limits->list.v);
}

static int64_t lowest_value(const struct limits *limits, enum limit_quantity quantity,
                            const char *tres)
{
    int64_t lowest = NONE;

    for (int i = 0; i < limits->list.n; i++) {
        const struct limit *limit = &limits->list.v[i];

        if (limit->quantity == quantity && text_equal(limit->tres, tres))
            lowest = lowest == NONE ? limit->value : MIN(lowest, limit->value);
    }
    return lowest;
}

int64_t limits_max_time_s(const struct limits *limits)
{
    int64_t minutes = lowest_value(limits, LIMIT_WALL, NULL);

    return minutes == NONE ? NONE : minutes * MINUTE_S;
}

int64_t limits_max_nodes(const struct limits *limits)
{
    return lowest_value(limits, LIMIT_TRES, "node");
}
