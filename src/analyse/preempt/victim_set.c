/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/victim_set.h"

#include <stdlib.h>

#include "util/xalloc.h"

struct victim_set victim_set_create(const struct victim_problem *problem)
{
    struct victim_set set = {
        .problem = problem,
        .ways_of = xcalloc((size_t)problem->costs.n, sizeof(struct ints)),
        .is_taken = xcalloc((size_t)problem->costs.n, sizeof(bool)),
        .remaining = xcalloc((size_t)problem->ways.n, sizeof(int)),
        .site_gain = xcalloc((size_t)problem->ways.n, sizeof(int)),
    };

    for (int way = 0; way < problem->ways.n; way++) {
        const struct ints *victims = &problem->ways.v[way].victims;

        set.remaining[way] = victims->n;
        for (int i = 0; i < victims->n; i++)
            vec_push(&set.ways_of[victims->v[i]], way);
    }
    return set;
}

void victim_set_release(struct victim_set *set)
{
    ints_free_each(set->ways_of, set->problem->costs.n);
    free(set->taken.v);
    free(set->is_taken);
    free(set->remaining);
    free(set->site_gain);
}

/* After ways of a site have opened or closed. */
static void update_gain(struct victim_set *set, int first_of_site)
{
    const struct way *ways = set->problem->ways.v;
    int end = victim_problem_site_end(set->problem, first_of_site);
    int gain = 0;

    for (int way = first_of_site; way < end; way++) {
        if (set->remaining[way] == 0)
            gain = MAX(gain, ways[way].gain);
    }
    set->steps_left -= end - first_of_site - 1;
    set->gained += gain - set->site_gain[first_of_site];
    set->site_gain[first_of_site] = gain;
}

/* Update each site once at which the victim's ways now lack so many victims. Returns the lowest of
 * those ways, or VICTIM_SET_NO_WAY. */
static int update_sites(struct victim_set *set, int victim, int remaining)
{
    const struct ints *ways = &set->ways_of[victim];
    int lowest = VICTIM_SET_NO_WAY;
    int last_site = -1;

    for (int i = 0; i < ways->n; i++) {
        int way = ways->v[i];
        int site = set->problem->ways.v[way].first_of_site;

        if (set->remaining[way] != remaining || site == last_site)
            continue;
        update_gain(set, site);
        last_site = site;
        lowest = MIN(lowest, way);
    }
    return lowest;
}

/* Returns the lowest way that this opens, or VICTIM_SET_NO_WAY. */
static int mark_taken(struct victim_set *set, int victim)
{
    const struct ints *ways = &set->ways_of[victim];

    set->is_taken[victim] = true;
    set->steps_left -= ways->n;
    for (int i = 0; i < ways->n; i++)
        set->remaining[ways->v[i]]--;
    return update_sites(set, victim, 0);
}

static void mark_returned(struct victim_set *set, int victim)
{
    const struct ints *ways = &set->ways_of[victim];

    set->is_taken[victim] = false;
    set->steps_left -= ways->n;
    for (int i = 0; i < ways->n; i++)
        set->remaining[ways->v[i]]++;
    update_sites(set, victim, 1);
}

int victim_set_take(struct victim_set *set, const struct ints *victims)
{
    int lowest = VICTIM_SET_NO_WAY;

    for (int i = 0; i < victims->n; i++) {
        int victim = victims->v[i];
        int opened;

        if (set->is_taken[victim])
            continue;
        opened = mark_taken(set, victim);
        lowest = MIN(lowest, opened);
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
        if (!victim_set_gains_enough(set)) {
            mark_taken(set, victim);
            vec_push(victims, victim);
        }
    }
    ints_copy(&set->taken, victims);
    victim_set_truncate(set, 0);
}
