/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Free one group after another, and always the one whose nodes now take the fewest victims each. */
#include "analyse/placement/victim_greedy.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

/* For each victim, how many nodes it helps to free. The nodes of a group are divided among its
 * victims, and more than are needed do not count. The caller frees the array. */
static double *credit_victims(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    double *credits = xcalloc((size_t)problem->costs.n, sizeof *credits);

    for (int victim = 0; victim < problem->costs.n; victim++) {
        const struct ints *groups = &set->groups_of[victim];
        double nodes = 0;

        for (int i = 0; i < groups->n; i++) {
            const struct node_group *group = &problem->groups.v[groups->v[i]];

            nodes += (double)group->node_count / group->victims.n;
        }
        credits[victim] = MIN(nodes, problem->nodes_needed);
    }
    return credits;
}

/* Queue a group by the further victims that it takes for a node, and then by their cost. */
static void queue_group(struct heap *queue, const struct victim_set *set, const double *credits,
                        int group)
{
    const struct ints *victims = &set->problem->groups.v[group].victims;
    struct heap_entry entry = { .item = group };

    for (int i = 0; i < victims->n; i++) {
        int victim = victims->v[i];

        if (set->is_taken[victim])
            continue;
        entry.rank += 1 / credits[victim];
        entry.tie += set->problem->costs.v[victim] / credits[victim];
    }
    heap_push(queue, entry);
}

/* The other groups of a victim just taken have become cheaper. Their old entries can stay in the
 * queue: those come out later, when there is nothing left to take. */
static void requeue_groups(struct heap *queue, const struct victim_set *set, const double *credits,
                           int victim)
{
    const struct ints *groups = &set->groups_of[victim];

    for (int i = 0; i < groups->n; i++) {
        if (set->remaining[groups->v[i]] > 0)
            queue_group(queue, set, credits, groups->v[i]);
    }
}

void victim_greedy_fill(struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    double *credits = credit_victims(set);
    struct heap queue = { 0 };
    struct heap_entry cheapest;

    for (int group = 0; group < problem->groups.n; group++)
        queue_group(&queue, set, credits, group);
    while (!victim_set_frees_enough(set) && heap_pop(&queue, &cheapest)) {
        int taken_before = set->taken.n;

        victim_set_take(set, &problem->groups.v[cheapest.item].victims);
        for (int i = taken_before; i < set->taken.n; i++)
            requeue_groups(&queue, set, credits, set->taken.v[i]);
    }
    free(queue.v);
    free(credits);
}
