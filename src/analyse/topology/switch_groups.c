/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/topology/levels.h"

#include <stdlib.h>

#include "util/unionfind.h"

int switch_groups_add(struct switch_groups *groups, bool is_leaf)
{
    vec_push(&groups->list, (struct switch_group){ .parent = NO_GROUP, .is_leaf = is_leaf });
    return groups->list.n - 1;
}

void switch_groups_link(struct switch_groups *groups, int parent, int child)
{
    groups->list.v[child].parent = parent;
    vec_push(&groups->list.v[parent].children, child);
}

static void add_leaves(struct switch_groups *groups, const struct network *network)
{
    groups->leaf_of = ints_filled(network->switches.n, NO_GROUP);
    for (int sw = 0; sw < network->switches.n; sw++) {
        if (network->switches.v[sw].level > 0 && network->switches.v[sw].hosts.n == 0)
            continue;
        groups->leaf_of[sw] = switch_groups_add(groups, true);
        vec_push(&groups->list.v[groups->leaf_of[sw]].switches, sw);
    }
}

/* connected has the sets of switches that the levels below join. Returns whether the level has any
 * switch. */
static bool add_level(struct switch_groups *groups, const struct network *network, int level,
                      int *connected)
{
    const struct netswitch *switches = network->switches.v;
    int *group_of_set = ints_filled(network->switches.n, NO_GROUP);
    int lower_count = groups->list.n;

    for (int sw = 0; sw < network->switches.n; sw++) {
        if (switches[sw].level != level)
            continue;
        for (int c = 0; c < switches[sw].children.n; c++)
            unionfind_join(connected, sw, switches[sw].children.v[c]);
    }
    for (int sw = 0; sw < network->switches.n; sw++) {
        int *group = &group_of_set[unionfind_root(connected, sw)];

        if (switches[sw].level != level)
            continue;
        if (*group == NO_GROUP)
            *group = switch_groups_add(groups, false);
        vec_push(&groups->list.v[*group].switches, sw);
    }
    for (int i = 0; i < lower_count; i++) {
        const struct switch_group *lower = &groups->list.v[i];
        int parent = group_of_set[unionfind_root(connected, lower->switches.v[0])];

        if (lower->parent == NO_GROUP && parent != NO_GROUP)
            switch_groups_link(groups, parent, i);
    }
    free(group_of_set);
    return groups->list.n > lower_count;
}

void switch_groups_fill(struct switch_groups *groups, const struct network *network)
{
    int *connected = unionfind_create(network->switches.n);
    int level = 1;

    add_leaves(groups, network);
    while (add_level(groups, network, level, connected))
        level++;
    free(connected);
}

void switch_groups_release(struct switch_groups *groups)
{
    for (int i = 0; i < groups->list.n; i++) {
        free(groups->list.v[i].switches.v);
        free(groups->list.v[i].children.v);
    }
    free(groups->list.v);
    free(groups->leaf_of);
}

void switch_groups_collect(const struct switch_groups *groups, int top, struct ints *found)
{
    int next = found->n;

    vec_push(found, top);
    for (; next < found->n; next++)
        ints_append(found, &groups->list.v[found->v[next]].children);
}
