/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/preempt.h"

#include <stdlib.h>

#include "analyse/placement/caveats.h"
#include "analyse/policy/holds.h"
#include "analyse/policy/policy.h"
#include "analyse/preempt/rules.h"
#include "util/heap.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- Caveats */

static void add_hidden_jobs(struct notes *caveats, const struct snapshot *snap)
{
    int node_count = snapshot_count_nodes_with_hidden_jobs(snap);

    if (node_count > 0)
        notes_add(caveats, "Incomplete: hidden jobs are on %d node%s, left out here.", node_count,
                  text_plural(node_count));
    else if (snap->cluster.private_data & PRIVATE_JOBS)
        notes_add(caveats, "Incomplete, unless you are an operator: PrivateData keeps other "
                           "users' jobs hidden.");
}

static void add_missing_records(struct notes *caveats, const char *what)
{
    notes_add(caveats, "Incomplete: the input has no %s, so no job counts as preemptable.", what);
}

static void add_preempt_type(struct notes *caveats, const struct snapshot *snap)
{
    enum preempt_type type = preempt_rules_type(snap);

    if (type == PREEMPT_OFF)
        notes_add(caveats, "Preemption is off on this cluster, so only idle nodes count.");
    else if (type == PREEMPT_BY_QOS && snap->qos.n == 0)
        add_missing_records(caveats, "QOS");
    else if (type == PREEMPT_BY_PARTITION && snap->partitions.n == 0)
        add_missing_records(caveats, "partitions");
}

static void add_partition_states(struct notes *caveats, const struct snapshot *snap,
                                 const char *names)
{
    for (int i = 0; i < snap->partitions.n; i++) {
        const struct partition *partition = &snap->partitions.v[i];

        if (text_in_list(names, ',', partition->name) &&
            !text_equal(text_or(partition->state, "UP"), "UP"))
            notes_add(caveats, "Partition %s is %s.", partition->name, partition->state);
    }
}

/* The waiting job, if Slurm's reason is about the job as it is asked for; else NULL. */
static const struct job *unchanged_job(const struct job_request *request)
{
    return job_request_is_as_listed(request) ? request->waiting : NULL;
}

/* What a user must know beside a proposal: which jobs could not be victims, and what keeps the job
 * waiting other than a lack of room. */
static void add_caveats(struct notes *caveats, const struct snapshot *snap,
                        const struct job_request *request)
{
    const struct job *job = unchanged_job(request);

    if (request->remarks)
        notes_add_all(caveats, "", request->remarks);
    add_hidden_jobs(caveats, snap);
    add_preempt_type(caveats, snap);
    add_partition_states(caveats, snap, request->components.v[0].partition);
    if (job && job->reason && job_is_eligible(job) &&
        !text_in_list("Resources Priority", ' ', job->reason))
        notes_add(caveats, "The job also waits for another reason: %.80s.", job->reason);
}

/* --- The cheapest room in each scope, within one budget
 *
 * Every scope gets a short search first. The rest of the budget goes to the scopes whose choice is
 * not proven, and most of it to the scopes that rank first. */

enum {
    FIRST_PASS_DIVISOR = 4, /* the short searches together get this part of the budget */
    MAX_RETRY_DIVISOR = 8   /* a second search gets at least this part of what is left */
};

struct planner {
    struct placer *placer;
    const struct scopes *scopes;
    struct victim_chooser *chooser;
    int64_t budget;
    int64_t first_steps; /* of the short search in each scope */
    struct victim_choice *plan;
};

/* As victim_chooser_choose(), spending at most steps of the budget. */
static bool choose(struct planner *planner, int scope, int64_t steps, struct victim_choice *choice)
{
    int64_t steps_left = steps;
    bool fits = victim_chooser_choose(planner->chooser, scope, &steps_left, choice);

    planner->budget -= steps - steps_left;
    return fits;
}

/* Under --switches=1, a higher switch could only repeat the best of its leaves. */
static bool adds_nothing(const struct planner *planner, const struct scope *scope)
{
    const struct placer *placer = planner->placer;

    if (scope->level == 0 || scope->block_width > 0 || placer->components.n > 1)
        return false;
    return placer->components.v[0].resolved.job->request.switches == 1 &&
           placer->snap->network.switches.v[scope->switches.v[0]].hosts.n == 0;
}

/* Give each scope its short search, and queue the unproven scopes by rank. */
static void try_scopes(struct planner *planner, struct heap *unproven)
{
    const struct ints *own_scopes = &planner->placer->own_scopes;

    for (int i = 0; i < own_scopes->n; i++) {
        int index = own_scopes->v[i];
        const struct scope *scope = &planner->scopes->list.v[index];
        struct victim_choice *choice = &planner->plan[index];

        if (scope->same_as != index || adds_nothing(planner, scope))
            continue;
        if (choose(planner, index, planner->first_steps, choice) && !choice->proven)
            heap_push(unproven,
                      (struct heap_entry){ choice->victims.n, .tie = scope->level, .item = index });
    }
}

static void retry_unproven(struct planner *planner, struct heap *unproven)
{
    struct heap_entry next;

    while (heap_pop(unproven, &next)) {
        struct victim_choice *choice = &planner->plan[next.item];
        int searches_left = unproven->n + 1;
        int64_t steps = planner->budget / MIN(searches_left, MAX_RETRY_DIVISOR);
        struct victim_choice second = { 0 };

        if (steps <= planner->first_steps) /* a second search would get no further */
            continue;
        if (choose(planner, next.item, steps, &second))
            victim_choice_improve(choice, &second);
        choice->proven = second.proven;
        victim_choice_release(&second);
    }
}

static void copy_choice(struct victim_choice *choice, const struct victim_choice *from)
{
    ints_copy(&choice->nodes, &from->nodes);
    ints_copy(&choice->victims, &from->victims);
    choice->lost_cpu_s = from->lost_cpu_s;
    choice->proven = from->proven;
}

/* A search that ran out of steps may have missed what the search in a lower scope found. */
static void fill_in_from_below(struct planner *planner)
{
    for (int i = 0; i < planner->scopes->list.n; i++) {
        const struct scope *scope = &planner->scopes->list.v[i];
        struct victim_choice *choice = &planner->plan[i];

        if (scope->same_as != i)
            copy_choice(choice, &planner->plan[scope->same_as]);
        for (int c = 0; c < scope->children.n && choice->nodes.n > 0; c++) {
            const struct victim_choice *lower = &planner->plan[scope->children.v[c]];

            if (lower->nodes.n > 0)
                victim_choice_improve(choice, lower);
        }
    }
}

/* A plan has a choice for each scope. The choice has no nodes if the scope has no room. */
static struct victim_choice *plan_all_scopes(struct placer *placer, int64_t budget)
{
    struct planner planner = {
        .placer = placer,
        .scopes = placer->scopes,
        .chooser = victim_chooser_create(placer, budget),
        .budget = budget,
        .first_steps = budget / placer->scopes->list.n / FIRST_PASS_DIVISOR,
        .plan = xcalloc((size_t)placer->scopes->list.n, sizeof(struct victim_choice)),
    };
    struct heap unproven = { 0 };

    try_scopes(&planner, &unproven);
    retry_unproven(&planner, &unproven);
    fill_in_from_below(&planner);
    free(unproven.v);
    victim_chooser_destroy(planner.chooser);
    return planner.plan;
}

static void free_plan(struct victim_choice *plan, const struct scopes *scopes)
{
    for (int i = 0; plan && i < scopes->list.n; i++)
        victim_choice_release(&plan[i]);
    free(plan);
}

/* --- The proposal */

/* The job in one of its partitions. */
struct attempt {
    struct proposal *proposal;
    struct timeline *timeline;
    const struct job_request *request;
    const char *partition;
    int64_t budget;
};

static struct placer *create_placer(const struct attempt *attempt, unsigned assumed_best)
{
    struct placer *placer = placer_create(attempt->proposal->scopes, attempt->timeline,
                                          attempt->request, attempt->partition, assumed_best);

    /* Victims take a moment to end. A job past its limit must be preempted like any other. */
    placer_set_time(placer, SOON_S);
    placer_end_jobs_by(placer, 0);
    return placer;
}

/* Returns NULL and fills why if no victim on any node would help. */
static struct victim_choice *make_plan(const struct attempt *attempt, struct placer *placer,
                                       struct error *why)
{
    struct breach breach;

    if (placer_check_limits(placer, &breach) < 0) {
        *why = breach.why;
        return NULL;
    }
    if (placer_check_licenses(placer, why) < 0)
        return NULL;
    return plan_all_scopes(placer, attempt->budget);
}

/* A choice is proven only if assuming the best for the job gives no better choice. */
static void weigh_unknowns(const struct attempt *attempt, struct victim_choice *plan,
                           unsigned unknowns)
{
    const struct scopes *scopes = attempt->proposal->scopes;
    struct placer *placer = create_placer(attempt, ASSUME_BEST);
    struct error why;
    struct victim_choice *optimistic = make_plan(attempt, placer, &why);
    bool do_unknowns_matter = unknowns & UNKNOWN_SEARCH;

    for (int i = 0; optimistic && i < scopes->list.n; i++) {
        bool is_better =
            optimistic[i].nodes.n > 0 &&
            (plan[i].nodes.n == 0 || victim_choice_is_better(&optimistic[i], &plan[i]));

        do_unknowns_matter |= is_better;
        if (plan[i].victims.n > 0 && (is_better || !optimistic[i].proven))
            plan[i].proven = false;
    }
    if (do_unknowns_matter)
        caveats_add_unknowns(&attempt->proposal->caveats, unknowns, scopes->snap,
                             attempt->partition);
    free_plan(optimistic, scopes);
    placer_destroy(placer);
}

/* This takes the choices out of the plan. */
static void add_options(const struct attempt *attempt, struct victim_choice *plan, bool is_modelled)
{
    const struct scopes *scopes = attempt->proposal->scopes;

    for (int i = 0; i < scopes->list.n; i++) {
        struct preempt_option option = { &scopes->list.v[i], attempt->partition, plan[i] };

        if (option.choice.nodes.n == 0)
            continue;
        option.choice.proven &= is_modelled;
        vec_push(&attempt->proposal->options, option);
        plan[i] = (struct victim_choice){ 0 };
    }
}

/* Keep the number of nodes only if nodes are all that the job needs, and the number is the same in
 * each partition. */
static void note_node_count(struct proposal *proposal, const struct placer *placer)
{
    int64_t count = placer_needed(placer, MEASURE_NODES);
    bool needs_more =
        placer_needed(placer, MEASURE_TASKS) > 0 || placer_needed(placer, MEASURE_GPUS) > 0;
    bool differs = proposal->node_count != 0 && proposal->node_count != count;

    proposal->node_count = needs_more || differs ? NONE : count;
}

static void try_partition(const struct attempt *attempt)
{
    struct proposal *proposal = attempt->proposal;
    struct placer *placer = create_placer(attempt, ASSUME_WORST);
    struct error why;
    struct victim_choice *plan = make_plan(attempt, placer, &why);

    note_node_count(proposal, placer);
    if (plan) {
        bool is_modelled;

        /* If the search was the only unknown, an optimistic search would give up just as well. */
        if (placer->assumption.unknowns == UNKNOWN_SEARCH)
            caveats_add_unknowns(&proposal->caveats, UNKNOWN_SEARCH, placer->snap,
                                 attempt->partition);
        else if (placer->assumption.unknowns)
            weigh_unknowns(attempt, plan, placer->assumption.unknowns);
        is_modelled = !caveats_add_unmodelled(&proposal->caveats, placer, 0);
        add_options(attempt, plan, is_modelled);
    } else {
        notes_add(&proposal->caveats, "%s", why.text);
    }
    free_plan(plan, proposal->scopes);
    placer_destroy(placer);
}

/* A limit that is used up by other jobs only gets a caveat: the victims may be among those jobs. */
static void check_limits(const struct attempt *attempt, struct policy *policy,
                         struct findings *findings)
{
    struct placer *placer = placer_create(attempt->proposal->scopes, attempt->timeline,
                                          &policy->request, attempt->partition, ASSUME_BEST);
    struct demand demand;

    placer_set_time(placer, WHEN_IDLE);
    if (policy_place(policy, placer, &demand) == PICK_FOUND)
        limits_check(&policy->limits, &demand, true, findings);
    placer_destroy(placer);
}

/* Add a caveat for all that stands in the job's way but room. Returns false if no victim helps. */
static bool may_ever_start(const struct attempt *attempt, struct policy *policy)
{
    struct notes *caveats = &attempt->proposal->caveats;
    struct findings findings = { 0 };
    bool may_start;

    holds_check(attempt->timeline, attempt->request, &findings);
    findings_add_all(&findings, &policy->findings);
    if (policy->limits.list.n > 0)
        check_limits(attempt, policy, &findings);
    may_start = findings_lift_s(&findings) != NEVER_LIFTS;
    for (int i = 0; i < findings.blockers.n; i++)
        notes_add(caveats, "%s", findings.blockers.v[i].text);
    findings_release(&findings);
    return may_start;
}

static int compare_options(const void *a, const void *b)
{
    const struct preempt_option *x = a, *y = b;

    if (x->choice.victims.n != y->choice.victims.n)
        return ORDER(x->choice.victims.n, y->choice.victims.n);
    if (x->scope->level != y->scope->level)
        return ORDER(x->scope->level, y->scope->level);
    if (x->choice.lost_cpu_s != y->choice.lost_cpu_s)
        return ORDER(x->choice.lost_cpu_s, y->choice.lost_cpu_s);
    if (x->scope != y->scope)
        return scopes_compare_names(x->scope, y->scope);
    return natsort_compare(x->partition, y->partition);
}

/* A dependency that has failed gets a sentence of its own from holds_check(). */
static bool has_final_reason(const struct job_request *request)
{
    const struct job *job = unchanged_job(request);

    return job && job_has_final_reason(job) && !text_after(job->reason, "Dependency");
}

void preempt_propose(struct proposal *proposal, const struct snapshot *snap,
                     const struct job_request *request, int64_t budget)
{
    const struct names *partitions = &proposal->partitions.strings;
    struct timeline *timeline = timeline_create(snap);
    struct attempt attempt = { proposal, timeline, .request = request };

    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].state.is_completing)
            timeline_free_early(timeline, i, FREED_ALL);
    }
    proposal->scopes = scopes_create(snap);
    job_request_partitions(request, &proposal->partitions);
    add_caveats(&proposal->caveats, snap, request);
    attempt.budget = budget / partitions->n;
    proposal->never_starts = true;
    for (int i = 0; i < partitions->n; i++) {
        struct policy *policy = policy_create(snap, request, partitions->v[i]);
        int earlier_count = proposal->options.n;

        attempt.partition = partitions->v[i];
        attempt.request = &policy->request;
        if (!has_final_reason(request) && may_ever_start(&attempt, policy)) {
            proposal->never_starts = false;
            try_partition(&attempt);
        }
        if (proposal->options.n > earlier_count)
            notes_add_all(&proposal->caveats, "", &policy->findings.unknowns);
        policy_destroy(policy);
    }
    vec_sort(&proposal->options, compare_options);
    timeline_destroy(timeline);
}

void proposal_release(struct proposal *proposal)
{
    for (int i = 0; i < proposal->options.n; i++)
        victim_choice_release(&proposal->options.v[i].choice);
    free(proposal->options.v);
    notes_release(&proposal->caveats);
    strtab_release(&proposal->partitions);
    scopes_destroy(proposal->scopes);
}

const char *preempt_default_qos(const struct snapshot *snap, const struct job_request *request)
{
    char *partition = job_request_partition_of(request, 0, "");
    struct policy *policy = policy_create(snap, request, partition);
    const struct qos *qos =
        snapshot_lookup(snap, KIND_QOS, text_or(policy->accounts.qos_name, DEFAULT_QOS));

    policy_destroy(policy);
    free(partition);
    return qos ? qos->name : NULL;
}
