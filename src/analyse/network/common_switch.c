/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/common_switch.h"

#include <limits.h>
#include <stdlib.h>

#include "util/xalloc.h"

struct common_switch_search {
    const struct network *network;
    int *nodes_under;    /* for each switch; all 0 between questions */
    int *last_node;      /* for each switch, the last that was counted */
    struct ints reached; /* the switches that have any node under them */
};

struct common_switch_search *common_switch_search_create(const struct network *network)
{
    struct common_switch_search *search = xcalloc(1, sizeof *search);

    search->network = network;
    search->nodes_under = ints_filled(network->switches.n, 0);
    search->last_node = ints_filled(network->switches.n, -1);
    return search;
}

void common_switch_search_destroy(struct common_switch_search *search)
{
    free(search->nodes_under);
    free(search->last_node);
    free(search->reached.v);
    free(search);
}

/* Count the node at these switches and at all above them: once, however many paths lead there. */
static void count_upward(struct common_switch_search *search, const struct ints *switches, int node)
{
    for (int i = 0; i < switches->n; i++) {
        int sw = switches->v[i];

        if (search->last_node[sw] == node)
            continue;
        if (search->nodes_under[sw] == 0)
            vec_push(&search->reached, sw);
        search->nodes_under[sw]++;
        search->last_node[sw] = node;
        count_upward(search, &search->network->switches.v[sw].parents, node);
    }
}

static void forget_counts(struct common_switch_search *search)
{
    for (int i = 0; i < search->reached.n; i++) {
        search->nodes_under[search->reached.v[i]] = 0;
        search->last_node[search->reached.v[i]] = -1;
    }
    search->reached.n = 0;
}

void common_switch_find(struct common_switch_search *search, const struct ints *nodes,
                        struct ints *lowest)
{
    const struct network *network = search->network;
    int lowest_level = INT_MAX;

    for (int i = 0; i < nodes->n; i++)
        count_upward(search, &network->uplinks[nodes->v[i]], nodes->v[i]);
    lowest->n = 0;
    for (int i = 0; i < search->reached.n; i++) {
        int sw = search->reached.v[i];
        int level = network->switches.v[sw].level;

        if (search->nodes_under[sw] < nodes->n || level > lowest_level)
            continue;
        if (level < lowest_level)
            lowest->n = 0;
        lowest_level = level;
        vec_push(lowest, sw);
    }
    ints_sort_unique(lowest);
    forget_counts(search);
}
