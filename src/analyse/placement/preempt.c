/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every switch gets a short search first. The rest of the budget then goes to those whose answer is
 * not proven, and most of it to the ones that rank first. */
#include "analyse/placement/preempt.h"

#include <stdlib.h>

#include "analyse/placement/caveats.h"
#include "util/heap.h"
#include "util/natsort.h"

enum {
    FIRST_PASS_DIVISOR = 4, /* the short searches together get this part of the budget */
    MAX_RETRY_DIVISOR = 8   /* a second search gets at least this part of what is left */
};

/* The search in one partition. */
struct planner {
    const struct snapshot *snap;
    const char *partition;
    struct proposal *proposal;
    struct node_chooser *chooser;
    int64_t budget;
    struct network_walk walk;
    int *option_of; /* for each switch, its index in the proposal, or -1 */
};

/* As node_chooser_choose(), with at most so many steps of the budget. */
static bool choose_among(struct planner *planner, const struct ints *nodes, int64_t steps,
                         struct node_choice *choice)
{
    int64_t steps_left = steps;
    bool fits = node_chooser_choose(planner->chooser, nodes, &steps_left, choice);

    planner->budget -= steps - steps_left;
    return fits;
}

static bool choose_under(struct planner *planner, int sw, int64_t steps, struct node_choice *choice)
{
    struct ints nodes = { 0 };
    bool fits;

    network_nodes_under(&planner->walk, sw, &nodes);
    fits = choose_among(planner, &nodes, steps, choice);
    free(nodes.v);
    return fits;
}

/* An equal part of the budget for each switch, and one for the nodes on none. */
static int64_t steps_per_switch(const struct planner *planner)
{
    return planner->budget / (planner->snap->network.switches.n + 1);
}

static void try_nodes_on_no_switch(struct planner *planner)
{
    const struct snapshot *snap = planner->snap;
    struct preempt_option option = { .sw = PREEMPT_NO_SWITCH, .partition = planner->partition };
    struct ints nodes = { 0 };

    /* Where there is a topology, nothing is known to connect the nodes outside it. */
    if (snap->network.switches.n > 0 && planner->proposal->node_count > 1)
        return;
    for (int node = 0; node < snap->nodes.n; node++) {
        if (snap->network.uplinks[node].n == 0)
            vec_push(&nodes, node);
    }
    if (choose_among(planner, &nodes, steps_per_switch(planner), &option.choice))
        vec_push(&planner->proposal->options, option);
    free(nodes.v);
}

/* Add an option for each switch that has room, and queue the unproven ones by rank. */
static void try_switches(struct planner *planner, struct heap *unproven)
{
    const struct network *network = &planner->snap->network;
    int64_t steps = steps_per_switch(planner) / FIRST_PASS_DIVISOR;

    for (int i = 0; i < network->by_level.n; i++) {
        int sw = network->by_level.v[i];
        int index = planner->proposal->options.n;
        struct preempt_option option = {
            .sw = sw,
            .level = network->switches.v[sw].level,
            .partition = planner->partition,
        };

        if (!choose_under(planner, sw, steps, &option.choice))
            continue;
        planner->option_of[sw] = index;
        vec_push(&planner->proposal->options, option);
        if (!option.choice.proven) {
            struct heap_entry entry = {
                .rank = option.choice.victims.n,
                .tie = option.level,
                .item = index,
            };

            heap_push(unproven, entry);
        }
    }
}

static void retry_unproven(struct planner *planner, struct heap *unproven)
{
    struct heap_entry next;

    while (heap_pop(unproven, &next)) {
        struct preempt_option *option = &planner->proposal->options.v[next.item];
        int searches_left = unproven->n + 1;
        int64_t steps = planner->budget / MIN(searches_left, MAX_RETRY_DIVISOR);
        struct node_choice second = { 0 };

        choose_under(planner, option->sw, steps, &second);
        node_choice_improve(&option->choice, &second);
        option->choice.proven = second.proven;
        node_choice_release(&second);
    }
}

/* NULL if the switch has no room. */
static struct node_choice *choice_of(const struct planner *planner, int sw)
{
    int index = planner->option_of[sw];

    return index < 0 ? NULL : &planner->proposal->options.v[index].choice;
}

/* A search that ran out of steps may have missed what the search of a lower switch found. */
static void improve_from_children(struct planner *planner)
{
    const struct network *network = &planner->snap->network;

    for (int i = 0; i < network->by_level.n; i++) {
        int sw = network->by_level.v[i];
        const struct ints *children = &network->switches.v[sw].children;
        struct node_choice *choice = choice_of(planner, sw);

        if (!choice)
            continue;
        for (int c = 0; c < children->n; c++) {
            const struct node_choice *lower = choice_of(planner, children->v[c]);

            if (lower)
                node_choice_improve(choice, lower);
        }
    }
}

static void plan_partition(struct proposal *proposal, const struct snapshot *snap,
                           const struct job_request *request, const char *partition, int64_t budget)
{
    struct planner planner = {
        .snap = snap,
        .partition = partition,
        .proposal = proposal,
        .chooser = node_chooser_create(snap, request, partition),
        .budget = budget,
        .walk = network_walk_begin(&snap->network),
        .option_of = ints_filled(snap->network.switches.n, -1),
    };
    struct heap unproven = { 0 };

    try_nodes_on_no_switch(&planner);
    try_switches(&planner, &unproven);
    retry_unproven(&planner, &unproven);
    improve_from_children(&planner);

    free(unproven.v);
    free(planner.option_of);
    network_walk_end(&planner.walk);
    node_chooser_destroy(planner.chooser);
}

/* In natural order, and the nodes on no switch last. */
static int compare_switches(int a, int b)
{
    if (a == PREEMPT_NO_SWITCH || b == PREEMPT_NO_SWITCH)
        return ORDER(b, a);
    return ORDER(a, b);
}

static int compare_options(const void *a, const void *b)
{
    const struct preempt_option *x = a, *y = b;

    if (x->choice.victims.n != y->choice.victims.n)
        return ORDER(x->choice.victims.n, y->choice.victims.n);
    if (x->level != y->level)
        return ORDER(x->level, y->level);
    if (x->choice.lost_cpu_s != y->choice.lost_cpu_s)
        return ORDER(x->choice.lost_cpu_s, y->choice.lost_cpu_s);
    if (x->sw != y->sw)
        return compare_switches(x->sw, y->sw);
    return natsort_compare(x->partition, y->partition);
}

void preempt_propose(struct proposal *proposal, const struct snapshot *snap,
                     const struct job_request *request, int64_t budget)
{
    const struct names *partitions = &proposal->partitions.strings;

    proposal->node_count = request->node_count;
    job_request_partitions(request, &proposal->partitions);
    for (int i = 0; i < partitions->n; i++)
        plan_partition(proposal, snap, request, partitions->v[i], budget / partitions->n);
    vec_sort(&proposal->options, compare_options);
    caveats_collect(&proposal->caveats, snap, request);
}

void proposal_release(struct proposal *proposal)
{
    for (int i = 0; i < proposal->options.n; i++)
        node_choice_release(&proposal->options.v[i].choice);
    free(proposal->options.v);
    notes_release(&proposal->caveats);
    strtab_release(&proposal->partitions);
}
