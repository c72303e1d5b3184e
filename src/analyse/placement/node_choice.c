/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nodes with the same victims on them form a group. The search sees only the groups and victims on
 * the nodes at hand, numbered anew from 0, so that its work does not grow with the cluster. */
#include "analyse/placement/node_choice.h"

#include <stdlib.h>

#include "analyse/placement/preempt_rules.h"
#include "analyse/placement/victim_search.h"
#include "util/xalloc.h"

/* In place of a node's group. */
enum {
    IDLE = -1,
    UNUSABLE = -2
};

/* New numbers from 0 for a few of many items. */
struct numbering {
    struct ints items; /* by new number */
    int *number_of;    /* each item, or -1 */
};

struct node_chooser {
    int64_t node_count; /* that the request needs */
    double *lost_cpu_s; /* for each job that stands for a victim */

    struct VEC_OF(struct ints) groups; /* the victims of each */
    int *group_of;                     /* each node; or IDLE or UNUSABLE */

    /* For the search at hand, and empty between searches: */
    struct numbering search_groups, search_victims;
};

/* The number of item, which is added if it is new. */
static int numbering_add(struct numbering *numbering, int item)
{
    if (numbering->number_of[item] < 0) {
        numbering->number_of[item] = numbering->items.n;
        vec_push(&numbering->items, item);
    }
    return numbering->number_of[item];
}

static void numbering_clear(struct numbering *numbering)
{
    for (int i = 0; i < numbering->items.n; i++)
        numbering->number_of[numbering->items.v[i]] = -1;
    numbering->items.n = 0;
}

static void numbering_release(struct numbering *numbering)
{
    free(numbering->items.v);
    free(numbering->number_of);
}

/* A heterogeneous job is one victim, and its first component stands for it. */
static int victim_of(const struct snapshot *snap, int job)
{
    const char *het_id = snap->jobs.v[job].het_id;
    int first = het_id ? snapshot_find(snap, KIND_JOB, het_id) : -1;

    return first < 0 ? job : first;
}

static double *sum_lost_cpu_s(const struct snapshot *snap)
{
    double *lost_cpu_s = xcalloc((size_t)snap->jobs.n, sizeof *lost_cpu_s);

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        int64_t cpus = resources_at_least(job->total, RESOURCE_CPU);
        int64_t run_s = snapshot_run_time_s(snap, job);

        if (job->allocations.n > 0 && run_s > 0)
            lost_cpu_s[victim_of(snap, i)] += (double)cpus * (double)run_s;
    }
    return lost_cpu_s;
}

static bool can_be_freed(const struct node *node, const bool *preemptable)
{
    for (int i = 0; i < node->allocations.n; i++) {
        if (!preemptable[node->allocations.v[i].job])
            return false;
    }
    return true;
}

/* The group of a node that has jobs, which is added if it is new. keys finds the groups so far. */
static int find_group(struct node_chooser *chooser, const struct snapshot *snap,
                      const struct node *node, struct strtab *keys)
{
    struct ints victims = { 0 };
    int group;

    for (int i = 0; i < node->allocations.n; i++)
        vec_push(&victims, victim_of(snap, node->allocations.v[i].job));
    ints_sort_unique(&victims);
    group = strtab_add_ints(keys, &victims);
    if (group == chooser->groups.n)
        vec_push(&chooser->groups, victims);
    else
        free(victims.v);
    return group;
}

static void group_nodes(struct node_chooser *chooser, const struct snapshot *snap,
                        const struct job_request *request, const char *partition)
{
    bool *preemptable = preempt_rules_jobs(snap, partition, request->qos, request->priority);
    bool *usable = job_request_usable_nodes(request, snap, partition);
    struct strtab keys = { 0 };

    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];

        if (!usable[i] || !can_be_freed(node, preemptable))
            chooser->group_of[i] = UNUSABLE;
        else if (node->allocations.n == 0)
            chooser->group_of[i] = IDLE;
        else
            chooser->group_of[i] = find_group(chooser, snap, node, &keys);
    }
    strtab_release(&keys);
    free(usable);
    free(preemptable);
}

struct node_chooser *node_chooser_create(const struct snapshot *snap,
                                         const struct job_request *request, const char *partition)
{
    struct node_chooser *chooser = xcalloc(1, sizeof *chooser);

    chooser->node_count = request->node_count;
    chooser->lost_cpu_s = sum_lost_cpu_s(snap);
    chooser->group_of = xcalloc((size_t)snap->nodes.n, sizeof *chooser->group_of);
    group_nodes(chooser, snap, request, partition);
    chooser->search_groups.number_of = ints_filled(chooser->groups.n, -1);
    chooser->search_victims.number_of = ints_filled(snap->jobs.n, -1);
    return chooser;
}

void node_chooser_destroy(struct node_chooser *chooser)
{
    if (!chooser)
        return;
    free(chooser->lost_cpu_s);
    ints_free_each(chooser->groups.v, chooser->groups.n);
    free(chooser->group_of);
    numbering_release(&chooser->search_groups);
    numbering_release(&chooser->search_victims);
    free(chooser);
}

static void add_group_to_problem(struct node_chooser *chooser, struct victim_problem *problem,
                                 const struct ints *jobs)
{
    struct node_group group = { 0 };

    for (int i = 0; i < jobs->n; i++) {
        int victim = numbering_add(&chooser->search_victims, jobs->v[i]);

        if (victim == problem->costs.n)
            vec_push(&problem->costs, chooser->lost_cpu_s[jobs->v[i]]);
        vec_push(&group.victims, victim);
    }
    vec_push(&problem->groups, group);
}

static void add_node_to_problem(struct node_chooser *chooser, struct victim_problem *problem,
                                int node)
{
    int group = chooser->group_of[node];
    int number = numbering_add(&chooser->search_groups, group);

    if (number == problem->groups.n)
        add_group_to_problem(chooser, problem, &chooser->groups.v[group]);
    problem->groups.v[number].node_count++;
}

/* is_victim goes by the numbers of the search. */
static bool is_freed(const struct node_chooser *chooser, int node, const bool *is_victim)
{
    const struct ints *jobs = &chooser->groups.v[chooser->group_of[node]];

    for (int i = 0; i < jobs->n; i++) {
        if (!is_victim[chooser->search_victims.number_of[jobs->v[i]]])
            return false;
    }
    return true;
}

/* Add to the choice the victims that the search found, and as many of the nodes that they free as
 * it still lacks. */
static void accept_victims(const struct node_chooser *chooser, const struct ints *victims,
                           const struct ints *busy, struct node_choice *choice)
{
    const struct ints *jobs = &chooser->search_victims.items;
    bool *is_victim = xcalloc((size_t)jobs->n, sizeof *is_victim);

    for (int i = 0; i < victims->n; i++) {
        int job = jobs->v[victims->v[i]];

        is_victim[victims->v[i]] = true;
        vec_push(&choice->victims, job);
        choice->lost_cpu_s += chooser->lost_cpu_s[job];
    }
    for (int i = 0; i < busy->n && choice->nodes.n < chooser->node_count; i++) {
        if (is_freed(chooser, busy->v[i], is_victim))
            vec_push(&choice->nodes, busy->v[i]);
    }
    ints_sort_unique(&choice->victims);
    ints_sort_unique(&choice->nodes);
    free(is_victim);
}

/* Complete a choice that has too few nodes with some of the busy ones. */
static void add_busy_nodes(struct node_chooser *chooser, const struct ints *busy, int64_t *budget,
                           struct node_choice *choice)
{
    struct victim_problem problem = { .nodes_needed = (int)chooser->node_count - choice->nodes.n };
    struct ints victims = { 0 };

    for (int i = 0; i < busy->n; i++)
        add_node_to_problem(chooser, &problem, busy->v[i]);
    choice->proven = victim_search(&problem, budget, &victims);
    accept_victims(chooser, &victims, busy, choice);
    numbering_clear(&chooser->search_groups);
    numbering_clear(&chooser->search_victims);
    victim_problem_release(&problem);
    free(victims.v);
}

bool node_chooser_choose(struct node_chooser *chooser, const struct ints *nodes, int64_t *budget,
                         struct node_choice *choice)
{
    struct ints idle = { 0 };
    struct ints busy = { 0 };
    bool has_enough;

    for (int i = 0; i < nodes->n && idle.n < chooser->node_count; i++) {
        int node = nodes->v[i];

        if (chooser->group_of[node] == IDLE)
            vec_push(&idle, node);
        else if (chooser->group_of[node] != UNUSABLE)
            vec_push(&busy, node);
    }
    has_enough = idle.n + busy.n >= chooser->node_count;
    if (has_enough) {
        ints_copy(&choice->nodes, &idle);
        if (idle.n == chooser->node_count)
            choice->proven = true;
        else
            add_busy_nodes(chooser, &busy, budget, choice);
    }
    free(idle.v);
    free(busy.v);
    return has_enough;
}

static struct victim_price price_of(const struct node_choice *choice)
{
    return (struct victim_price){ .count = choice->victims.n, .cost = choice->lost_cpu_s };
}

void node_choice_improve(struct node_choice *choice, const struct node_choice *other)
{
    if (!victim_price_is_lower(price_of(other), price_of(choice)))
        return;
    ints_copy(&choice->nodes, &other->nodes);
    ints_copy(&choice->victims, &other->victims);
    choice->lost_cpu_s = other->lost_cpu_s;
}

void node_choice_release(struct node_choice *choice)
{
    free(choice->nodes.v);
    free(choice->victims.v);
}
