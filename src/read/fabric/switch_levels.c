/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/switch_levels.h"

#include <stdlib.h>

/* A switch with hosts is a leaf, unless two or more of its neighbours have hosts, and all of
 * those have more than it does. It is then a spine with a few stray hosts. */
static bool is_leaf(const struct physical_switches *switches, const struct physical_switch *sw)
{
    int neighbours_with_more = 0;

    if (sw->hosts.n == 0)
        return false;
    for (int i = 0; i < sw->neighbours.n; i++) {
        const struct physical_switch *neighbour = &switches->v[sw->neighbours.v[i]];

        if (neighbour->hosts.n > sw->hosts.n)
            neighbours_with_more++;
        else if (neighbour->hosts.n > 0)
            return true;
    }
    return neighbours_with_more < 2;
}

/* Give level 0 to the leaves, and return them. */
static struct ints assign_leaves(struct switch_levels *levels,
                                 const struct physical_switches *switches)
{
    struct ints leaves = { 0 };

    for (int i = 0; i < switches->n; i++) {
        if (is_leaf(switches, &switches->v[i])) {
            levels->of_switch[i] = 0;
            vec_push(&leaves, i);
        }
    }
    return leaves;
}

/* Give the next level to those neighbours of a level's members that have none, and return them. */
static struct ints assign_next_level(struct switch_levels *levels,
                                     const struct physical_switches *switches, int level)
{
    const struct ints *members = &levels->members.v[level];
    struct ints above = { 0 };

    for (int i = 0; i < members->n; i++) {
        const struct ints *neighbours = &switches->v[members->v[i]].neighbours;

        for (int n = 0; n < neighbours->n; n++) {
            int neighbour = neighbours->v[n];

            if (levels->of_switch[neighbour] < 0) {
                levels->of_switch[neighbour] = level + 1;
                vec_push(&above, neighbour);
            }
        }
    }
    return above;
}

void switch_levels_assign(struct switch_levels *levels, const struct physical_switches *switches)
{
    struct ints members;

    levels->of_switch = ints_filled(switches->n, -1);
    members = assign_leaves(levels, switches);
    for (int level = 0; members.n > 0; level++) {
        vec_push(&levels->members, members);
        members = assign_next_level(levels, switches, level);
    }
}

void switch_levels_release(struct switch_levels *levels)
{
    free(levels->of_switch);
    ints_free_each(levels->members.v, levels->members.n);
}
