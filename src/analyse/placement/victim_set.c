/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/victim_set.h"

#include <stdlib.h>

#include "util/xalloc.h"

struct victim_set victim_set_create(const struct victim_problem *problem)
{
    struct victim_set set = {
        .problem = problem,
        .groups_of = xcalloc((size_t)problem->costs.n, sizeof(struct ints)),
        .is_taken = xcalloc((size_t)problem->costs.n, sizeof(bool)),
        .remaining = xcalloc((size_t)problem->groups.n, sizeof(int)),
    };

    for (int group = 0; group < problem->groups.n; group++) {
        const struct ints *victims = &problem->groups.v[group].victims;

        set.remaining[group] = victims->n;
        for (int i = 0; i < victims->n; i++)
            vec_push(&set.groups_of[victims->v[i]], group);
    }
    return set;
}

void victim_set_release(struct victim_set *set)
{
    ints_free_each(set->groups_of, set->problem->costs.n);
    free(set->taken.v);
    free(set->is_taken);
    free(set->remaining);
}

/* Returns the lowest group that this frees, or VICTIM_SET_NO_GROUP. */
static int mark_taken(struct victim_set *set, int victim)
{
    const struct ints *groups = &set->groups_of[victim];
    int lowest = VICTIM_SET_NO_GROUP;

    set->is_taken[victim] = true;
    set->steps_left -= groups->n;
    for (int i = 0; i < groups->n; i++) {
        int group = groups->v[i];

        set->remaining[group]--;
        if (set->remaining[group] == 0) {
            set->nodes_freed += set->problem->groups.v[group].node_count;
            lowest = MIN(lowest, group);
        }
    }
    return lowest;
}

static void mark_returned(struct victim_set *set, int victim)
{
    const struct ints *groups = &set->groups_of[victim];

    set->is_taken[victim] = false;
    set->steps_left -= groups->n;
    for (int i = 0; i < groups->n; i++) {
        int group = groups->v[i];

        if (set->remaining[group] == 0)
            set->nodes_freed -= set->problem->groups.v[group].node_count;
        set->remaining[group]++;
    }
}

int victim_set_take(struct victim_set *set, const struct ints *victims)
{
    int lowest = VICTIM_SET_NO_GROUP;

    for (int i = 0; i < victims->n; i++) {
        int victim = victims->v[i];
        int freed;

        if (set->is_taken[victim])
            continue;
        freed = mark_taken(set, victim);
        lowest = MIN(lowest, freed);
        vec_push(&set->taken, victim);
    }
    return lowest;
}

void victim_set_truncate(struct victim_set *set, int count)
{
    for (int i = count; i < set->taken.n; i++)
        mark_returned(set, set->taken.v[i]);
    set->taken.n = count;
}

void victim_set_extract(struct victim_set *set, struct ints *victims)
{
    victims->n = 0;
    for (int i = 0; i < set->taken.n; i++) {
        int victim = set->taken.v[i];

        mark_returned(set, victim);
        if (!victim_set_frees_enough(set)) {
            mark_taken(set, victim);
            vec_push(victims, victim);
        }
    }
    ints_copy(&set->taken, victims);
    victim_set_truncate(set, 0);
}
