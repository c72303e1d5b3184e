/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/start.h"

#include <stdlib.h>

#include "analyse/placement/caveats.h"
#include "util/natsort.h"
#include "util/text.h"

/* A partition that admits the job, and that has had a forecast of its own. */
struct tried_partition {
    struct policy *policy;
    int first_option, option_end; /* among the search's options */
    struct outlook outlook;
};

struct search {
    struct start *start;
    const struct forecaster *forecaster;
    const struct snapshot *snap;
    const struct job_request *request;
    struct VEC_OF(struct tried_partition) tried;
    struct fit_options options; /* of the partitions with the best verdict so far */
    bool has_doubtful_options;
    struct forecast refusal; /* the reasons of all partitions in which the job never starts */
    bool breaks_a_rule;      /* of some partition */
    bool is_list_refused;    /* for that, though another partition would take the job */
    const char *closed;      /* a partition that may not admit the job; or NULL */
};

/* --- The partitions */

/* Whether sbatch finds that the job breaks a rule of the partition. It checks no limits of a
 * partition that is down. */
static bool breaks_rule(const struct findings *findings, const struct partition *partition)
{
    for (int i = 0; i < findings->blockers.n && partition_runs_queue(partition); i++) {
        if (text_in_list("MaxTime MaxNodes MinNodes MaxMemPerNode", ' ',
                         text_or(findings->blockers.v[i].figures.name, "none")))
            return true;
    }
    return findings_have(findings, WAIT_ACCESS);
}

static void add_refusal(struct search *search, struct forecast *forecast, const char *partition)
{
    const struct partition *record = snapshot_lookup(search->snap, KIND_PARTITION, partition);
    const struct request *request = &search->request->components.v[0].request;

    search->breaks_a_rule |= breaks_rule(&forecast->findings, record);
    search->breaks_a_rule |= record && partition_is_too_small(record, search->snap, request);
    findings_add_all(&search->refusal.findings, &forecast->findings);
    for (int i = 0; i < forecast->why_nots.n; i++)
        vec_push(&search->refusal.why_nots, forecast->why_nots.v[i]);
    forecast->why_nots.n = 0;
}

/* Keep only the options of the best verdict. Returns how many of the forecast's are kept. */
static int take_options(struct search *search, const struct forecast *forecast)
{
    if (forecast->verdict < search->start->forecast.verdict)
        return 0;
    if (forecast->verdict > search->start->forecast.verdict) {
        fit_options_release(&search->options);
        search->has_doubtful_options = false;
        for (int i = 0; i < search->tried.n; i++)
            search->tried.v[i].option_end = 0;
    }
    search->has_doubtful_options |= forecast->has_doubtful_options;
    for (int i = 0; i < forecast->options.n; i++)
        fit_options_add_copy(&search->options, &forecast->options.v[i],
                             forecast->options.v[i].partition);
    return forecast->options.n;
}

void start_keep_if_best(struct start *start, struct forecast forecast, const struct policy *policy)
{
    if (start->partition && !forecast_is_better(&forecast, &start->forecast)) {
        forecast_release(&forecast);
        return;
    }
    forecast_release(&start->forecast);
    start->forecast = forecast;
    start->partition = policy->partition;
    start->user = policy->accounts.user;
    start->account = policy->accounts.account;
    start->qos = policy->accounts.qos_name;
}

static bool is_open_to_job(const struct policy *policy)
{
    return policy->findings.blockers.n == 0;
}

/* A partition that was tried, and in which the job must fare just the same; or NULL. */
static const struct tried_partition *find_same(const struct search *search,
                                               const struct policy *policy)
{
    const struct partition *partition =
        snapshot_lookup(search->snap, KIND_PARTITION, policy->partition);
    int unknown_count = notes_lines(&policy->findings.unknowns)->n;

    for (int i = 0; i < search->tried.n && search->request->components.n == 1; i++) {
        const struct policy *tried = search->tried.v[i].policy;
        const struct partition *other =
            snapshot_lookup(search->snap, KIND_PARTITION, tried->partition);

        if (tried->accounts.own == policy->accounts.own &&
            notes_lines(&tried->findings.unknowns)->n == unknown_count &&
            partitions_have_same_options(other, partition, PARTITION_KEYS_OF_ACCESS))
            return &search->tried.v[i];
    }
    return NULL;
}

/* Whether the partition may be closed to the user, by its groups or its flags. A partition that
 * refuses only an account or a QOS does not count. */
static bool may_be_closed(const struct policy *policy, const struct forecast *forecast)
{
    const struct partition *partition =
        snapshot_lookup(policy->snap, KIND_PARTITION, policy->partition);
    const int64_t closing =
        PARTITION_ROOT_ONLY | PARTITION_NEEDS_RESERVATION | PARTITION_NOT_FOR_ROOT;

    if (settings_bear_on(KIND_PARTITION, partition, BEARS_ON_SUBMISSION))
        return true;
    if (!partition || (!partition->allow_groups && !(partition->flags & closing)))
        return false;
    return findings_have(&forecast->findings, WAIT_ACCESS) ||
           notes_lines(&policy->findings.unknowns)->n > 0;
}

/* Returns the start's own copy. */
static struct outlook add_outlook(struct start *start, struct outlook outlook,
                                  const char *partition)
{
    outlook.partition = partition;
    if (outlook.obstacle)
        outlook.obstacle = strtab_intern(&start->obstacles, outlook.obstacle);
    vec_push(&start->outlooks, outlook);
    return outlook;
}

static int compare_outlooks(const void *a, const void *b)
{
    const struct outlook *x = a, *y = b;

    if (x->verdict != y->verdict)
        return ORDER(y->verdict, x->verdict);
    if (x->start_s != y->start_s)
        return ORDER((uint64_t)x->start_s, (uint64_t)y->start_s); /* NONE comes last */
    if (x->preempts != y->preempts)
        return ORDER(x->preempts, y->preempts);
    return natsort_compare(x->partition, y->partition);
}

static bool shows_outlooks(const struct start *start, const struct job_request *request)
{
    if (job_request_is_as_listed(request) || findings_have(&start->forecast.findings, WAIT_REFUSED))
        return false;
    return start->outlooks.n > 1 || request->is_for_each_partition;
}

static void try_partition(struct search *search, const char *name)
{
    struct policy *policy = policy_create(search->snap, search->request, name);
    const struct tried_partition *same = is_open_to_job(policy) ? find_same(search, policy) : NULL;
    struct forecast forecast;
    struct outlook outlook;
    int option_count;

    if (same) {
        for (int i = same->first_option; i < same->option_end; i++)
            fit_options_add_copy(&search->options, &search->options.v[i], name);
        add_outlook(search->start, same->outlook, name);
        policy_destroy(policy);
        return;
    }
    forecast = forecast_make(search->forecaster, policy);
    outlook = add_outlook(search->start, forecast_outlook(&forecast), name);
    option_count = take_options(search, &forecast);
    if (may_be_closed(policy, &forecast))
        search->closed = name;
    if (forecast.verdict == VERDICT_NEVER)
        add_refusal(search, &forecast, name);
    start_keep_if_best(search->start, forecast, policy);
    if (is_open_to_job(policy))
        vec_push(&search->tried, (struct tried_partition){ policy, search->options.n - option_count,
                                                           search->options.n, outlook });
    else
        policy_destroy(policy);
}

/* Under EnforcePartLimits=ALL, sbatch refuses a job that any of its partitions would not take. */
static bool refuses_list(const struct search *search)
{
    return search->breaks_a_rule && !search->request->is_accepted &&
           text_equal(search->snap->cluster.scheduling.partition_limits, "ALL");
}

/* Slurm may stop reading a list of partitions at one that the user may not enter. Slurm then
 * refuses the job, or gives the job a number of nodes with which the job never starts. */
static void doubt_list(struct search *search)
{
    struct forecast *forecast = &search->start->forecast;

    notes_add(
        &forecast->findings.unknowns,
        "Partition %s may not admit the job. Only sbatch --test-only tells whether Slurm then "
        "takes the job in the other partitions.",
        search->closed);
    forecast_set_verdict(forecast, VERDICT_UNKNOWN);
}

static void try_partitions(struct search *search)
{
    struct forecast *forecast = &search->start->forecast;
    const struct names *partitions = &search->start->partitions.strings;
    bool is_list = partitions->n > 1 && !search->request->is_for_each_partition;

    for (int i = 0; i < partitions->n; i++)
        try_partition(search, partitions->v[i]);
    search->is_list_refused = is_list && refuses_list(search);
    if (forecast->verdict == VERDICT_NEVER || search->is_list_refused) {
        forecast_release(forecast);
        *forecast = search->refusal;
        notes_release(&forecast->findings.unknowns);
        fit_options_release(&search->options);
        return;
    }
    forecast_release(&search->refusal);
    fit_options_release(&forecast->options);
    forecast->options = search->options;
    forecast->has_doubtful_options = search->has_doubtful_options;
    if (forecast->has_doubtful_options)
        notes_add(&forecast->findings.caveats,
                  "No hosts are certain, as it is not known which nodes the jobs ahead will take.");
    fit_options_sort(&forecast->options);
    if (search->closed && is_list && !search->request->is_accepted)
        doubt_list(search);
}

/* --- What would start now */

static void complete_smaller(void *context, int partition, struct job *job)
{
    const struct search *search = context;
    const struct policy *policy = search->tried.v[partition].policy;

    policy_fill_in(policy, job);
    policy_cap_nodes(policy, job);
}

static bool smaller_starts(void *context, int partition, struct placer *placer)
{
    const struct search *search = context;

    return forecast_starts_now(search->forecaster, search->tried.v[partition].policy, placer);
}

/* A smaller request lifts no hold, and a refusal that we cannot explain may hold for any size. */
static bool may_size_help(const struct forecast *forecast)
{
    const struct findings *findings = &forecast->findings;

    if (forecast->verdict == VERDICT_NOW || forecast->options.n > 0)
        return false;
    if (findings_have(findings, WAIT_HOLD) || findings_have(findings, WAIT_DEPENDENCY))
        return false;
    return forecast->why_nots.n > 0 || findings_have(findings, WAIT_LIMIT) ||
           findings_have(findings, WAIT_RESOURCES);
}

static void find_smaller(struct search *search)
{
    struct start *start = search->start;
    struct smaller_terms terms = { complete_smaller, smaller_starts, search, NONE };
    struct names partitions = { 0 };

    if (search->tried.n == 0 || search->is_list_refused)
        return;
    terms.max_time_s = limits_max_time_s(&search->tried.v[0].policy->limits);
    start->is_smaller_certain = true;
    for (int i = 0; i < search->tried.n; i++) {
        const struct policy *policy = search->tried.v[i].policy;

        vec_push(&partitions, policy->partition);
        if (notes_lines(&policy->findings.unknowns)->n > 0)
            start->is_smaller_certain = false;
    }
    smaller_requests_find(&start->smaller, search->forecaster->scopes, search->forecaster->timeline,
                          search->request, &partitions, &terms);
    free(partitions.v);
}

void start_find(struct start *start, const struct forecaster *forecaster,
                const struct job_request *request, const struct submit_test *test)
{
    const struct snapshot *snap = forecaster->timeline->snap;
    struct search search = { start, forecaster, snap, request, .refusal.start_s = NONE };
    struct forecast *forecast = &start->forecast;
    bool may_be_too_large; /* by our own findings, before Slurm's word */

    job_request_partitions(request, &start->partitions);
    try_partitions(&search);
    may_be_too_large = may_size_help(forecast);
    if (job_request_is_as_listed(request))
        evidence_weigh_reason(forecast, request->waiting, snap);
    evidence_weigh_test(forecast, request, test, snap);
    if (!shows_outlooks(start, request))
        start->outlooks.n = 0;
    vec_sort(&start->outlooks, compare_outlooks);
    if (!forecaster->skips_advice && may_be_too_large && may_size_help(forecast))
        find_smaller(&search);
    if (forecast->verdict != VERDICT_NEVER)
        caveats_add_missing_listings(&forecast->findings.caveats, snap);
    for (int i = 0; i < search.tried.n; i++)
        policy_destroy(search.tried.v[i].policy);
    free(search.tried.v);
}

void start_release(struct start *start)
{
    forecast_release(&start->forecast);
    smaller_requests_release(&start->smaller);
    strtab_release(&start->partitions);
    free(start->outlooks.v);
    strtab_release(&start->obstacles);
}
