/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Open one way after another, and always the one that now takes the fewest victims for its gain. */
#include "analyse/preempt/victim_greedy.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

enum {
    FEW_VICTIMS = 16 /* a way with no more is quick to rank */
};

/* The best part that a victim has in the gain of each site, summed. */
static double credit_of(const struct victim_set *set, int victim)
{
    const struct ints *ways = &set->ways_of[victim];
    double credit = 0, of_site = 0;
    int site = -1;

    for (int i = 0; i < ways->n; i++) {
        const struct way *way = &set->problem->ways.v[ways->v[i]];
        double part = (double)way->gain / way->victims.n;

        if (way->first_of_site != site) {
            site = way->first_of_site;
            of_site = 0;
        }
        credit += MAX(part - of_site, 0);
        of_site = MAX(of_site, part);
    }
    return credit;
}

/* For each victim, how much it helps to gain. More than is needed does not count. The caller frees
 * the array. */
static double *credit_victims(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    double *credits = xcalloc((size_t)problem->costs.n, sizeof *credits);

    for (int victim = 0; victim < problem->costs.n; victim++) {
        double credit = credit_of(set, victim);

        credits[victim] = MIN(credit, problem->needed);
    }
    return credits;
}

/* Queue a way by the further victims that it takes for its gain, and then by their cost. */
static void queue_way(struct heap *queue, struct victim_set *set, const double *credits, int way)
{
    const struct ints *victims = &set->problem->ways.v[way].victims;
    struct heap_entry entry = { .item = way };

    set->steps_left -= victims->n;
    for (int i = 0; i < victims->n; i++) {
        int victim = victims->v[i];

        if (set->is_taken[victim])
            continue;
        entry.rank += 1 / credits[victim];
        entry.tie += set->problem->costs.v[victim] / credits[victim];
    }
    heap_push(queue, entry);
}

/* The other ways of a victim just taken have become cheaper. Their old entries can stay in the
 * queue: those come out later, when there is nothing left to take. Past the budget, a way
 * with many victims keeps its old rank. */
static void requeue_ways(struct heap *queue, struct victim_set *set, const double *credits,
                         int victim)
{
    const struct ints *ways = &set->ways_of[victim];

    for (int i = 0; i < ways->n; i++) {
        int way = ways->v[i];
        bool is_affordable =
            set->steps_left >= 0 || set->problem->ways.v[way].victims.n <= FEW_VICTIMS;

        if (set->remaining[way] > 0 && is_affordable)
            queue_way(queue, set, credits, way);
    }
}

void victim_greedy_fill(struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    double *credits = credit_victims(set);
    struct heap queue = { 0 };
    struct heap_entry cheapest;

    for (int way = 0; way < problem->ways.n; way++)
        queue_way(&queue, set, credits, way);
    while (!victim_set_gains_enough(set) && heap_pop(&queue, &cheapest)) {
        const struct way *way = &problem->ways.v[cheapest.item];
        int taken_before = set->taken.n;

        if (way->gain <= set->site_gain[way->first_of_site])
            continue;
        victim_set_take(set, &way->victims);
        for (int i = taken_before; i < set->taken.n; i++)
            requeue_ways(&queue, set, credits, set->taken.v[i]);
    }
    free(queue.v);
    free(credits);
}
