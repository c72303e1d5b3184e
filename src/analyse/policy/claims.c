/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the jobs ahead may take from a job, where Slurm does not show their nodes. */
#include "analyse/policy/queue.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/timestamp.h"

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
    int64_t at_worst = MAX(count_nodes_left(placer, nodes, &claims), 0);

    free(claims.jobs.v);
    if (at_worst < at_best && assume_best(&placer->assumption, unknown_of(&claims)))
        return at_best;
    return at_worst;
}

static int compare_falling(const void *a, const void *b)
{
    return ORDER(*(const int *)b, *(const int *)a);
}

/* Whether the nodes' amounts still reach the total, without the largest that are taken. */
static bool has_enough_left(struct ints *amounts, int64_t taken_count, int64_t most_nodes,
                            int64_t total)
{
    vec_sort(amounts, compare_falling);
    for (int64_t i = taken_count; i < MIN(amounts->n, taken_count + most_nodes); i++)
        total -= amounts->v[i];
    return total <= 0;
}

/* Enough nodes may be left, and yet not the job's own -w, or too few tasks or GPUs. */
static bool may_take_needed_nodes(struct placer *placer, const struct claims *claims)
{
    struct component *component = placer->components.v;
    const struct job_size *size = &component->resolved.size;
    struct ints tasks = { 0 }, gpus = { 0 };
    bool may_take = false;
    int64_t taken_count;

    for (int i = 0; i < component->required.n && component_needs_all_required(component); i++)
        may_take |= claims->of_any_nodes > 0 || claims->may_be_planned[component->required.v[i]];
    if (may_take || (size->tasks == 0 && size->gpus == 0))
        return may_take;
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

bool queue_may_take_room(const struct queue *queue, struct placer *placer, int64_t node_count,
                         struct findings *findings)
{
    struct claims claims = claims_against(queue, placer);
    const struct ints *members = &placer->components.v[0].members;
    bool may_take = claims.jobs.n > 0 &&
                    (count_nodes_left(placer, members, &claims) < node_count ||
                     may_take_needed_nodes(placer, &claims)) &&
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
