/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm marks the leaves that hold the hosts. Then, from the bottom up, a switch with two or more
 * marks under it takes them over. Each child of a marked switch gives one branch, and a host that
 * is under no such child is a branch by itself. From 26.05.2, a marked leaf gives one branch too.
 *
 * Hosts that share two leaves thus stay one branch at every step, and form a chain. */
#include "analyse/route/route_switch.h"

#include <stdlib.h>
#include <string.h>

#include "util/xalloc.h"

enum {
    NO_BRANCH = -1
};

/* The arrays have an element for each switch. */
struct route_switch {
    const struct network *network;
    bool lone_leaf_forwards;
    struct ints *below; /* the switches under it, at any depth */

    /* For the hosts at hand: */
    bool *is_marked;
    int *branch; /* the first that it is in, or NO_BRANCH */
};

struct route_switch *route_switch_create(const struct network *network, bool lone_leaf_forwards)
{
    struct route_switch *router = xcalloc(1, sizeof *router);
    struct network_walk walk = network_walk_begin(network);
    size_t count = (size_t)network->switches.n;

    router->network = network;
    router->lone_leaf_forwards = lone_leaf_forwards;
    router->below = xcalloc(count, sizeof *router->below);
    router->is_marked = xcalloc(count, sizeof *router->is_marked);
    router->branch = xcalloc(count, sizeof *router->branch);
    for (int sw = 0; sw < network->switches.n; sw++)
        network_switches_under(&walk, sw, &router->below[sw]);
    network_walk_end(&walk);
    return router;
}

void route_switch_destroy(struct route_switch *router)
{
    if (!router)
        return;
    ints_free_each(router->below, router->network->switches.n);
    free(router->is_marked);
    free(router->branch);
    free(router);
}

bool route_switch_is_one_leaf(const struct route_switch *router, const int *nodes, int count)
{
    const struct ints *uplinks = router->network->uplinks;

    for (int i = 0; i < count; i++) {
        const struct ints *leaves = &uplinks[nodes[i]];

        if (leaves->n != 1 || leaves->v[0] != uplinks[nodes[0]].v[0])
            return false;
    }
    return true;
}

static void mark_leaves(struct route_switch *router, const int *nodes, int count)
{
    memset(router->is_marked, 0, (size_t)router->network->switches.n * sizeof *router->is_marked);
    for (int i = 0; i < count; i++) {
        const struct ints *leaves = &router->network->uplinks[nodes[i]];

        for (int l = 0; l < leaves->n; l++)
            router->is_marked[leaves->v[l]] = true;
    }
}

static bool has_two_marks(const struct route_switch *router, const struct ints *switches)
{
    bool found_one = false;

    for (int i = 0; i < switches->n; i++) {
        if (!router->is_marked[switches->v[i]])
            continue;
        if (found_one)
            return true;
        found_one = true;
    }
    return false;
}

static void move_marks_up(struct route_switch *router)
{
    const struct ints *by_level = &router->network->by_level;

    for (int i = 0; i < by_level->n; i++) {
        int sw = by_level->v[i];
        const struct ints *below = &router->below[sw];

        if (!has_two_marks(router, below))
            continue;
        for (int b = 0; b < below->n; b++)
            router->is_marked[below->v[b]] = false;
        router->is_marked[sw] = true;
    }
}

static void join_branch(struct route_switch *router, int sw, int branch)
{
    if (router->branch[sw] == NO_BRANCH)
        router->branch[sw] = branch;
}

static void add_branch(struct route_switch *router, int top, int branch)
{
    const struct ints *below = &router->below[top];

    join_branch(router, top, branch);
    for (int i = 0; i < below->n; i++)
        join_branch(router, below->v[i], branch);
}

/* Returns how many branches there are. */
static int number_branches(struct route_switch *router)
{
    const struct network *network = router->network;
    int branch_count = 0;

    for (int sw = 0; sw < network->switches.n; sw++)
        router->branch[sw] = NO_BRANCH;
    for (int sw = 0; sw < network->switches.n; sw++) {
        const struct ints *children = &network->switches.v[sw].children;

        if (!router->is_marked[sw])
            continue;
        for (int c = 0; c < children->n; c++)
            add_branch(router, children->v[c], branch_count + c);
        branch_count += children->n;
        if (children->n == 0 && router->lone_leaf_forwards) {
            add_branch(router, sw, branch_count);
            branch_count++;
        }
    }
    return branch_count;
}

/* The first branch that has a leaf of the node. own_branch must come after all of those. */
static int branch_of_node(const struct route_switch *router, int node, int own_branch)
{
    const struct ints *leaves = &router->network->uplinks[node];
    int first = own_branch;

    for (int i = 0; i < leaves->n; i++) {
        int branch = router->branch[leaves->v[i]];

        if (branch != NO_BRANCH)
            first = MIN(first, branch);
    }
    return first;
}

int *route_switch_branches(struct route_switch *router, const int *nodes, int count)
{
    int *branches = xcalloc((size_t)count, sizeof *branches);
    int branch_count;

    mark_leaves(router, nodes, count);
    move_marks_up(router);
    branch_count = number_branches(router);
    for (int i = 0; i < count; i++)
        branches[i] = branch_of_node(router, nodes[i], branch_count + i);
    return branches;
}
