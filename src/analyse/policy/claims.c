/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the jobs ahead may take from a job, where Slurm does not show their nodes. */
#include "analyse/policy/queue.h"

#include <stdlib.h>

#include "util/text.h"

static struct claims claims_against(const struct queue *queue, const struct placer *placer)
{
    return queue_find_claims(queue, placer->components.v[0].resolved.limit_s);
}

static void add_unplanned_jobs(const struct snapshot *snap, const struct ints *jobs,
                               struct findings *findings)
{
    struct strbuf names = { 0 };
    struct blocker *blocker;

    findings_name_jobs(&names, snap, jobs);
    blocker =
        findings_block(findings, WAIT_QUEUE, NONE, "Job%s %s may go first, and take the room.",
                       text_plural(jobs->n), names.data);
    ints_copy(&blocker->jobs, jobs);
    strbuf_release(&names);
}

static int64_t count_nodes_left(struct placer *placer, const struct ints *nodes,
                                const struct claims *claims)
{
    struct component *component = placer->components.v;
    int64_t usable_count = 0, suspect_count = 0;

    for (int i = 0; i < nodes->n; i++) {
        int node = nodes->v[i];

        if (component_node_fit(component, node).cause != CAUSE_NONE)
            continue;
        usable_count++;
        suspect_count += claims->may_be_planned[node];
    }
    return usable_count - claims->of_any_nodes - MIN(claims->of_planned_nodes, suspect_count);
}

static enum unknown unknown_of(const struct claims *claims)
{
    return claims->of_any_nodes > 0 ? UNKNOWN_NO_PLAN : UNKNOWN_MORE_PLANS;
}

int64_t queue_count_nodes_left(const struct queue *queue, struct placer *placer,
                               const struct ints *nodes)
{
    struct claims claims = claims_against(queue, placer);
    struct claims none = { .may_be_planned = claims.may_be_planned };
    int64_t at_best = count_nodes_left(placer, nodes, &none);
    int64_t after_claims = count_nodes_left(placer, nodes, &claims);
    int64_t at_worst = MAX(after_claims, 0);

    free(claims.jobs.v);
    if (at_worst < at_best && assume_best(&placer->assumption, unknown_of(&claims)))
        return at_best;
    return at_worst;
}

/* Whether the amounts of most_nodes nodes still reach the total, once the taken_count nodes with
 * the largest amounts are taken. */
static bool has_enough_left(struct ints *amounts, int64_t taken_count, int64_t most_nodes,
                            int64_t total)
{
    int64_t left_count = amounts->n - taken_count;

    ints_sort(amounts);
    for (int64_t i = MAX(left_count - most_nodes, 0); i < left_count; i++)
        total -= amounts->v[i];
    return total <= 0;
}

static bool may_take_required_node(const struct component *component, const struct claims *claims)
{
    for (int i = 0; i < component->required.n && component_needs_all_required(component); i++) {
        if (claims->of_any_nodes > 0 || claims->may_be_planned[component->required.v[i]])
            return true;
    }
    return false;
}

static bool may_take_tasks_or_gpus(struct placer *placer, const struct claims *claims)
{
    struct component *component = placer->components.v;
    const struct job_size *size = &component->resolved.size;
    struct ints tasks = { 0 }, gpus = { 0 };
    int64_t taken_count;
    bool may_take;

    if (size->tasks == 0 && size->gpus == 0)
        return false;
    for (int i = 0; i < component->members.n; i++) {
        struct node_fit fit = component_node_fit(component, component->members.v[i]);

        if (fit.cause != CAUSE_NONE)
            continue;
        vec_push(&tasks, fit.tasks);
        vec_push(&gpus, fit.gpus);
    }
    taken_count = tasks.n - count_nodes_left(placer, &component->members, claims);
    may_take = !has_enough_left(&tasks, taken_count, size->max_nodes, size->tasks) ||
               !has_enough_left(&gpus, taken_count, size->max_nodes, size->gpus);
    free(tasks.v);
    free(gpus.v);
    return may_take;
}

/* Enough nodes may be left, and yet not those of the job's -w, or too few tasks or GPUs. */
static bool may_leave_too_little(struct placer *placer, const struct claims *claims,
                                 int64_t node_count)
{
    const struct component *component = placer->components.v;

    if (count_nodes_left(placer, &component->members, claims) < node_count)
        return true;
    return may_take_required_node(component, claims) || may_take_tasks_or_gpus(placer, claims);
}

bool queue_may_take_room(const struct queue *queue, struct placer *placer, int64_t node_count,
                         struct findings *findings)
{
    struct claims claims = claims_against(queue, placer);
    bool may_take = claims.jobs.n > 0 && may_leave_too_little(placer, &claims, node_count) &&
                    !assume_best(&placer->assumption, unknown_of(&claims));

    if (may_take && findings)
        add_unplanned_jobs(placer->snap, &claims.jobs, findings);
    free(claims.jobs.v);
    return may_take;
}

void queue_bar_doubtful_nodes(const struct queue *queue, struct placer *placer)
{
    struct claims claims = claims_against(queue, placer);
    struct ints nodes = { 0 };

    for (int i = 0; i < placer->own_nodes.n && claims.jobs.n > 0; i++) {
        int node = placer->own_nodes.v[i];

        if (claims.of_any_nodes > 0 || claims.may_be_planned[node])
            vec_push(&nodes, node);
    }
    if (nodes.n > 0) {
        timeline_add_plan(placer->timeline, (struct plan){ { 0, SOON_S }, .job = -1 }, &nodes);
        placer_set_time(placer, 0);
    }
    free(nodes.v);
    free(claims.jobs.v);
}
