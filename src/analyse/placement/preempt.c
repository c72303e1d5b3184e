/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/preempt.h"

#include <stdlib.h>

#include "analyse/placement/preempt_rules.h"
#include "analyse/placement/victim_search.h"
#include "util/heap.h"
#include "util/natsort.h"
#include "util/xalloc.h"

enum {
    UNUSABLE = -2,
    IDLE = -1
};

struct planner {
    const struct snapshot *snap;
    const struct job_request *request;
    struct proposal *proposal;
    int64_t budget;

    int *victim_of; /* for each job, the one that stands for it */
    double *losses; /* of each such victim */

    /* For the partition at hand: */
    const char *partition;
    struct VEC_OF(struct ints) groups; /* the distinct sets of victims on nodes */
    int *group_of;                     /* each node; or UNUSABLE or IDLE */

    int *local_victim, *local_group; /* their numbers in the cover at hand, or -1 */
    struct ints nodes;               /* under the switch at hand */
    struct network_walk walk;
};

static void weigh_victims(struct planner *planner)
{
    const struct snapshot *snap = planner->snap;

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        int leader = snapshot_find(snap, KIND_JOB, job->het_id);
        int64_t run_s = snapshot_run_time_s(snap, job);

        planner->victim_of[i] = leader < 0 ? i : leader;
        if (job->allocations.n && resources_at_least(job->total, RESOURCE_CPU) > 0 && run_s > 0)
            planner->losses[planner->victim_of[i]] +=
                (double)resources_at_least(job->total, RESOURCE_CPU) * (double)run_s;
    }
}

static void group_nodes(struct planner *planner)
{
    const struct snapshot *snap = planner->snap;
    const struct job_request *request = planner->request;
    bool *eligible = preempt_rules_jobs(snap, planner->partition, request->qos, request->priority);
    bool *usable = job_request_usable_nodes(request, snap, planner->partition);
    struct ints victims = { 0 };
    struct strtab seen = { 0 };

    for (int i = 0; i < snap->nodes.n; i++) {
        victims.n = 0;
        for (int t = 0; t < snap->nodes.v[i].allocations.n; t++) {
            int job = snap->nodes.v[i].allocations.v[t].job;

            usable[i] = usable[i] && eligible[job];
            vec_push(&victims, planner->victim_of[job]);
        }
        ints_sort_unique(&victims);
        planner->group_of[i] = !usable[i]  ? UNUSABLE
                               : victims.n ? strtab_add_ints(&seen, &victims)
                                           : IDLE;
        if (planner->group_of[i] == planner->groups.n) {
            vec_push(&planner->groups, victims);
            victims = (struct ints){ 0 };
        }
    }
    strtab_release(&seen);
    free(victims.v);
    free(usable);
    free(eligible);
}

/* Add a node of this group to the cover. jobs maps the cover's victims back. */
static void add_to_cover(struct planner *planner, struct cover *cover, int group, struct ints *jobs)
{
    if (planner->local_group[group] < 0) {
        const struct ints *victims = &planner->groups.v[group];
        struct cover_group local = { .nodes = 0 };

        for (int i = 0; i < victims->n; i++) {
            if (planner->local_victim[victims->v[i]] < 0) {
                planner->local_victim[victims->v[i]] = jobs->n;
                vec_push(jobs, victims->v[i]);
                vec_push(&cover->costs, planner->losses[victims->v[i]]);
            }
            vec_push(&local.victims, planner->local_victim[victims->v[i]]);
        }
        planner->local_group[group] = cover->groups.n;
        vec_push(&cover->groups, local);
    }
    cover->groups.v[planner->local_group[group]].nodes++;
}

static bool all_chosen(const struct ints *victims, const bool *chosen)
{
    for (int i = 0; i < victims->n; i++) {
        if (!chosen[victims->v[i]])
            return false;
    }
    return true;
}

/* Fill in the option's nodes: the idle ones, and then those that its victims free. */
static void pick_nodes(const struct planner *planner, const struct ints *nodes,
                       const struct cover *cover, const bool *chosen, struct preempt_option *option)
{
    for (int i = 0; i < nodes->n && option->nodes.n < planner->request->node_count; i++) {
        if (planner->group_of[nodes->v[i]] == IDLE)
            vec_push(&option->nodes, nodes->v[i]);
    }
    for (int i = 0; i < nodes->n && option->nodes.n < planner->request->node_count; i++) {
        int group = planner->group_of[nodes->v[i]];

        if (group != IDLE &&
            all_chosen(&cover->groups.v[planner->local_group[group]].victims, chosen))
            vec_push(&option->nodes, nodes->v[i]);
    }
    ints_sort_unique(&option->nodes);
}

/* nodes are usable, and enough. Spends at most allowance of the budget. */
static void solve(struct planner *planner, const struct ints *nodes, int64_t allowance,
                  struct preempt_option *option)
{
    struct cover cover = { .need = (int)planner->request->node_count };
    struct ints jobs = { 0 }, victims = { 0 };
    bool *chosen;

    for (int i = 0; i < nodes->n; i++) {
        if (planner->group_of[nodes->v[i]] == IDLE)
            cover.need--;
        else
            add_to_cover(planner, &cover, planner->group_of[nodes->v[i]], &jobs);
    }
    planner->budget -= allowance;
    option->proven = jobs.n == 0 || cover.need <= 0 || cover_solve(&cover, &allowance, &victims);
    planner->budget += allowance;
    chosen = xcalloc((size_t)jobs.n, sizeof *chosen);
    for (int i = 0; i < victims.n; i++) {
        chosen[victims.v[i]] = true;
        option->lost_cpu_s += planner->losses[jobs.v[victims.v[i]]];
        vec_push(&option->victims, jobs.v[victims.v[i]]);
    }
    ints_sort_unique(&option->victims);
    pick_nodes(planner, nodes, &cover, chosen, option);

    for (int i = 0; i < jobs.n; i++)
        planner->local_victim[jobs.v[i]] = -1;
    for (int i = 0; i < nodes->n; i++) {
        if (planner->group_of[nodes->v[i]] >= 0)
            planner->local_group[planner->group_of[nodes->v[i]]] = -1;
    }
    for (int i = 0; i < cover.groups.n; i++)
        free(cover.groups.v[i].victims.v);
    free(cover.groups.v);
    free(cover.costs.v);
    free(jobs.v);
    free(victims.v);
    free(chosen);
}

static bool keep_usable(const struct planner *planner, struct ints *nodes)
{
    int kept = 0;

    for (int i = 0; i < nodes->n; i++) {
        if (planner->group_of[nodes->v[i]] != UNUSABLE)
            nodes->v[kept++] = nodes->v[i];
    }
    nodes->n = kept;
    return kept >= planner->request->node_count;
}

/* A search that ran out of budget may have missed what another one found. */
static void adopt_if_better(struct preempt_option *option, const struct preempt_option *other)
{
    if (other->victims.n > option->victims.n ||
        (other->victims.n == option->victims.n && other->lost_cpu_s >= option->lost_cpu_s))
        return;
    ints_copy(&option->nodes, &other->nodes);
    ints_copy(&option->victims, &other->victims);
    option->lost_cpu_s = other->lost_cpu_s;
}

/* Fill in the option for its switch. Returns false if that has too few usable nodes. */
static bool try_switch(struct planner *planner, int64_t allowance, struct preempt_option *option)
{
    network_nodes_under(&planner->walk, option->sw, &planner->nodes);
    if (!keep_usable(planner, &planner->nodes))
        return false;
    solve(planner, &planner->nodes, allowance, option);
    return true;
}

/* Spend the rest of the budget on the unproven options, and most on those that rank first. */
static void try_harder(struct planner *planner, struct heap *unproven)
{
    for (struct heap_entry next; heap_pop(unproven, &next);) {
        struct preempt_option *option = &planner->proposal->options.v[next.item];
        struct preempt_option again = { .sw = option->sw };

        try_switch(planner, planner->budget / (unproven->n < 8 ? unproven->n + 1 : 8), &again);
        adopt_if_better(option, &again);
        option->proven = again.proven;
        free(again.nodes.v);
        free(again.victims.v);
    }
}

static void try_switches(struct planner *planner)
{
    const struct network *network = &planner->snap->network;
    struct proposal *proposal = planner->proposal;
    struct ints order = network->by_level;
    struct heap unproven = { 0 };
    int64_t first_look = planner->budget / 4 / (network->switches.n + 1);
    int *option_of = ints_filled(network->switches.n, -1), first = proposal->options.n;

    for (int i = 0; i < order.n; i++) {
        struct preempt_option option = { order.v[i], network->switches.v[order.v[i]].level,
                                         .partition = planner->partition };

        if (!try_switch(planner, first_look, &option))
            continue;
        option_of[option.sw] = proposal->options.n;
        vec_push(&proposal->options, option);
        if (!option.proven)
            heap_push(&unproven,
                      (struct heap_entry){ option.victims.n, option.level, option_of[option.sw] });
    }
    try_harder(planner, &unproven);
    for (int i = first; i < proposal->options.n; i++) {
        const struct ints *children = &network->switches.v[proposal->options.v[i].sw].children;

        for (int c = 0; c < children->n; c++) {
            if (option_of[children->v[c]] >= 0)
                adopt_if_better(&proposal->options.v[i],
                                &proposal->options.v[option_of[children->v[c]]]);
        }
    }
    free(unproven.v);
    free(option_of);
}

/* Beside a topology, nothing is known to connect such nodes, so they can take only one-node
 * jobs. */
static void try_loose_nodes(struct planner *planner)
{
    const struct snapshot *snap = planner->snap;
    const struct ints *uplinks = snap->network.uplinks;
    struct ints nodes = { 0 };
    struct preempt_option option = { .sw = -1, .partition = planner->partition };

    for (int i = 0; i < snap->nodes.n; i++) {
        if (uplinks[i].n == 0)
            vec_push(&nodes, i);
    }
    if ((snap->network.switches.n == 0 || planner->request->node_count == 1) &&
        keep_usable(planner, &nodes)) {
        solve(planner, &nodes, planner->budget / (snap->network.switches.n + 1), &option);
        vec_push(&planner->proposal->options, option);
    }
    free(nodes.v);
}

static int compare_options(const void *a, const void *b)
{
    const struct preempt_option *x = a, *y = b;

    if (x->victims.n != y->victims.n)
        return ORDER(x->victims.n, y->victims.n);
    if (x->level != y->level)
        return ORDER(x->level, y->level);
    if (ORDER(x->lost_cpu_s, y->lost_cpu_s))
        return ORDER(x->lost_cpu_s, y->lost_cpu_s);
    return x->sw != y->sw ? ORDER((unsigned)x->sw, (unsigned)y->sw)
                          : natsort_compare(x->partition, y->partition);
}

void preempt_propose(struct proposal *proposal, const struct snapshot *snap,
                     const struct job_request *request, int64_t budget)
{
    struct planner planner = { snap,
                               request,
                               proposal,
                               .victim_of = ints_filled(snap->jobs.n, 0),
                               .losses = xcalloc((size_t)snap->jobs.n, sizeof(double)),
                               .group_of = ints_filled(snap->nodes.n, 0),
                               .local_victim = ints_filled(snap->jobs.n, -1),
                               .local_group = ints_filled(snap->nodes.n, -1),
                               .walk = network_walk_begin(&snap->network) };

    proposal->node_count = request->node_count;
    weigh_victims(&planner);
    job_request_partitions(request, &proposal->partitions);
    for (int i = 0; i < proposal->partitions.strings.n; i++) {
        planner.partition = proposal->partitions.strings.v[i];
        planner.budget = budget / proposal->partitions.strings.n;
        group_nodes(&planner);
        try_loose_nodes(&planner);
        try_switches(&planner);
        while (planner.groups.n > 0)
            free(planner.groups.v[--planner.groups.n].v);
    }
    vec_sort(&proposal->options, compare_options);
    job_request_caveats(request, snap, &proposal->caveats);
    free(planner.groups.v);
    free(planner.victim_of);
    free(planner.losses);
    free(planner.group_of);
    free(planner.local_victim);
    free(planner.local_group);
    free(planner.nodes.v);
    network_walk_end(&planner.walk);
}

void proposal_release(struct proposal *proposal)
{
    for (int i = 0; i < proposal->options.n; i++) {
        free(proposal->options.v[i].nodes.v);
        free(proposal->options.v[i].victims.v);
    }
    free(proposal->options.v);
    notes_release(&proposal->caveats);
    strtab_release(&proposal->partitions);
}
